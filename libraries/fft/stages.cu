// A pass in kernels: Stockham's stages, which need no reordering, between two dense copies of the lines.
#include "../common/kernels.h"
#include "pass.h"

#include <bit>

namespace {

// A length with a larger prime factor goes through Bluestein's convolution.
constexpr Index largestRadix = 61;

template <class T> __device__ T root(Index numerator, Index denominator) {
  // An angle near zero loses the least to rounding.
  Real<T> halfTurns = Real<T>(2 * (2 * numerator > denominator ? denominator - numerator : -numerator)) / Real<T>(denominator);
  T value;
  if constexpr (sizeof(T) == 8) sincospif(halfTurns, &value.y, &value.x);
  else sincospi(halfTurns, &value.y, &value.x);
  return value;
}

template <class T> __device__ T chirp(Index index, Index length) { return root<T>(index * index % (2 * length), 2 * length); }

// Lines of `length` elements, and room for as many. Each stage exchanges the two.
template <class T> struct Buffers {
  cudaStream_t stream;
  Index length, lines;
  T *data, *spare;

  // Joins the transforms of `done` elements into ones `radix` times as long.
  void joinAny(Index done, Index radix) {
    each(stream, length * lines, [=, *this] __device__(Index index) {
      Index place = index % length, within = place % (done * radix);
      const T *terms = data + (index - place) + place / (done * radix) * done + place % done;
      T sum = terms[0];
      for (Index term = 1; term < radix; term++) sum = sum + terms[term * (length / radix)] * root<T>(term * within % (done * radix), done * radix);
      spare[index] = sum;
    });
  }

  // The same with fewer roots, for `done` a power of two.
  void joinFour(Index done) {
    Index quarter = length / 4;
    each(stream, quarter * lines, [=, *this] __device__(Index index) {
      Index place = index % quarter, first = 4 * (index - place), within = place & (done - 1);
      T once = root<T>(within, 4 * done), twice = root<T>(within, 2 * done);
      const T *from = data + first + place;
      T a = from[0], b = from[quarter] * once, c = from[2 * quarter] * twice, d = from[3 * quarter] * (once * twice);
      T turned{b.y - d.y, d.x - b.x}, *to = spare + first + 4 * (place - within) + within;
      to[0] = a + c + (b + d), to[done] = a - c + turned, to[2 * done] = a + c - (b + d), to[3 * done] = a - c - turned;
    });
  }

  void transform() {
    Index done = 1;
    for (; length / done % 4 == 0; done *= 4) joinFour(done), std::swap(data, spare);
    for (Index radix = 2; done < length; radix++)
      for (; length / done % radix == 0; done *= radix) joinAny(done, radix), std::swap(data, spare);
  }
};

bool hasLargeFactor(Index length) {
  for (Index radix = 2; radix <= largestRadix; radix++)
    while (length % radix == 0) length /= radix;
  return length > 1;
}

__device__ Index startOf(const Pass &pass, Index line, Index Axis::*step) {
  Index start = 0;
#pragma unroll
  for (const Axis &axis : pass.across) start += line % axis.length * axis.*step, line /= axis.length;
  return start;
}

// The inverse is the conjugate of the transform of the conjugate.
template <class T> __device__ T read(const Pass &pass, Index line, Index place) {
  bool isMirrored = pass.kind == Kind::ToReal && 2 * place > pass.along.length;
  Index at = startOf(pass, line, &Axis::inputStep) + (isMirrored ? pass.along.length - place : place) * pass.along.inputStep;
  if (pass.kind == Kind::FromReal) return number<T>(static_cast<const Real<T> *>(pass.input)[at]);
  return conjugate(static_cast<const T *>(pass.input)[at], pass.isInverse != isMirrored);
}

template <class T> void run(cudaStream_t stream, const Pass &pass) {
  bool convolves = hasLargeFactor(pass.along.length);
  Index length = pass.along.length, padded = convolves ? std::bit_ceil(uint64_t(2 * length - 1)) : length;
  // The convolution's other factor is one more line.
  Index lines = pass.lines(), size = sizeOfAll(lines + convolves, padded);
  Scratch<T> room(stream, 2 * size);
  Buffers<T> buffers{stream, padded, lines + convolves, room.get(), room.get() + size};
  each(stream, size, [=] __device__(Index index) {
    Index line = index / padded, place = index % padded, distance = line < lines ? place : min(place, padded - place);
    T value{};
    if (distance < length) value = line < lines ? read<T>(pass, line, place) : number<T>(1);
    buffers.data[index] = convolves ? value * conjugate(chirp<T>(distance, length), line == lines) : value;
  });
  buffers.transform();
  if (convolves) {
    buffers.lines = lines;
    each(stream, lines * padded, [=, data = buffers.data] __device__(Index index) {
      data[index] = Real<T>(1) / padded * conjugate(data[index] * data[lines * padded + index % padded]);
    });
    buffers.transform();
  }
  Index kept = pass.kind == Kind::FromReal ? length / 2 + 1 : length;
  each(stream, lines * kept, [=] __device__(Index index) {
    Index line = index / kept, place = index % kept, at = startOf(pass, line, &Axis::outputStep) + place * pass.along.outputStep;
    T value = buffers.data[line * padded + place];
    if (convolves) value = conjugate(value) * chirp<T>(place, length);
    if (pass.kind == Kind::ToReal) static_cast<Real<T> *>(pass.output)[at] = value.x;
    else static_cast<T *>(pass.output)[at] = conjugate(value, pass.isInverse);
  });
}

} // namespace

void runInKernels(cudaStream_t stream, const Pass &pass) { pass.isDouble ? run<double2>(stream, pass) : run<float2>(stream, pass); }
