// Whatever only one side sees, each launch runs the lambda or the local class that it was given.
// Each step appends a digit, and must be the first of its pair.
#include <cstdio>

#ifdef __CUDA_ARCH__
#define HOST_ONLY(...)
#define DEVICE_ONLY(...) __VA_ARGS__
#else
#define HOST_ONLY(...) __VA_ARGS__
#define DEVICE_ONLY(...)
#endif

__managed__ long long digits;
bool yes = true;
__device__ void append(int digit) { digits = digits * 10 + digit; }
template <class F> __global__ void once(F f) { f(); }
template <class F> void run(F f) { once<<<1, 1>>>(f); }

#define FIRST_OF_TWO(digit)                                                                        \
  HOST_ONLY([] {}());                                                                              \
  yes ? run([] __device__ { append(digit); }) : run([] __device__ { append(0); })

template <int digit> void in_template() { FIRST_OF_TWO(digit); }

struct Member {
  void launch() {
    DEVICE_ONLY([] {}());
    yes ? run([] __device__ { append(3); }) : run([] __device__ { append(0); });
  }
};

int main() {
  FIRST_OF_TWO(1);
  in_template<2>();
  Member().launch();
  HOST_ONLY([] {}());
  [] { FIRST_OF_TWO(4); }();
  [] { if (!yes) run([] __device__ { append(0); }); }();
#ifdef __CUDA_ARCH__
  run([] __device__ { append(5); });
#else
  run([] __device__ { append(0); });
#endif
  cudaDeviceSynchronize();
  printf("%lld\n", digits);
}
