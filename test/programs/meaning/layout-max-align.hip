// A struct must have one layout on both sides, also when it is aligned as std::max_align_t.
#include "../case.h"
#include <cstddef>

struct Slot {
  int tag;
  alignas(std::max_align_t) int value;
};

__global__ void look(const Slot *slots, int *out) {
  out[0] = sizeof(Slot), out[1] = slots[0].value, out[2] = slots[1].tag, out[3] = slots[1].value;
}

int main() {
  std::vector<Slot> slots(2);
  slots[0].tag = 1, slots[0].value = 10, slots[1].tag = 2, slots[1].value = 20;
  printf("%d 10 2 20\n", (int)sizeof(Slot));
  int *out = zeros<int>(4);
  look<<<1, 1>>>(upload(slots), out);
  show(out, 4);
}
