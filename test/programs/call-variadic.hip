// Variadic device functions, and alloca of run-time size.
#include "case.h"
#include <alloca.h>
#include <stdarg.h>

struct Point { char tag; double x; };

NOINLINE long long total(const char *kinds, va_list arguments) {
  long long sum = 0;
  for (; *kinds; kinds++) {
    sum *= 2;
    if (*kinds == 'i') sum += va_arg(arguments, int);
    if (*kinds == 'l') sum += va_arg(arguments, long long);
    if (*kinds == 'd') sum += 4 * va_arg(arguments, double);
    if (*kinds == 'p') sum += *va_arg(arguments, int *);
    if (*kinds == 's') { Point point = va_arg(arguments, Point); sum += point.tag + point.x; }
  }
  return sum;
}
NOINLINE long long weigh(const char *kinds, ...) {
  va_list arguments;
  va_start(arguments, kinds);
  long long sum = total(kinds, arguments);
  va_end(arguments);
  return sum;
}

NOINLINE int reversed(int n, int levels) {
  int *digits = (int *)alloca(n * sizeof(int)), number = 0;
  for (int i = 0; i < n; i++) digits[i] = i + levels;
  if (levels > 1) number = reversed(n - 1, levels - 1) % 7;
  for (int i = n - 1; i >= 0; i--) number = 10 * number + digits[i];
  return number;
}

__global__ void k(long long *out) {
  int t = threadIdx.x, local = 9 + t, sum = 0;
  out[t] = weigh("idlips", t, 0.25f, 1LL << 40, char(-3), &local, Point{2, 30.0}) + weigh("");
  // The memory of one call must be free again for the next.
  for (int i = 0; i < 500; i++) sum += reversed(t + 3, 2) % 1000;
  out[2 + t] = sum;
}

// The host's own va_arg is left as it is.
static double mean(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += va_arg(arguments, double);
  va_end(arguments);
  return sum / count;
}

int main() {
  long long *out = zeros<long long>(4);
  k<<<1, 2>>>(out);
  show(out, 4);
  printf("%g\n", mean(3, 1.0, 2.0, 6.0));
}
