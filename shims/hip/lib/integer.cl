// CUDA's integer intrinsics that take more than one LLVM instruction.

#include "library.h"

// CUDA ignores the top byte.
static uint sign_extend_24(int x) { return (int)((uint)x << 8) >> 8; }
EXPORT(int, __mul24, (int x, int y)) { return sign_extend_24(x) * sign_extend_24(y); }
EXPORT(uint, __umul24, (uint x, uint y)) { return (x & 0xffffff) * (y & 0xffffff); }

EXPORT(int, __mulhi, (int x, int y)) { return mulhi(x, y); }
EXPORT(uint, __umulhi, (uint x, uint y)) { return mulhi(x, y); }
EXPORT(long, __mul64hi, (long x, long y)) { return mulhi(x, y); }
EXPORT(ulong, __umul64hi, (ulong x, ulong y)) { return mulhi(x, y); }

EXPORT(int, __hadd, (int x, int y)) { return (x & y) + ((x ^ y) >> 1); }
EXPORT(int, __rhadd, (int x, int y)) { return (x | y) - ((x ^ y) >> 1); }
EXPORT(uint, __uhadd, (uint x, uint y)) { return (x & y) + ((x ^ y) >> 1); }
EXPORT(uint, __urhadd, (uint x, uint y)) { return (x | y) - ((x ^ y) >> 1); }

EXPORT(uint, __sad, (int x, int y, uint sum)) { return sum + (x > y ? (uint)x - y : (uint)y - x); }
EXPORT(uint, __usad, (uint x, uint y, uint sum)) { return sum + (x > y ? x - y : y - x); }

// The place of the `offset`th set bit from `base`, counting down if that is negative.
EXPORT(uint, __fns, (uint mask, uint base, int offset)) {
  if (offset == 0) return base < 32 && mask >> base & 1 ? base : ~0u;
  int step = offset < 0 ? -1 : 1;
  for (uint place = base; place < 32; place += step)
    if (mask >> place & 1 && (offset -= step) == 0) return place;
  return ~0u;
}

static ulong join(uint low, uint high) { return (ulong)high << 32 | low; }

EXPORT(uint, __byte_perm, (uint low, uint high, uint selector)) {
  uint result = 0;
  for (int i = 0; i < 4; i++)
    result |= (uint)(uchar)(join(low, high) >> 8 * (selector >> 4 * i & 7)) << 8 * i;
  return result;
}

// In 32 bits, which LLVM takes for a rotation where it is one.
EXPORT(uint, __funnelshift_l, (uint low, uint high, uint shift)) {
  return shift & 31 ? high << shift | low >> -shift : high;
}
EXPORT(uint, __funnelshift_lc, (uint low, uint high, uint shift)) {
  return shift < 32 ? exported___funnelshift_l(low, high, shift) : low;
}
EXPORT(uint, __funnelshift_r, (uint low, uint high, uint shift)) {
  return shift & 31 ? low >> shift | high << -shift : low;
}
EXPORT(uint, __funnelshift_rc, (uint low, uint high, uint shift)) {
  return shift < 32 ? exported___funnelshift_r(low, high, shift) : high;
}
