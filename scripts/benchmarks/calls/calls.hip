#include "../api/hip.h"
#include "cases.h"

__global__ void empty(int *, int) {}

int main() {
  return run_cases([](int *memory, int count) { empty<<<1, 1>>>(memory, count); });
}
