// Level 1: the routines that change vectors.
#pragma once

#include "reductions.h"

template <class T> void addMultiple(Call &call, Index n, Scalar<T> alpha, Matrix x, Matrix y) {
  add<T>(call.stream, {n, 1, 1, Scalar<T>::of(1), y, alpha, x, y});
}
template <class T> void axpy(Call &call, Index n, const T *alpha, const T *x, Index incx, T *y, Index incy) {
  if (n > 0) addMultiple(call, n, call.scalar<T>(alpha), vectorOf(x, n, incx), vectorOf(y, n, incy));
}
inline void AxpyEx(Call &call, Index n, const void *alpha, cudaDataType alphaType, const void *x, cudaDataType xType, Index incx, void *y,
                   cudaDataType yType, Index incy, cudaDataType execution) {
  supported(xType == yType && alphaType == execution);
  inExecutionType(xType, execution, [&]<class T>(T) {
    if (n > 0) addMultiple(call, n, call.scalar<T>(alpha, alphaType), Matrix::vector(x, xType, n, incx), Matrix::vector(y, yType, n, incy));
  });
}

template <class T> void copy(Call &call, Index n, const T *x, Index incx, T *y, Index incy) {
  assign<T>(call.stream, n, 1, 1, vectorOf(y, n, incy), vectorOf(x, n, incx));
}

// Unlike a sum, it keeps a NaN that is multiplied by zero.
template <class T> void scale(Call &call, Index n, Scalar<T> alpha, Matrix x) {
  withView<T>({x}, [&](auto view) {
    each(call.stream, x.rowStep > 0 ? n : 0, [=] __device__(Index i) {
      T factor = alpha.get(), value = view(x).template get<T>(i);
      view(x).set(i, 0, imaginary(factor) == 0 ? real(factor) * value : factor * value);
    });
  });
}
template <class T> void scal(Call &call, Index n, const auto *alpha, T *x, Index incx) {
  if (n > 0) scale(call, n, call.scalar<T>(alpha), vectorOf(x, n, incx));
}
inline void ScalEx(Call &call, Index n, const void *alpha, cudaDataType alphaType, void *x, cudaDataType xType, Index incx, cudaDataType execution) {
  supported(alphaType == execution);
  inExecutionType(xType, execution, [&]<class T>(T) {
    if (n > 0) scale(call, n, call.scalar<T>(alpha, alphaType), Matrix::vector(x, xType, n, incx));
  });
}

// Runs `body` on each pair of elements, which it may change.
template <class T> void eachPair(Call &call, Index n, T *x, Index incx, T *y, Index incy, auto body) {
  Index firstX = vectorOf(x, n, incx).offset, firstY = vectorOf(y, n, incy).offset;
  each(call.stream, n, [=] __device__(Index i) {
    T a = x[firstX + i * incx], b = y[firstY + i * incy];
    body(a, b);
    x[firstX + i * incx] = a, y[firstY + i * incy] = b;
  });
}

template <class T> void swap(Call &call, Index n, T *x, Index incx, T *y, Index incy) {
  eachPair(call, n, x, incx, y, incy, [] __device__(T & a, T & b) {
    T held = a;
    a = b, b = held;
  });
}

template <class T> void rotate(Call &call, Index n, T *x, Index incx, T *y, Index incy, Scalar<Real<T>> cosine, Scalar<T> sine) {
  eachPair(call, n, x, incx, y, incy, [=] __device__(T & a, T & b) {
    T first = cosine.get() * a + sine.get() * b;
    b = cosine.get() * b - conjugate(sine.get()) * a, a = first;
  });
}
template <class T> void rot(Call &call, Index n, T *x, Index incx, T *y, Index incy, const Real<T> *c, const auto *s) {
  if (n > 0) rotate(call, n, x, incx, y, incy, call.scalar<Real<T>>(c), call.scalar<T>(s));
}

// The parameters are a flag and a matrix by columns, of which the flag implies some elements.
template <class T> void rotm(Call &call, Index n, T *x, Index incx, T *y, Index incy, const T *parameters) {
  if (n <= 0) return;
  valid(parameters);
  Scalar<T> given[5];
  for (int i = 0; i < 5; i++) given[i] = call.scalar<T>(parameters + i);
  eachPair(call, n, x, incx, y, incy, [=] __device__(T & a, T & b) {
    T flag = given[0].get();
    if (flag == -2) return;
    T first = (flag == 0 ? 1 : given[1].get()) * a + (flag > 0 ? 1 : given[3].get()) * b;
    b = (flag > 0 ? -1 : given[2].get()) * a + (flag == 0 ? 1 : given[4].get()) * b, a = first;
  });
}

// For the routines whose every argument lies where the pointer mode says.
void runWhereArgumentsAre(Call &call, auto body) {
  if (call.hasDevicePointers()) each(call.stream, 1, body);
  else body(0);
}

template <class T> void rotg(Call &call, T *a, T *b, Real<T> *c, T *s) {
  valid(a && b && c && s);
  runWhereArgumentsAre(call, [=] __host__ __device__(Index) {
    Real<T> sizeA = modulus(*a), sizeB = modulus(*b), length = hypot(sizeA, sizeB);
    if constexpr (isComplex<T>) {
      T phase = sizeA == 0 ? number<T>(1) : 1 / sizeA * *a;
      *c = sizeA == 0 ? 0 : sizeA / length;
      *s = sizeA == 0 ? number<T>(1) : 1 / length * (phase * conjugate(*b));
      *a = sizeA == 0 ? *b : length * phase;
    } else {
      T r = copysign(length, sizeA > sizeB ? *a : *b);
      *c = length == 0 ? 1 : *a / r, *s = length == 0 ? 0 : *b / r;
      *b = length == 0 ? 0 : sizeA > sizeB ? *s : *c != 0 ? 1 / *c : 1;
      *a = r;
    }
  });
}

template <class T> void rotmg(Call &call, T *d1, T *d2, T *x1, const T *y1, T *parameters) {
  valid(d1 && d2 && x1 && y1 && parameters);
  runWhereArgumentsAre(call, [=] __host__ __device__(Index) {
    T p1 = *d1 * *x1, p2 = *d2 * *y1, q1 = p1 * *x1, q2 = p2 * *y1;
    if (*d1 >= 0 && p2 == 0) return void(parameters[0] = -2);
    T flag = -1, h11 = 0, h21 = 0, h12 = 0, h22 = 0, first = 0, second = 0, x = 0;
    if (*d1 >= 0 && fabs(q1) > fabs(q2)) {
      T u = 1 + q2 / q1;
      flag = 0, h11 = 1, h21 = -*y1 / *x1, h12 = p2 / p1, h22 = 1, first = *d1 / u, second = *d2 / u, x = *x1 * u;
    } else if (*d1 >= 0 && q2 >= 0) {
      T u = 1 + q1 / q2;
      flag = 1, h11 = p1 / p2, h21 = -1, h12 = 1, h22 = *x1 / *y1, first = *d2 / u, second = *d1 / u, x = *y1 * u;
    }
    // The weights are kept within 4096 squared of one.
    auto rescaling = [](T weight) -> T { return weight == 0 || isinf(weight) ? 1 : fabs(weight) <= T(0x1p-24) ? T(0x1p-12) : fabs(weight) >= T(0x1p24) ? 4096 : 1; };
    for (T by; (by = rescaling(first)) != 1;) flag = -1, first /= by * by, x *= by, h11 *= by, h12 *= by;
    for (T by; (by = rescaling(second)) != 1;) flag = -1, second /= by * by, h21 *= by, h22 *= by;
    *d1 = first, *d2 = second, *x1 = x, parameters[0] = flag;
    if (flag != 0) parameters[1] = h11, parameters[4] = h22;
    if (flag != 1) parameters[2] = h21, parameters[3] = h12;
  });
}
