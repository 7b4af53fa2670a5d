// Device code is optimised unless the user says otherwise. Host code is left to Clang's default.
//
// DEFINE: %{ir} = hipcc -S -emit-llvm %s -o -
// RUN: %{ir} --offload-device-only | FileCheck %s --check-prefix=OPTIMISED
// RUN: %{ir} --offload-device-only -O0 | FileCheck %s --check-prefix=PLAIN
// RUN: %{ir} --offload-host-only | FileCheck %s --check-prefix=PLAIN

// OPTIMISED: ret i32 42
// PLAIN: optnone
__attribute__((host, device)) int answer() {
  int half = 21;
  return 2 * half;
}
