#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

namespace cg = cooperative_groups;

static __device__ float input;

extern "C" __global__ void compute(float *const __grid_constant__ out) {
  auto tile = cg::tiled_partition<4>(cg::this_thread_block());
  out[0] = cg::reduce(tile, input + threadIdx.x, cg::plus<float>());
  cuDoubleComplex z = make_cuDoubleComplex(input, 1);
  out[1] = cuCreal(cuCmul(z, cuConj(z)));
  nv_bfloat16 rounded = __float2bfloat16(CUDART_PI_F * input);
  out[2] = __bfloat162float(rounded + CUDART_ONE_BF16);
  out[3] = __half2float(__hmin(CUDART_INF_FP16, nv_half(input / 4)));
  out[4] = float(__nv_fp8_e4m3(input * 1000));
  out[5] = __nv_cvt_float_to_fp8(input, __NV_SATFINITE, __NV_E5M2);

  int lane = threadIdx.x;
  out[6] = __reduce_add_sync(~0u, lane - 2) * 10 + __reduce_min_sync(~0u, lane - 2);
  if (lane != 1)
    out[7] = __reduce_xor_sync(0b1101, 1u << lane) + __reduce_max_sync(0b1101, 100u * lane);
}
