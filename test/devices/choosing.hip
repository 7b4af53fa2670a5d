// hipcc, the plugin and the producer agree on the device, and the program runs as built for each.

// DEFINE: %{dis} = spirv-dis choosing-hip-*.out
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: hipcc --save-temps %s && %{dis} | FileCheck %s --check-prefix=GENERIC --implicit-check-not=OpExtension
// GENERIC: Version: 1.3
// GENERIC-DAG: OpExtension "SPV_EXT_shader_atomic_float_add"
// GENERIC-DAG: OpExtension "SPV_KHR_no_integer_wrap_decoration"
// GENERIC: OpControlBarrier
// RUN: hipcc --save-temps --device=pocl-cpu %s && %{dis} | grep OpGroupNonUniformShuffle

// A lowered module remembers its device.
// RUN: %opt -passes=hip-post-link-passes choosing-*-lower.bc -S | grep -F '!{!"device=pocl-cpu"}'
// RUN: not %opt -passes='hip-post-link-passes<device=chipstar>' choosing-*-lower.bc -S 2>&1 \
// RUN:   | grep "lacks feature 'sub-group-shuffle'"

// The flags win over the environment.
// RUN: env HIPSPV_OPTIONS='device=rusticl;features=-fp64' hipcc --save-temps %s \
// RUN:   --device=intel-gpu --device-features=-atomic-f32-add,-sub-group-shuffle,-no-integer-wrap \
// RUN:   --device-features=-bit-instructions
// RUN: %{dis} | FileCheck %s --check-prefix=CHANGED --implicit-check-not=OpExtension
// CHANGED: Version: 1.3
// CHANGED: OpExtension "SPV_INTEL_subgroups"
// CHANGED: OpAtomicCompareExchange
// RUN: %intel ./a.out

// Clang alone allows the translator SPIR-V 1.1 and every extension.
// RUN: clang++ -x hip --offload=spirv64 -nohipwrapperinc -no-hip-rt --hip-path="$HIP_PATH" -O2 \
// RUN:   -L"$HIP_PATH/lib" -lhipspv_runtime -Wl,-rpath,"$HIP_PATH/lib" --save-temps %s \
// RUN:   %if llvm22 %{ -B"$HIP_PATH/libexec/hipspv" %}
// RUN: %{dis} | FileCheck %s --check-prefix=CLANG --implicit-check-not=OpExtension
// CLANG: Version: 1.1
// CLANG-DAG: OpExtension "SPV_INTEL_subgroups"
// CLANG-DAG: OpExtension "SPV_KHR_no_integer_wrap_decoration"
// RUN: %intel ./a.out
// RUN: %pocl ./a.out

// RUN: not hipcc --device=gfx90a -c %s 2>&1 | grep "takes one of generic, chipstar, .*, not 'gfx90a'"
// RUN: not hipcc --device-features=fp16 -c %s 2>&1 | grep "a list of +NAME or -NAME, .*, not 'fp16'"
// RUN: not %opt -passes='hip-post-link-passes<features=+fp16,-fp8>' choosing-*-link.bc -S 2>&1 \
// RUN:   | grep "option 'features' takes .*, not '+fp16,-fp8'"

#include <hip/hip_runtime.h>

__device__ float scaled(const float *__restrict__ from, float *__restrict__ to, int count) {
#pragma unroll 1
  for (int i = 0; i < count; i++) to[i] = from[i] * 2 + to[i];
  return to[0];
}

__global__ void k(float *out, int count) {
  int lane = threadIdx.x;
  __builtin_assume(count > 0);
  int bits = __popc(__ballot(lane < 5)) + __shfl_xor(lane, 1) * count + (__brev(lane) >> 31);
  atomicAdd(out, bits + scaled(out + 1, out + 2 + lane, count));
}

int main() {
  float *device, total = 0;
  if (hipMalloc(&device, 256) || hipMemset(device, 0, 256)) return 2;
  k<<<1, 32>>>(device, 1);
  return hipMemcpy(&total, device, 4, hipMemcpyDeviceToHost) || total != 5 * 32 + 496 + 16;
}
