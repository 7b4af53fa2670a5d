#include "../api/opencl.h"
#include "host.h"

int main() {
  open_device("vector_add.cl");
  return add_vectors([](float *sum, float *a, float *b) { Kernel("add")(COUNT / BLOCK, BLOCK, sum, a, b, COUNT); });
}
