// The runtime in static constructors and destructors, across dlopen and fork, and without a driver.
//
// RUN: hipcc -O1 -DLIBRARY -shared -fPIC %s -o %t.so
// RUN: hipcc -O1 %s -o %t
// RUN: %cpu %t %t.so | FileCheck %s
// RUN: %pocl %t %t.so | FileCheck %s
// RUN: %intel %t %t.so | FileCheck %s
// RUN: hipcc -O1 -no-pie %s -o %t.fixed
// RUN: %intel %t.fixed %t.so | FileCheck %s
//
// CHECK: library 1
// CHECK-NEXT: library 1
// CHECK-NEXT: child
// CHECK-NEXT: after the driver: hipSuccess hipErrorDeinitialized
// CHECK-NEXT: destructor 13, 0 failures
// CHECK-NEXT: after the driver: hipSuccess hipErrorDeinitialized
//
// RUN: rm -rf %t.empty && mkdir %t.empty
// RUN: env HIPSPV_BACKEND=opencl OCL_ICD_VENDORS=%t.empty %t 2>&1 | FileCheck %s --check-prefixes=NO-DRIVER,NONE
// Away from its tree, the runtime has no loader of its own to turn to.
// RUN: touch %t.empty/libOpenCL.so.1 && cp "$HIP_PATH/lib/libhipspv_runtime.so" %t.empty
// RUN: env HIPSPV_BACKEND=opencl LD_LIBRARY_PATH=%t.empty %t 2>&1 | FileCheck %s --check-prefixes=NO-LOADER,NONE
//
// NO-DRIVER: hipspv: no OpenCL device {{.*}} install
// NO-LOADER: hipspv: no OpenCL loader {{.*}} install
// NONE-NEXT: hipErrorNoDevice hipErrorNoDevice, 0 devices
// NONE-NOT: hipspv
#include <hip/hip_runtime.h>
#include "Inputs/check.h"
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef LIBRARY

__global__ void library_kernel(int *x) { *x += 1; }
extern "C" void library_function(int *x) { library_kernel<<<1, 1>>>(x); }

#else

__global__ void add(int *x, int amount) { *x += amount; }
__global__ void spin(volatile int *is_free) {
  while (!*is_free) {}
}

// Constructed before the driver is loaded, so destroyed after it has gone.
struct Early {
  int *x = nullptr;
  ~Early() {
    hipError_t freed = hipFree(x);
    printf("after the driver: %s %s\n", hipGetErrorName(freed), hipGetErrorName(hipMalloc(&x, 4)));
  }
} early;

struct Owner {
  int *x = nullptr;
  hipError_t status = hipMalloc(&x, 4);
  Owner() {
    if (status != hipSuccess) return;
    OK(hipMemset(x, 0, 4));
    LAUNCH(hipSuccess, add<<<1, 1>>>(x, 10));
  }
  ~Owner() {
    if (status != hipSuccess) return;
    int result;
    LAUNCH(hipSuccess, add<<<1, 1>>>(x, 2));
    OK(hipMemcpy(&result, x, 4, hipMemcpyDeviceToHost));
    OK(hipFree(x));
    printf("destructor %d, %d failures\n", result, failures);
  }
} owner;

int main(int, char **argv) {
  int count = -1;
  if (hipError_t status = hipGetDeviceCount(&count)) {
    printf("%s %s, %d devices\n", hipGetErrorName(owner.status), hipGetErrorName(status), count);
    return 0;
  }
  for (int round = 0; round < 2; round++) {
    int result;
    early.x = zeros<int>(1);
    void *library = dlopen(argv[1], RTLD_NOW);
    ((void (*)(int *))dlsym(library, "library_function"))(early.x);
    dlclose(library);
    OK(hipMemcpy(&result, early.x, 4, hipMemcpyDeviceToHost));
    printf("library %d\n", result);
  }

  add<<<1, 1>>>(owner.x, 1);
  int status = -1;
  pid_t child = fork();
  if (child == 0) _exit(hipDeviceSynchronize());
  waitpid(child, &status, 0);
  CHECK(WEXITSTATUS(status) == hipErrorDeinitialized);

  // A child exits in the usual way, although the kernel that it inherits will never end.
  int *is_free;
  OK(hipHostMalloc(&is_free, sizeof(int)));
  *is_free = 0;
  spin<<<1, 1>>>(is_free);
  fflush(stdout);
  child = fork();
  if (child == 0) {
    owner.status = hipErrorDeinitialized;
    printf("child\n");
    alarm(60);
    exit(42);
  }
  waitpid(child, &status, 0);
  CHECK(WIFEXITED(status) && WEXITSTATUS(status) == 42);
  *(volatile int *)is_free = 1;
}

#endif
