// A kernel's address is an ordinary function pointer, wherever `__global__` is written.
//
// RUN: hipcc -Wall -Wextra -Werror %s -o %t
// RUN: %intel %t | grep -x '1 2 3 4 5 1 '

__global__ void declared(int *out);
__global__ void declared(int *out) { *out = 1; }
template <int value> static __global__ void __launch_bounds__(64) generic(int *out) {
  *out = value;
}
template <> void __global__ generic<0>(int *out) { *out = 3; }
extern "C" void __global__ unmangled(int *out) { *out = 4; }
struct Holder {
  friend __global__ void declared(int *);
  static __global__ void member(int *out) { *out = 5; }
};

template <class... Arguments> void launch(void (*kernel)(Arguments...), Arguments... arguments) {
  kernel<<<1, 1>>>(arguments...);
}
template <void (*kernel)(int *)> void launch_fixed(int *out) { kernel<<<1, 1>>>(out); }

int main() {
  int *out;
  if (hipMallocManaged(&out, 6 * sizeof(int)) != hipSuccess) return 1;
  void (*kernels[])(int *) = {declared, generic<2>, &generic<0>, unmangled, Holder::member};
  for (int i = 0; i < 5; i++) launch(kernels[i], out + i);
  launch_fixed<declared>(out + 5);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  for (int i = 0; i < 6; i++) printf("%d ", out[i]);
  puts("");
}
