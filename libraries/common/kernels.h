// Launches. None touches the program's last error unless it fails.
#pragma once

#include "call.h"
#include "matrix.h"

#include <algorithm>

// The second and third dimensions of a grid hold no more.
constexpr Index maxGridHeight = 65535;

template <class... Parameters>
void launch(cudaStream_t stream, void (*kernel)(Parameters...), dim3 grid, dim3 block, std::type_identity_t<Parameters>... arguments) {
  void *pointers[] = {&arguments...};
  check(cudaLaunchKernel(reinterpret_cast<void *>(kernel), grid, block, pointers, 0, stream));
}

template <class Body> __global__ void eachElement(Index rows, Index columns, Index firstColumn, Index firstBatch, Body body) {
  Index row = Index(blockIdx.x) * blockDim.x + threadIdx.x;
  Index column = firstColumn + blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && column < columns) body(row, column, firstBatch + blockIdx.z);
}

// Runs `body(row, column, batch)` on the device.
template <class Body> void each(cudaStream_t stream, Index rows, Index columns, Index batches, Body body) {
  if (rows <= 0) return;
  // Only two shapes, since a driver may build a kernel again for each.
  unsigned width = rows > 128 || columns == 1 ? 256 : 32, height = 256 / width;
  for (Index batch = 0; batch < batches; batch += maxGridHeight)
    for (Index column = 0; column < columns; column += maxGridHeight * height) {
      dim3 grid(partsOf(rows, width), std::min(partsOf(columns - column, height), maxGridHeight), std::min(batches - batch, maxGridHeight));
      launch(stream, eachElement<Body>, grid, {width, height}, rows, columns, column, batch, body);
    }
}

// Runs `body(index)` on the device.
template <class Body> void each(cudaStream_t stream, Index count, Body body) {
  each(stream, count, 1, 1, [=] __device__(Index index, Index, Index) { body(index); });
}

// Calls `body` with a function that kernels apply to each of the matrices. If their columns are plain
// arrays of a real T, it tells the compiler so, which spares a CPU from gathering the elements.
template <class T> void withView(std::initializer_list<Matrix> matrices, auto body) {
  if constexpr (!isComplex<T>)
    if (std::ranges::all_of(matrices, [](const Matrix &it) { return it.rowStep == 1 && it.type == typeOf<T>; }))
      return body([] __device__(Matrix it) { return it.rowStep = 1, it.type = typeOf<T>, it; });
  body([] __device__(Matrix it) { return it; });
}
