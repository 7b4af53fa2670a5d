#include <atomic>
#include <cstddef>
#include <cstdint>
#include <immintrin.h>
#include <omp.h>

enum Small { only };
struct Odd { char bytes[3]; };
struct Options {
#if defined(EXTRA) && defined(_OPENMP)
  int threads;
#endif
  int steps;
};

template <class T> struct Around {
  char before;
  T value;
  char after;
};
template <class T> __global__ void compare(Around<T> *around) { around[threadIdx.x].after = 1; }
template <class T> Around<T> *around;
template <class... T> void compare_each() {
  char read[] = {(compare<T><<<1, 1>>>(around<T>), around<T>->after)...};
}

void compare_all() {
  compare_each<long double, _Complex long double, std::max_align_t, wchar_t, Small, Options, _Float16,
               __float128, __int128, _BitInt(100), _Atomic(Odd), std::atomic<double2>, __m256,
               int_fast16_t, void (Odd::*)(), char[__BIGGEST_ALIGNMENT__]>();
}
