// Averages over buckets, one of which is empty, and the one signed quotient that overflows.
#include "../case.h"

template <class T> __global__ void divide(const T *sum, const T *count, T *quotient, T *rest) {
  int t = threadIdx.x;
  quotient[t] = sum[t] / count[t];
  rest[t] = sum[t] % count[t];
}
template <class T> void run(std::vector<T> sum, std::vector<T> count) {
  T *quotient = zeros<T>(4), *rest = zeros<T>(4);
  divide<<<1, 4>>>(upload(sum), upload(count), quotient, rest);
  show(quotient, 4); show(rest, 4);
}
int main() {
  run<unsigned>({9, 0, 7, 8}, {2, 0, 0, 4});
  run<int>({9, 7, -7, -2147483647 - 1}, {2, 0, 0, -1});
}
