// A kernel's bad access is an error of its launch. The host's own faults stay the host's.
//
// RUN: hipcc -O2 %s -o %t
// RUN: for try in {1..20}; do %cpu timeout 20 %t 2>&1 | FileCheck %s || exit 1; done
// RUN: %cpu HIPSPV_CPU_LEVEL=baseline timeout 20 %t 2>&1 | FileCheck %s
// RUN: ulimit -c 0; status=0; %cpu %t unhandled || status=$?; test $status = 139
//
// CHECK: hipspv: {{.*}}stray_write
// CHECK: hipspv: {{.*}}stray_read
// CHECK: hipspv: {{.*}}stray_write
// CHECK-NEXT: the host's handler: 2 faults, 0 failures
#include <hip/hip_runtime.h>
#include "Inputs/check.h"
#include <setjmp.h>
#include <signal.h>

constexpr long FAR = 1L << 45;

__global__ void stray_write(int *out, long at) { out[blockIdx.x == 37 ? at : 0] = 1; }

__global__ void stray_read(int *out, long at) {
  __syncthreads();
  int value = out[threadIdx.x == 70 ? at : 0];
  __syncthreads();
  out[1] = value;
}

sigjmp_buf resume;
int host_faults;

void fault_on_host() {
  if (!sigsetjmp(resume, 1)) *(volatile int *)8 = 1;
}

void fails_then_recovers(void (*kernel)(int *, long)) {
  kernel<<<64, 128>>>(zeros<int>(2), FAR);
  FAILS(hipErrorIllegalAddress, hipDeviceSynchronize());
  FAILS(hipErrorIllegalAddress, hipDeviceSynchronize());
  OK(hipDeviceReset());
  int *out = zeros<int>(2);
  stray_write<<<64, 128>>>(out, 1);
  CHECK(holds<int>(out, {1, 1}));
}

void handle(int) { host_faults++, siglongjmp(resume, 1); }

int main(int count, char **) {
  if (count == 1) signal(SIGSEGV, handle);
  fails_then_recovers(stray_write);
  fails_then_recovers(stray_read);
  fault_on_host();
  // This one comes after the runtime's.
  signal(SIGSEGV, [](int number) { handle(number); });
  fails_then_recovers(stray_write);
  fault_on_host();
  fprintf(stderr, "the host's handler: %d faults, %d failures\n", host_faults, failures);
}
