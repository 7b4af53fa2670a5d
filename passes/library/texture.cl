// Reads a texture through its record. Addressing and filtering follow "Texture Fetching" in the CUDA
// C++ Programming Guide. It calls no built-ins, which a CPU driver would not inline.

// shims/abi/src/texture.rs has the same layout and numbers.
enum { WRAP, CLAMP, MIRROR, BORDER };
enum { SIGNED, UNSIGNED, FLOAT, NORMALIZED_SIGNED, NORMALIZED_UNSIGNED };
typedef struct {
  ulong address, pitch;
  uint sizes[2], addressing[2];
  uint channels, channel_bytes, channel_kind, interpolates, is_normalized;
} Record;
typedef const global Record *Texture;

#define INLINE static inline __attribute__((always_inline))
#define EACH_CHANNEL _Pragma("unroll") for (uint channel = 0; channel < 4; channel++)

// Works on bits, since the device may have no `half`.
INLINE uint widen_half(uint bits) {
  uint magnitude = bits & 0x7fff, rebias = magnitude < 0x7c00 ? 127 - 15 : 255 - 31;
  uint wide = magnitude < 0x400 ? as_uint(magnitude * 0x1p-24f) : (magnitude << 13) + (rebias << 23);
  return wide | (bits & 0x8000) << 16;
}

// For a channel of one or two bytes.
INLINE uint widen(uint raw, uint bytes, uint kind) {
  if (kind == FLOAT) return widen_half(raw);
  uint is_signed = kind == SIGNED || kind == NORMALIZED_SIGNED, spare_bits = 32 - 8 * bytes;
  int number = is_signed ? (int)(raw << spare_bits) >> spare_bits : raw;
  if (kind < FLOAT) return number;
  float ratio = (float)number / (int)(~0u >> (spare_bits + is_signed));
  return as_uint(ratio < -1 ? -1 : ratio);
}

// The bits of four channels, each widened to an integer or a float. All are zero outside.
INLINE uint4 texel(Texture texture, uint x, uint y) {
  uint4 bits = 0;
  if (x >= texture->sizes[0] || y >= texture->sizes[1]) return bits;
  uint channels = texture->channels, bytes = texture->channel_bytes;
  ulong start = texture->address + y * texture->pitch + (ulong)x * (channels * bytes);
  // A missing channel reads another again, which spares a branch.
  if (bytes == 4) {
    EACH_CHANNEL bits[channel] = ((const global uint *)start)[channel & (channels - 1)];
  } else {
    if (bytes == 1) EACH_CHANNEL bits[channel] = ((const global uchar *)start)[channel & (channels - 1)];
    else EACH_CHANNEL bits[channel] = ((const global ushort *)start)[channel & (channels - 1)];
    EACH_CHANNEL bits[channel] = widen(bits[channel], bytes, texture->channel_kind);
  }
  EACH_CHANNEL bits[channel] = channel < channels ? bits[channel] : 0;
  return bits;
}

// Applies an axis's addressing mode. The result is outside only for a border.
INLINE int bring_inside(Texture texture, int axis, int index) {
  int size = texture->sizes[axis], mode = texture->addressing[axis];
  if ((uint)index < (uint)size || mode == BORDER) return index;
  if (mode == CLAMP) return index < 0 ? 0 : size - 1;
  int period = mode == MIRROR ? 2 * size : size, phase = index % period;
  phase += phase < 0 ? period : 0;
  return phase < size ? phase : period - 1 - phase;
}

// Where a position lies along one axis: its first texel, and the weight of the next.
typedef struct {
  int first;
  float weight;
} Location;

INLINE Location locate(Texture texture, int axis, float at) {
  // Far outside any texture, and well inside an int.
  const float farthest = 0x1p30f;
  at = texture->is_normalized ? at * (int)texture->sizes[axis] : at;
  at = at != at ? 0 : at < -farthest ? -farthest : at > farthest ? farthest : at;
  at = texture->interpolates ? at - 0.5f : at;
  int first = (int)at - (at < (int)at);
  // CUDA's weights have eight fractional bits.
  return (Location){first, (int)((at - first) * 256 + 0.5f) * 0x1p-8f};
}

INLINE uint4 sample(Texture texture, int dimensions, float x, float y) {
  Location across = locate(texture, 0, x), down = locate(texture, 1, y);
  uint4 sums = 0;
#pragma nounroll
  for (int corner = 0; corner < (texture->interpolates ? 1 << dimensions : 1); corner++) {
    float weight = corner & 1 ? across.weight : 1 - across.weight;
    if (dimensions == 2) weight *= corner & 2 ? down.weight : 1 - down.weight;
    int row = dimensions == 2 ? bring_inside(texture, 1, down.first + corner / 2) : 0;
    uint4 bits = texel(texture, bring_inside(texture, 0, across.first + corner % 2), row);
    EACH_CHANNEL {
      float sum = as_float(sums[channel]) + as_float(bits[channel]) * weight;
      sums[channel] = texture->interpolates ? as_uint(sum) : bits[channel];
    }
  }
  return sums;
}

// A null handle reads zeros.
#define ENTRY(name, Position, result)                                                              \
  uint4 read_##name(Texture, Position) __asm__("hipspv.texture." #name);                           \
  uint4 read_##name(Texture texture, Position at) { return (ulong)texture ? result : 0; }
ENTRY(texel, int, texel(texture, at, 0))
ENTRY(sample1d, float, sample(texture, 1, at, 0))
ENTRY(sample2d, float2, sample(texture, 2, at.x, at.y))
