// What rocPRIM takes from AMD's compiler, for wavefronts of 32 lanes.
#pragma once

#include <hip/hip_runtime.h>

// These choose its plain code over AMD's instructions.
#define ROCPRIM_DISABLE_DPP
#define ROCPRIM_DETAIL_USE_DPP false
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0

#define __AMDGCN_WAVEFRONT_SIZE 32
// HIP 6 has dropped this property, and both are zero here.
#define gcnArch asicRevision

__HIPSPV_DEVICE unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned count) {
  return __popc(mask & __lanemask_lt()) + count;
}
__HIPSPV_DEVICE void __builtin_amdgcn_wave_barrier() { __syncwarp(__activemask()); }
__HIPSPV_DEVICE void __builtin_amdgcn_s_sleep(int) {}

// Only the code that ROCPRIM_DISABLE_DPP disables would call these.
__device__ int __builtin_amdgcn_mov_dpp(int, int, int, int, bool);
__device__ int __builtin_amdgcn_update_dpp(int, int, int, int, int, bool);
__device__ int __builtin_amdgcn_ds_swizzle(int, int);
