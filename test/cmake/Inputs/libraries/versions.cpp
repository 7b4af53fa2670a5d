#ifdef FOR_HIP
#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>
#include <hiprand/hiprand.h>
#include <hipsparse/hipsparse.h>
#define MAJOR_OF(library, place) hip##library##GetProperty(HIP_LIBRARY_MAJOR_VERSION, place)
#else
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusparse.h>
#include <nvtx3/nvToolsExt.h>
#define MAJOR_OF(library, place) cu##library##GetProperty(MAJOR_VERSION, place)
#endif

#include <cstdio>

int main() {
  int major[4];
  MAJOR_OF(blas, major), MAJOR_OF(fft, major + 1), MAJOR_OF(rand, major + 2), MAJOR_OF(sparse, major + 3);
  std::printf("%d %d %d %d\n", major[0], major[1], major[2], major[3]);
}
