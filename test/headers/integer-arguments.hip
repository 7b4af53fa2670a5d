// Where our function is more exact than the driver's, an integer argument reaches ours too.
//
// RUN: hipcc --offload-device-only -O0 -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=llvm.sin --implicit-check-not=llvm.cos --implicit-check-not=llvm.tan
// CHECK: define {{.*}}@_Z3sumi(
#include <cmath>

__device__ double sum(int x) { return std::sin(x) + cos(x) + std::tan(char(x)) + std::tanh(long(x)); }
