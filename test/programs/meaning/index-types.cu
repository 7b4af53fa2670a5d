// threadIdx and its kin are a uint3 and a dim3, wherever a type or an address shows.
#include <cstdio>
#include <type_traits>

template <class T> __device__ __noinline__ unsigned digits(const T &v) { return v.x * 100 + v.y * 10 + v.z; }
__device__ int kind(uint3) { return 1; }
__device__ int kind(dim3) { return 2; }
__device__ __noinline__ const uint3 &where() { return threadIdx; }
__device__ unsigned elsewhere = 9;
struct Place {
  const uint3 &block;
  __device__ __noinline__ Place() : block(blockIdx) {}
};

__global__ void look(unsigned *out, int axis) {
  static_assert(std::is_same<decltype(threadIdx), const uint3>::value, "");
  static_assert(std::is_same<decltype(gridDim), const dim3>::value, "");
  if (digits(threadIdx) != 123 || digits(blockIdx) != 10) return;
  auto mine = threadIdx;
  mine.x += 4;
  auto [width, height, depth] = blockDim;
  dim3 converted = threadIdx;
  uint3 back = gridDim;
  unsigned uint3::*member = axis ? &uint3::z : &uint3::x;
  *out++ = digits(mine), *out++ = width * height * depth, *out++ = digits(converted);
  *out++ = digits(back), *out++ = kind(blockIdx) * 10 + kind(blockDim);
  *out++ = threadIdx.*member, *out++ = where().y, *out++ = Place().block.y;
  *out++ = axis ? threadIdx.y : blockDim.x, *out++ = axis > 1 ? threadIdx.y : elsewhere;
}

int main() {
  unsigned *out;
  cudaMallocManaged(&out, 10 * sizeof *out);
  look<<<dim3(1, 2), dim3(2, 3, 4)>>>(out, 1);
  cudaDeviceSynchronize();
  for (int i = 0; i < 10; i++) printf("%u%c", out[i], i < 9 ? ' ' : '\n');
}
