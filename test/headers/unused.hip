// Headers that are included but not used leave only their markers in device code.
//
// RUN: hipcc -O0 --offload-device-only -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=@
// RUN: hipcc -O2 -fgpu-rdc --offload-device-only -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefix=RDC
// RUN: hipcc -O0 --offload-host-only -S -emit-llvm %s -o - | FileCheck %s --check-prefix=HOST

// CHECK: @__hipspv_contract_1 = weak
// CHECK: @__hip_cuid_{{.*}} =
// CHECK: @llvm.used = {{.*}}@__hipspv_contract_1
// CHECK: @llvm.compiler.used = {{.*}}@__hip_cuid_

// RDC: @llvm.used = {{.*}}@__hipspv_contract_1{{.*}}@__hipspv_relocatable

// HOST: target triple
// HOST-NOT: __hipspv_contract

#include <hip/hip_runtime.h>
