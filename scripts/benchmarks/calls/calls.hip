#include "../api/hip.h"
#include "cases.h"

__global__ void empty(int *, int) {}

int main() {
  return run_cases([](int *memory, int step) { empty<<<1, 1>>>(memory, step); });
}
