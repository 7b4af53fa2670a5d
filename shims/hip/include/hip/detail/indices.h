// threadIdx, blockIdx, blockDim and gridDim: empty objects whose members call OpenCL's built-ins.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

#define __HIPSPV_INDEX(name, symbol)                                                               \
  namespace __hipspv {                                                                             \
  __device__ __attribute__((const, nothrow)) size_t read_##name(unsigned) __asm__(symbol);         \
  struct name##_type {                                                                             \
    __HIPSPV_DEVICE unsigned get_x() { return static_cast<unsigned>(read_##name(0)); }             \
    __HIPSPV_DEVICE unsigned get_y() { return static_cast<unsigned>(read_##name(1)); }             \
    __HIPSPV_DEVICE unsigned get_z() { return static_cast<unsigned>(read_##name(2)); }             \
    __declspec(property(get = get_x)) unsigned x;                                                  \
    __declspec(property(get = get_y)) unsigned y;                                                  \
    __declspec(property(get = get_z)) unsigned z;                                                  \
    __device__ __HIPSPV_INLINE operator dim3() const { return dim3(x, y, z); }                     \
    __device__ __HIPSPV_INLINE operator uint3() const { return uint3{x, y, z}; }                   \
  };                                                                                               \
  }                                                                                                \
  static constexpr __hipspv::name##_type name {}

__HIPSPV_INDEX(threadIdx, "_Z12get_local_idj");
__HIPSPV_INDEX(blockIdx, "_Z12get_group_idj");
__HIPSPV_INDEX(blockDim, "_Z14get_local_sizej");
__HIPSPV_INDEX(gridDim, "_Z14get_num_groupsj");
#undef __HIPSPV_INDEX

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)
