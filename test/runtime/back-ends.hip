// Which back end and which devices a program gets, and what it needs on a CPU.
//
// RUN: hipcc -O2 %s -o %t
// RUN: runs() { local expected=$1; shift; test "$("$@" 2> %t.log)" = "$expected"; }
// RUN: runs '1 native hipSuccess' %pocl HIPSPV_BACKEND=cpu %t
// RUN: runs '1 OpenCL hipSuccess' %intel HIPSPV_BACKEND= %t
// RUN: runs '0 native hipErrorNoDevice' env HIPSPV_BACKEND=gpu %t
// RUN: grep 'HIPSPV_BACKEND takes cpu, opencl or level-zero, not "gpu"' %t.log
//
// RUN: runs '0 native hipErrorNoDevice' %cpu CUDA_VISIBLE_DEVICES=1 %t
// RUN: grep 'CUDA_VISIBLE_DEVICES="1" leaves no device' %t.log
// RUN: runs '1 native hipSuccess' %cpu CUDA_VISIBLE_DEVICES=1 HIP_VISIBLE_DEVICES=0 %t
// RUN: runs '2 OpenCL hipSuccess' %pocl POCL_DEVICES='cpu cpu cpu' HIP_VISIBLE_DEVICES=2,0 %t
//
// The runtime's library is all that it takes.
// RUN: rm -rf %t.alone && mkdir %t.alone && cp "$HIP_PATH/lib/libhipspv_runtime.so" %t.alone
// RUN: runs '1 native hipSuccess' env -i OCL_ICD_VENDORS=%t.alone LD_LIBRARY_PATH=%t.alone PATH= \
// RUN:   HIPSPV_BACKEND=cpu %t
//
// Without native code, the CPU back end has an OpenCL driver run the kernels.
// RUN: env HIPSPV_OPTIONS=native=off hipcc -O2 %s -o %t.spirv
// RUN: runs '1 OpenCL hipSuccess' %cpu %t.spirv
//
// Damaged native code is never run.
// RUN: %python -c 'import sys, offload_bundle as it; \
// RUN:   image = bytearray(open(sys.argv[1], "rb").read()); \
// RUN:   image[next(it.places(image, b"hip-x86_64")).start + 999] ^= 1; \
// RUN:   open(sys.argv[1], "wb").write(image)' %t
// RUN: runs '1 native hipErrorInvalidImage' %cpu %t
#include <dlfcn.h>
#include <hip/hip_runtime.h>
#include <stdio.h>

__managed__ int mark;
__global__ void set() { mark = 7; }

int main() {
  int count = 0;
  hipError_t status = hipGetDeviceCount(&count);
  if (status == hipSuccess) set<<<1, 1>>>(), status = hipGetLastError();
  if (status == hipSuccess) status = hipDeviceSynchronize();
  bool has_loader = dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD);
  if (status != hipSuccess || mark == 7)
    printf("%d %s %s\n", count, has_loader ? "OpenCL" : "native", hipGetErrorName(status));
}
