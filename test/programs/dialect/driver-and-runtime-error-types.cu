// One checking function for each API: CUresult and cudaError_t are different types in CUDA.
// FLAGS: -lcuda
#include <cstdio>
#include <cuda.h>
static void tell(cudaError_t e) { printf("runtime %d\n", (int)e); }
static void tell(CUresult e) { printf("driver %d\n", (int)e); }
int main() {
  tell(cuInit(0));
  tell(cudaFree(nullptr));
}
