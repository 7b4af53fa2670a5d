// Aggregates with tail padding, packing, high alignment or nothing in them, small and spilled.
#include "case.h"

struct Padded { double d; char c; };
struct __attribute__((packed)) Packed { char c; int i; short s; };
struct __align__(64) Wide { int v[3]; };
struct Empty {};
struct Large { int *where; Padded rows[90]; };
struct __align__(128) Huge { short v[700]; };

__global__ void small(Empty, Padded padded, bool flag, Packed packed, int *out, Wide wide, char last) {
  out[0] = padded.d + padded.c, out[1] = packed.c + packed.i + packed.s, out[2] = wide.v[2] + (size_t)&wide % 64, out[3] = flag + last;
}
NOINLINE int read_row(const Padded &row) { return row.d + row.c; }
__global__ void large(char first, Large a, Huge huge, double last) {
  Padded copy = a.rows[89 - threadIdx.x];
  a.where[threadIdx.x] = first + read_row(a.rows[threadIdx.x]) + copy.c + huge.v[699 - threadIdx.x] + last;
}
int main() {
  int *out = zeros<int>(4);
  small<<<1, 1>>>({}, {2.0, 3}, true, {4, 50000, -6}, out, {{7, 8, 9}}, -10);
  show(out, 4);
  Large a = {out};
  Huge huge;
  for (int i = 0; i < 90; i++) a.rows[i] = {100.0 * i, char(i)};
  for (int i = 0; i < 700; i++) huge.v[i] = i;
  large<<<1, 4>>>(-1, a, huge, 10000);
  show(out, 4);
}
