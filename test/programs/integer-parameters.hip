// Integers of odd width as kernel parameters, in structs, in a table and through a helper.
#include "case.h"

using Narrow = _BitInt(24);
using Wide = _BitInt(128);

struct Record {
  char tag;
  Narrow narrow;
  Wide wide;
  int extra[0];
};

__device__ Wide powers[2] = {(Wide)1 << 100, -((Wide)1 << 70)};

__device__ __noinline__ Wide scaled(Wide value, Narrow factor) { return value * factor; }

__global__ void k(long long *out, Narrow narrow, char between, Wide wide, Record record, int last) {
  out[0] = narrow, out[1] = between, out[2] = wide >> 64, out[3] = wide, out[4] = last;
  out[5] = record.tag + record.narrow, out[6] = record.wide / wide;
  out[7] = scaled(powers[last], narrow) >> 64, out[8] = (double)wide / 0x1p60;
  switch (wide >> 60) {
  case -80: out[9] = 1; break;
  case (Wide)1 << 64: out[9] = 2; break;
  default: out[9] = 3;
  }
}

int main() {
  long long *out = zeros<long long>(10);
  Wide wide = -((Wide)5 << 64) + 9;
  k<<<1, 1>>>(out, -70000, 3, wide, Record{1, -8388608, wide * -1234567}, 1);
  show(out, 10);
}
