// Arithmetic that is the same for real and complex numbers, and elements whose type is a value.
#pragma once

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <library_types.h>

#include <cstdint>
#include <type_traits>

#define BOTH __host__ __device__ __forceinline__

using Index = int64_t;

template <class T> constexpr bool isComplex = std::is_same_v<T, float2> || std::is_same_v<T, double2>;
template <class T>
using Real = std::conditional_t<std::is_same_v<T, float2>, float, std::conditional_t<std::is_same_v<T, double2>, double, T>>;
template <class T>
concept Complex = isComplex<T>;

template <class T> constexpr cudaDataType typeOf = T::isNoElement;
template <> inline constexpr cudaDataType typeOf<float> = CUDA_R_32F;
template <> inline constexpr cudaDataType typeOf<double> = CUDA_R_64F;
template <> inline constexpr cudaDataType typeOf<float2> = CUDA_C_32F;
template <> inline constexpr cudaDataType typeOf<double2> = CUDA_C_64F;
template <> inline constexpr cudaDataType typeOf<__half> = CUDA_R_16F;
template <> inline constexpr cudaDataType typeOf<int> = CUDA_R_32I;

template <Complex T> BOTH T operator+(T a, T b) { return {a.x + b.x, a.y + b.y}; }
template <Complex T> BOTH T operator-(T a, T b) { return {a.x - b.x, a.y - b.y}; }
template <Complex T> BOTH T operator-(T a) { return {-a.x, -a.y}; }
template <Complex T> BOTH T operator*(T a, T b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
template <Complex T> BOTH T operator*(Real<T> a, T b) { return {a * b.x, a * b.y}; }
BOTH float2 operator/(float2 a, float2 b) { return cuCdivf(a, b); }
BOTH double2 operator/(double2 a, double2 b) { return cuCdiv(a, b); }

template <class T> BOTH T number(Real<T> real) {
  if constexpr (isComplex<T>) return {real, 0};
  else return real;
}
template <class T> BOTH Real<T> real(T a) {
  if constexpr (isComplex<T>) return a.x;
  else return a;
}
template <class T> BOTH Real<T> imaginary(T a) {
  if constexpr (isComplex<T>) return a.y;
  else return 0;
}
template <class T> BOTH T conjugate(T a, bool isWanted = true) {
  if constexpr (isComplex<T>) return {a.x, isWanted ? -a.y : a.y};
  else return a;
}
template <class T> BOTH bool isZero(T a) { return real(a) == 0 && imaginary(a) == 0; }
template <class T> BOTH Real<T> modulus(T a) {
  if constexpr (isComplex<T>) return hypot(a.x, a.y);
  else return fabs(a);
}
// What BLAS takes for the size of a complex number.
template <class T> BOTH Real<T> magnitude(T a) { return fabs(real(a)) + fabs(imaginary(a)); }

// Zero for a type that no library takes.
BOTH int sizeOf(cudaDataType type) {
  switch (type) {
  case CUDA_R_8I: case CUDA_R_8F_E4M3: case CUDA_R_8F_E5M2: return 1;
  case CUDA_R_16F: case CUDA_R_16BF: return 2;
  case CUDA_R_32F: case CUDA_R_32I: return 4;
  case CUDA_R_64F: case CUDA_C_32F: return 8;
  case CUDA_C_64F: return 16;
  default: return 0;
  }
}

// Calls `body` with a number of that type, and says whether it is one of BLAS's four.
bool inBasicType(cudaDataType type, auto body) {
  switch (type) {
  case CUDA_R_32F: return body(float{}), true;
  case CUDA_R_64F: return body(double{}), true;
  case CUDA_C_32F: return body(float2{}), true;
  case CUDA_C_64F: return body(double2{}), true;
  default: return false;
  }
}

inline bool isShortFloat(cudaDataType type) { return type == CUDA_R_16F || type == CUDA_R_16BF; }

// `type` is T's own, or a narrower one with which libraries compute in T.
template <class T> BOTH T load(const void *array, cudaDataType type, Index index = 0) {
  if constexpr (std::is_same_v<T, float>) {
    if (type == CUDA_R_16F) return static_cast<const __half *>(array)[index];
    if (type == CUDA_R_16BF) return static_cast<const __nv_bfloat16 *>(array)[index];
  }
  if constexpr (std::is_same_v<T, float> || std::is_same_v<T, int>)
    if (type == CUDA_R_8I) return static_cast<const int8_t *>(array)[index];
  return static_cast<const T *>(array)[index];
}

template <class T> BOTH void store(void *array, cudaDataType type, Index index, T value) {
  if constexpr (std::is_same_v<T, float>) {
    if (type == CUDA_R_16F) return void(static_cast<__half *>(array)[index] = value);
    if (type == CUDA_R_16BF) return void(static_cast<__nv_bfloat16 *>(array)[index] = value);
  }
  static_cast<T *>(array)[index] = value;
}

// A factor that the host has read, or that is to be read on the device when its turn comes.
template <class T> struct Scalar {
  T value;
  const void *onDevice = nullptr;
  cudaDataType type = typeOf<T>;
  bool isConjugated = false;

  static Scalar of(Real<T> real) { return {number<T>(real)}; }
  static Scalar at(const void *place, cudaDataType type, bool isOnDevice) {
    Scalar scalar{{}, place, type};
    return isOnDevice ? scalar : Scalar{scalar.get()};
  }
  BOTH T get() const {
    if (!onDevice) return conjugate(value, isConjugated);
    if (isComplex<T> && type != typeOf<T>) return number<T>(*static_cast<const Real<T> *>(onDevice));
    return conjugate(load<T>(onDevice, type), isConjugated);
  }
  Scalar conjugated() const { return {value, onDevice, type, !isConjugated}; }
  bool isKnownToBe(Real<T> wanted) const { return !onDevice && real(value) == wanted && imaginary(value) == 0; }
};
