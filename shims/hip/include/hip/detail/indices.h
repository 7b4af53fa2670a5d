// threadIdx, blockIdx, blockDim and gridDim, with CUDA's types. The plugin gives them their values.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

extern const __device__ uint3 threadIdx __asm__("__hipspv_threadIdx");
extern const __device__ uint3 blockIdx __asm__("__hipspv_blockIdx");
extern const __device__ dim3 blockDim __asm__("__hipspv_blockDim");
extern const __device__ dim3 gridDim __asm__("__hipspv_gridDim");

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
