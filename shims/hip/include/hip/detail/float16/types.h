// Part of family.h: the types.

struct __HIPSPV_RAW {
  unsigned short x;
};

struct __align__(4) __HIPSPV_RAW_TWO {
  unsigned short x, y;
};

#define __HIPSPV_INTEGER(T)                                                                        \
  __HIPSPV_METHOD __HIPSPV_ONE(T x) : __HIPSPV_ONE(__hipspv::odd_float(x)) {}                      \
  __HIPSPV_METHOD operator T() const {                                                             \
    return __hipspv::to_integer<T>(*this, __hipspv::towards_zero);                                 \
  }

struct __HIPSPV_ONE {
  typedef __HIPSPV_FORMAT __format;
  unsigned short __x;

  __HIPSPV_ONE() = default;
  __HIPSPV_METHOD constexpr __HIPSPV_ONE(const __HIPSPV_RAW &raw) : __x(raw.x) {}
  __HIPSPV_METHOD __HIPSPV_ONE(float x) : __x(__format::code_of(x)) {}
  __HIPSPV_METHOD __HIPSPV_ONE(double x) : __x(__format::round(x, __hipspv::to_nearest)) {}
  template <class Other, class = typename Other::__format>
  __HIPSPV_METHOD explicit __HIPSPV_ONE(Other x) : __HIPSPV_ONE(static_cast<float>(x)) {}

  __HIPSPV_METHOD volatile __HIPSPV_ONE &operator=(const volatile __HIPSPV_RAW &raw) volatile {
    __x = raw.x;
    return *this;
  }
  __HIPSPV_METHOD __HIPSPV_ONE &operator=(const __HIPSPV_RAW &raw) {
    __x = raw.x;
    return *this;
  }

  __HIPSPV_METHOD operator __HIPSPV_RAW() const { return {__x}; }
  __HIPSPV_METHOD operator __HIPSPV_RAW() const volatile { return {__x}; }
  __HIPSPV_METHOD operator float() const { return static_cast<float>(__value()); }
  __HIPSPV_METHOD constexpr operator bool() const { return (__x & 0x7fff) != 0; }
  __HIPSPV_INTEGER(char)
  __HIPSPV_INTEGER(signed char)
  __HIPSPV_INTEGER(unsigned char)
  __HIPSPV_INTEGER(short)
  __HIPSPV_INTEGER(unsigned short)
  __HIPSPV_INTEGER(int)
  __HIPSPV_INTEGER(unsigned)
  __HIPSPV_INTEGER(long)
  __HIPSPV_INTEGER(unsigned long)
  __HIPSPV_INTEGER(long long)
  __HIPSPV_INTEGER(unsigned long long)

  __HIPSPV_METHOD __format::number __value() const { return __format::value(__x); }
  static __HIPSPV_METHOD __HIPSPV_ONE __of(__format::number x) {
    return __HIPSPV_RAW{__format::code_of(x)};
  }
};
#undef __HIPSPV_INTEGER

struct __align__(4) __HIPSPV_TWO {
  __HIPSPV_ONE x, y;

  __HIPSPV_TWO() = default;
  __HIPSPV_METHOD constexpr __HIPSPV_TWO(const __HIPSPV_ONE &low, const __HIPSPV_ONE &high)
      : x(low), y(high) {}
  __HIPSPV_METHOD constexpr explicit __HIPSPV_TWO(const __HIPSPV_ONE &both) : x(both), y(both) {}
  __HIPSPV_METHOD constexpr __HIPSPV_TWO(const __HIPSPV_RAW_TWO &raw)
      : x(__HIPSPV_RAW{raw.x}), y(__HIPSPV_RAW{raw.y}) {}
  __HIPSPV_METHOD operator __HIPSPV_RAW_TWO() const { return {x.__x, y.__x}; }
#ifndef __HIPSPV_CUDA
  __HIPSPV_METHOD operator float2() const { return {x, y}; }
#endif
};
