// Types with no name of their own, beyond those that nvcc lets a kernel take. Each step appends a
// digit.
#include "../case.h"

#ifdef __HIP_DEVICE_COMPILE__
#define HOST_ONLY(...)
#else
#define HOST_ONLY(...) __VA_ARGS__
#endif

int *digits;
template <class F> __global__ void once(F f, int *to) { *to = *to * 10 + f(); }
template <class F> void run(F f, bool wanted = true) {
  if (wanted) once<<<1, 1>>>(f, digits);
}
#define GIVES(digit) { __device__ int operator()() const { return digit; } }
template <class F> struct Wrapped GIVES(F()());

HOST_ONLY([[maybe_unused]] auto on_host = [] { return 0; };)
auto first = [] { return 1; };
auto second = [] { return 0; };

struct Holder {
  HOST_ONLY(struct {} static const unused;)
  struct GIVES(2) first;
  struct GIVES(0) second;
};

inline void local_classes() {
  HOST_ONLY({ struct Step {}; })
  { struct Step GIVES(3); run(Wrapped<Step>()); }
  { struct Step GIVES(0); run(Wrapped<Step>(), false); }
}

template <int... values> void in_pack() {
  HOST_ONLY([] {}());
  (run([] { return values; }), ...);
}

int main() {
  digits = zeros<int>(1);
  run(first), run(second, false);
  run(Holder().first), run(Holder().second, false);
  local_classes();
  // Clang would number these in the order in which each side happens to emit them.
  struct GIVES(4) four;
  struct GIVES(5) five;
  run(five, false), run(four), run(five);
  { struct Step GIVES(6); run(Step()); }
  { struct Step GIVES(7); once<<<1, 1>>>(Step(), digits); }
  in_pack<8, 9>();
  show(digits, 1);
}
