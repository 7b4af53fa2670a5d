// What only the buffer offers. The argument picks a scene.

// RUN: hipcc -Wno-format %s %S/Inputs/other-module.hip -o %t
// RUN: seq -f 'line %%g of many' 0 65535 > %t.lines
// DEFINE: %{scenes} = %t MANY 2>&1 | sort -n -k2 | cmp %t.lines - \
// DEFINE:   && %t ORDER 2>&1 | FileCheck %s --check-prefix=ORDER \
// DEFINE:   && %t FULL 2>&1 | FileCheck %s --check-prefix=FULL \
// DEFINE:   && %t ASSERT 2>&1 > %t.out | FileCheck %s --check-prefix=ASSERT && grep -x before %t.out \
// DEFINE:   && timeout 100 %t BUSY 2>&1 | FileCheck %s --check-prefix=BUSY
// RUN: %cpu bash -o pipefail -c "%{scenes}"
// RUN: %pocl bash -o pipefail -c "%{scenes}"
// RUN: %intel bash -o pipefail -c "%{scenes}"

#include "../../programs/case.h"
#include <cassert>
#include <cstring>

void launch_other(int n);

__global__ void lines(int first) {
  printf("line %d of %s\n", first + blockIdx.x * blockDim.x + threadIdx.x, "many");
}

__global__ void computed(const char *given, const char *null) {
  char format[] = "%?|%.*s|%p|%%s|%y|%s|%d\n", unterminated[] = {'a', 'b', 'c'};
  format[1] = given[0];
  int count = printf(format, given, 2, unterminated, (void *)16, null);
  printf("gave %d %d\n", count, printf(null, 1));
}

__global__ void fails(int n) {
  printf("before\n");
  assert(n == 0);
}

__global__ void waits(volatile int *go) {
  printf("waiting\n");
  go[1] = 1;
  while (!go[0]) {}
  printf("released\n");
}

// A buffer that another stream's kernel holds is still read, and replaced before it fills.
void busy() {
  volatile int *go;
  hipStream_t held, free;
  CHECK(hipDeviceSetLimit(hipLimitPrintfFifoSize, 1024));
  CHECK(hipHostMalloc((void **)&go, 2 * sizeof(int)));
  CHECK(hipStreamCreateWithFlags(&held, hipStreamNonBlocking));
  CHECK(hipStreamCreateWithFlags(&free, hipStreamNonBlocking));
  go[0] = go[1] = 0;
  waits<<<1, 1, 0, held>>>(go);
  while (!go[1]) {}
  for (int round = 0; round < 20; round++) {
    lines<<<1, 8, 0, free>>>(8 * round);
    CHECK(hipStreamSynchronize(free));
    printf("round %d\n", round);
  }
  go[0] = 1;
  finish();
}

int main(int, char **arguments) {
  auto is = [&](const char *scene) { return !strcmp(arguments[1], scene); };
  if (is("MANY")) lines<<<256, 256>>>(0);
  // ORDER: host first
  // ORDER-NEXT: line 0 of many
  // ORDER-NEXT: other module 1
  // ORDER-NEXT: s|ab|0x10|%s|%y|(null)|%d
  // ORDER-NEXT: gave 6 -1
  // ORDER-NEXT: host again
  // ORDER-NEXT: other module 2
  // ORDER-NEXT: line 3 of many
  // ORDER-EMPTY:
  if (is("ORDER")) {
    printf("host first\n");
    lines<<<1, 1>>>(0);
    launch_other(1);
    computed<<<1, 1>>>(upload<char>({'s', 0}), nullptr);
    finish();
    printf("host again\n");
    launch_other(2);
    CHECK(hipDeviceReset());
    lines<<<1, 1>>>(3);
  }
  // FULL-COUNT-4: {{^line [0-9]+ of many$}}
  // FULL-NEXT: printf buffer of 104 bytes was full; calls dropped: 60.
  // FULL-NEXT: line 100 of many
  // FULL-NEXT: printf buffer of 0 bytes was full; calls dropped: 1.
  // FULL-EMPTY:
  if (is("FULL")) {
    CHECK(hipDeviceSetLimit(hipLimitPrintfFifoSize, 100));
    lines<<<4, 16>>>(0);
    finish();
    lines<<<1, 1>>>(100);
    CHECK(hipDeviceSetLimit(hipLimitPrintfFifoSize, 0));
    lines<<<1, 1>>>(101);
  }
  // ASSERT: buffer.hip:{{[0-9]+}}: void fails(int): block: [0,0,0], thread: [0,0,0] Assertion `n == 0` failed.
  // ASSERT-NEXT: an assertion failed
  if (is("ASSERT")) fails<<<1, 1>>>(1);
  // BUSY: waiting
  // BUSY-COUNT-8: line {{[0-7]}} of many
  // BUSY-NEXT: round 0
  // BUSY-COUNT-152: line {{[0-9]+}} of many
  // BUSY-NEXT: round 19
  // BUSY-NEXT: released
  // BUSY-EMPTY:
  if (is("BUSY")) busy();
}
