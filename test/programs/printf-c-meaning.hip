// Literals reach printf by every route, and what OpenCL lacks keeps its meaning in C.
// FLAGS: -Wno-format
#include "case.h"
#include <cstddef>
#include <cstdint>

static constexpr const char *days[] = {"Mon", "Tue", nullptr};
static constexpr char rows[2][12] = {"first %d\n", "second %d\n"};
struct Entry { int code; const char *format; };
static constexpr Entry entries[] = {{1, "one %d\n"}, {2, "two %d\n"}};
__device__ char changing[4] = "old";
__constant__ char from_host[8] = "stale";

NOINLINE void report(const char *format, const char *name, int n) { printf(format, name, n); }
NOINLINE const char *plural(int n) { return n == 1 ? "%d apple\n" : "%d apples\n"; }

__global__ void routes(int one) {
  report("%s=%d\n", "x", one);
  report("[%3s] %d\n", days[one], 2);
  printf(plural(one), one);
  printf(plural(one + 1), one + 1);
  printf(rows[one], 3);
  printf(entries[one].format, entries[one].code);
  const char *local[] = {"a%d\n", "b%d\n", "c%d\n"};
  for (int i = one; i < 3; i++) printf(local[i], i);
  const char *format = "start\n";
  for (int i = 0; i <= one; i++, format = "again\n") printf(format);
  printf(&"skipped offset %s|%s\n"[8], &"hello"[3], &"hello"[one]);
  printf("%s %s %s\n", one ? "100%" : "%d", days[one - 1], days[one + 1]);
}

__global__ void strings(int one, const char *null) {
  __shared__ char shared[3];
  char unterminated[2] = {'u', char('u' + one)};
  shared[0] = 's', shared[1] = 'h', shared[2] = 0;
  changing[0] = 'n', changing[1] = 'e', changing[2] = 'w';
  printf("%s %s %-4s|%4.*s|%.2s\n", changing, from_host, shared, 2 * one, unterminated, unterminated);
  printf("[%s] [%8s] [%.3s] [%s] [%.3s]\n", null, null, null, (char *)0, (char *)0);
  printf("[%*s] [%.*s] [%*.*s]\n", -5 * one, "ab", -one, "whole", 4, one, "cut");
}

__global__ void numbers(int one, int *untouched) {
  printf("%hhd %hu %lld %zu %jd %td\n", 300 * one, -one, -(1ll << 40) * one, SIZE_MAX * one,
         (intmax_t)-one, (ptrdiff_t)-one);
  printf("%c%3c %p %p %5%%n|\n", 'a' + one, 'z', (void *)(0x1234l * one), nullptr, untouched);
  printf("[%*d] [%0*d] [%.*f] [%.*f] [%*.*e] [%.*g]\n", -4 * one, 7, 5 * one, -7, one, 0.25, -one,
         2.5, 11 * one, 2 * one, 999.9, 3 * one, 1e-5f);
  printf("%Lf %a\n", 1.5L * one, 0.75 * one);
  int none = printf("none ");
  int stars = printf("%*d%% ", 1, 2);
  int extra = printf("%d ", 1, 2, 3);
  int few = printf("%d %d %y ", 1);
  int null = printf(one ? nullptr : "x");
  printf("gave %d %d %d %d %d\n", none, stars, extra, few, null);
}

int main() {
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(from_host), "fresh", 6));
  routes<<<1, 1>>>(1);
  strings<<<1, 1>>>(1, nullptr);
  int *untouched = upload<int>({99});
  numbers<<<1, 1>>>(1, untouched);
  show(untouched, 1);
}
