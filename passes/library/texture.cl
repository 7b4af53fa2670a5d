// Reads a texture through its record. Addressing and filtering follow "Texture Fetching" in the CUDA
// C++ Programming Guide. It calls no built-ins, which a CPU driver would not inline.

// shims/abi/src/texture.rs has the same layout and numbers.
enum { WRAP, CLAMP, MIRROR, BORDER };
enum { SIGNED, UNSIGNED, FLOAT, NORMALIZED_SIGNED, NORMALIZED_UNSIGNED };
typedef struct {
  ulong address, pitch;
  uint sizes[2], addressing[2];
  uint channels, channel_bytes, channel_kind, interpolates, is_normalized;
  uint slices, slice_addressing, interpolates_levels;
  float level_bias, first_level, last_level;
  uint unused[13];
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
INLINE uint4 texel(Texture texture, uint x, uint y, uint z) {
  uint4 bits = 0;
  if (x >= texture->sizes[0] || y >= texture->sizes[1] || (z && z >= texture->slices)) return bits;
  uint channels = texture->channels, bytes = texture->channel_bytes;
  ulong row = (ulong)z * texture->sizes[1] + y;
  ulong start = texture->address + row * texture->pitch + (ulong)x * (channels * bytes);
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

INLINE int size_along(Texture texture, int axis) { return axis == 2 ? texture->slices : texture->sizes[axis]; }

// Applies an axis's addressing mode. The result is outside only for a border.
INLINE int bring_inside(Texture texture, int axis, int index) {
  int size = size_along(texture, axis);
  int mode = axis == 2 ? texture->slice_addressing : texture->addressing[axis];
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
  at = texture->is_normalized ? at * size_along(texture, axis) : at;
  at = at != at ? 0 : at < -farthest ? -farthest : at > farthest ? farthest : at;
  at = texture->interpolates ? at - 0.5f : at;
  int first = (int)at - (at < (int)at);
  // CUDA's weights have eight fractional bits.
  return (Location){first, (int)((at - first) * 256 + 0.5f) * 0x1p-8f};
}

INLINE uint4 sample(Texture texture, int dimensions, float x, float y, float z, int layer) {
  Location across = locate(texture, 0, x), down = locate(texture, 1, y), in = locate(texture, 2, z);
  uint4 sums = 0;
#pragma nounroll
  for (int corner = 0; corner < (texture->interpolates ? 1 << dimensions : 1); corner++) {
    float weight = corner & 1 ? across.weight : 1 - across.weight;
    if (dimensions >= 2) weight *= corner & 2 ? down.weight : 1 - down.weight;
    if (dimensions == 3) weight *= corner & 4 ? in.weight : 1 - in.weight;
    int row = dimensions >= 2 ? bring_inside(texture, 1, down.first + corner / 2 % 2) : 0;
    int slice = dimensions == 3 ? bring_inside(texture, 2, in.first + corner / 4) : layer;
    uint4 bits = texel(texture, bring_inside(texture, 0, across.first + corner % 2), row, slice);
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
ENTRY(texel, int, texel(texture, at, 0, 0))
ENTRY(sample1d, float, sample(texture, 1, at, 0, 0, 0))
ENTRY(sample2d, float2, sample(texture, 2, at.x, at.y, 0, 0))

// The headers call the rest by name.
#define EXPORT(Result, name, ...)                                                                  \
  __attribute__((always_inline)) Result export_##name(const void *, __VA_ARGS__)                   \
      __asm__("hipspv.texture." #name);                                                            \
  Result export_##name(const void *handle, __VA_ARGS__)

enum { CUBE = 4 };

INLINE int clamped(int x, int last) { return x < 0 ? 0 : x > last ? last : x; }

// Turns a direction into a position on the face that it points to, and gives that face.
INLINE int project(private float4 *at) {
  float x = at->x, y = at->y, z = at->z;
  float ax = __builtin_fabsf(x), ay = __builtin_fabsf(y), az = __builtin_fabsf(z);
  int axis = az >= ax && az >= ay ? 2 : ay >= ax ? 1 : 0;
  float major = axis == 0 ? x : axis == 1 ? y : z, size = __builtin_fabsf(major);
  float s = axis == 0 ? (x < 0 ? z : -z) : axis == 2 && z < 0 ? -x : x;
  float t = axis == 1 ? (y < 0 ? -z : z) : -y;
  at->x = (s / size + 1) / 2, at->y = (t / size + 1) / 2;
  return 2 * axis + (major < 0);
}

// `at.w` is the level of a mipmap. A shape below CUBE is its number of dimensions.
EXPORT(uint4, sample, float4 at, int layer, int shape) {
  Texture texture = (Texture)handle;
  if (!(ulong)texture) return 0;
  int faces = shape == CUBE ? 6 : 1;
  layer = clamped(layer & 0xffff, texture->slices / faces - 1) * faces + (shape == CUBE ? project(&at) : 0);
  float level = at.w + texture->level_bias;
  level = level > texture->last_level ? texture->last_level : level > texture->first_level ? level : texture->first_level;
  int first = texture->interpolates_levels ? level : level + 0.5f;
  float weight = texture->interpolates_levels ? (int)((level - first) * 256) * 0x1p-8f : 0;
  uint4 bits = 0;
#pragma nounroll
  for (int step = 0; step < (weight > 0 ? 2 : 1); step++) {
    Texture own = texture + first + step;
    // A cube's positions are normalised whatever the texture says.
    float scale = shape == CUBE && !own->is_normalized ? own->sizes[0] : 1;
    uint4 next = sample(own, shape == CUBE ? 2 : shape, at.x * scale, at.y * scale, at.z, layer);
    bits = step ? as_uint4(as_float4(bits) * (1 - weight) + as_float4(next) * weight) : next;
  }
  return bits;
}

// One channel of the four texels that a filter would read, anticlockwise from the lower left.
EXPORT(uint4, gather, float2 at, int wanted) {
  Texture texture = (Texture)handle;
  uint4 bits = 0;
  if (!(ulong)texture) return bits;
  Location across = locate(texture, 0, at.x), down = locate(texture, 1, at.y);
  int left = across.first - (!texture->interpolates && across.weight < 0.5f);
  int top = down.first - (!texture->interpolates && down.weight < 0.5f);
  EACH_CHANNEL {
    int x = bring_inside(texture, 0, left + (channel == 1 || channel == 2));
    uint4 all = texel(texture, x, bring_inside(texture, 1, top + (channel < 2)), 0);
    bits[channel] = wanted == 0 ? all.x : wanted == 1 ? all.y : wanted == 2 ? all.z : all.w;
  }
  return bits;
}

// The address of so many bytes in a surface, or null if they are outside.
EXPORT(void *, locate, int bytes, int x, int y, int z, int clamps) {
  Texture surface = (Texture)handle;
  int last_x = surface->pitch - bytes, last_y = surface->sizes[1] - 1, last_z = surface->slices - 1;
  bool is_inside = x == clamped(x, last_x) && y == clamped(y, last_y) && z == clamped(z, last_z);
  ulong row = (ulong)clamped(z, last_z) * surface->sizes[1] + clamped(y, last_y);
  ulong address = surface->address + row * surface->pitch + clamped(x, last_x);
  return (global void *)((is_inside || clamps) && last_x >= 0 ? address : 0);
}
