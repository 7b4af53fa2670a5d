// Each library answers to HIP's names, and its headers suit C and every standard of C++.
//
// RUN: hipcc -Wall -Werror %s -lhipblas -lhipblaslt -lhipfft -lhiprand -lhipsparse -lrccl -o %t
// RUN: %cpu %t | FileCheck %s
// DEFINE: %{check} = -Wall -Wextra -pedantic -Werror -fsyntax-only -I "$HIP_PATH/include" %S/Inputs/headers.c
// RUN: clang -std=c99 %{check} && g++ -x c++ -std=c++11 %{check}
// RUN: clang -std=c99 -DFOR_HIP %{check} && g++ -x c++ -std=c++20 -DFOR_HIP %{check}
// RUN: for name in hipblas hipblaslt hipfft hiprand hipsparse rccl; do \
// RUN:   echo "#include <$name/$name.h>" | g++ -x c++ -fsyntax-only -I "$HIP_PATH/include" - || exit 1; done
#include <hip/hip_runtime.h>
#include <hipblaslt/hipblaslt.h>
#include <hipfft/hipfftXt.h>
#include <hiprand/hiprand_kernel.h>
#include <hipsparse/hipsparse.h>
#include <rccl/rccl.h>

#include <cstdio>

__global__ void draw(unsigned *word) {
  hiprandState state;
  hiprand_init(7, 0, 0, &state);
  *word = hiprand(&state);
}

__device__ hipfftComplex scaled(void *input, size_t offset, void *factor, void *) {
  return make_hipComplex(static_cast<hipfftComplex *>(input)[offset].x * *static_cast<float *>(factor), 0);
}
__device__ void negated(void *output, size_t offset, hipfftComplex value, void *, void *) { static_cast<hipfftComplex *>(output)[offset].x = -value.x; }
__device__ hipfftCallbackLoadC loader = scaled;
__device__ hipfftCallbackStoreC storer = negated;

int main() {
  float *x, one = 1, zero = 0;
  unsigned *words;
  (void)hipMallocManaged(&x, 16 * sizeof *x), (void)hipMallocManaged(&words, 8 * sizeof *words);
  for (int i = 0; i < 16; i++) x[i] = i + 1;

  hipblasHandle_t blas;
  hipblasCreate(&blas);
  hipblasGemmEx(blas, HIPBLAS_OP_T, HIPBLAS_OP_N, 1, 1, 3, &one, x, HIPBLAS_R_32F, 3, x, HIP_R_32F, 3, &zero, x + 8, HIP_R_32F, 1, HIPBLAS_R_32F, HIPBLAS_GEMM_DEFAULT);
  hipblasSasum(blas, 2, x + 7, 1, &one);
  // CHECK: {{^}}22 CUBLAS_STATUS_INVALID_VALUE
  std::printf("%g %s\n", one, hipblasStatusToString(hipblasSgemv(blas, HIPBLAS_OP_N, -1, 1, &one, x, 1, x, 1, &one, x, 1)));

  hiprandGenerator_t generator;
  hiprandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_XORWOW), hiprandSetPseudoRandomGeneratorSeed(generator, 7), hiprandGenerate(generator, words, 1);
  draw<<<1, 1>>>(words + 1), (void)hipDeviceSynchronize();
  // CHECK-NEXT: [[WORD:[1-9][0-9]+]] [[WORD]]
  std::printf("%u %u\n", words[0], words[1]);

  hipfftHandle plan;
  hipfftCallbackLoadC load;
  hipfftCallbackStoreC store;
  void *factor = x + 9;
  (void)hipMemcpyFromSymbol(&load, loader, sizeof load), (void)hipMemcpyFromSymbol(&store, storer, sizeof store);
  hipfftPlan1d(&plan, 2, HIPFFT_C2C, 1);
  hipfftXtSetCallback(plan, (void **)&load, HIPFFT_CB_LD_COMPLEX, &factor), hipfftXtSetCallback(plan, (void **)&store, HIPFFT_CB_ST_COMPLEX, nullptr);
  hipfftExecC2C(plan, (hipfftComplex *)x, (hipfftComplex *)x, HIPFFT_BACKWARD), (void)hipDeviceSynchronize();
  // CHECK-NEXT: {{^}}-40 2 20 4
  std::printf("%g %g %g %g\n", x[0], x[1], x[2], x[3]);

  hipsparseHandle_t sparse;
  ncclComm_t comm;
  hipsparseCreate(&sparse), hipsparseCreateIdentityPermutation(sparse, 4, (int *)words);
  ncclCommInitAll(&comm, 1, nullptr), ncclAllReduce(words, words + 4, 4, ncclUint32, ncclSum, comm, nullptr), (void)hipDeviceSynchronize();
  // CHECK-NEXT: {{^}}3
  std::printf("%u\n", words[7]);

  // A bad pointer is an error of the device, as it is in a kernel.
  hipblasSgemm(blas, HIPBLAS_OP_N, HIPBLAS_OP_N, 4, 4, 4, &one, nullptr, 4, x, 4, &zero, x, 4);
  // CHECK-NEXT: hipErrorIllegalAddress
  std::puts(hipGetErrorName(hipDeviceSynchronize()));
}
