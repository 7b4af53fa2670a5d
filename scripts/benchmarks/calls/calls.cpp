#include "../api/opencl.h"
#include "cases.h"

int main() {
  open_device("calls.cl");
  Kernel empty("empty");
  return run_cases([&](int *memory, int step) { empty(1, 1, memory, step); });
}
