// A transform, as the program described it.
#pragma once

#include "pass.h"

#include <cufftXt.h>

#include <array>

struct Layout {
  // The last dimension comes first, and the batch last. Dimensions beyond the rank have one element.
  std::array<Index, 4> lengths, steps;
  Index elementSize;

  Index count() const { return lengths[0] * lengths[1] * lengths[2] * lengths[3]; }
  Index bytes() const {
    Index last = 0;
    for (int axis = 0; axis < 4; axis++) last += (lengths[axis] - 1) * steps[axis];
    return (last + 1) * elementSize;
  }
};

struct Callback {
  const void *kernel = nullptr;
  void *function, *info;
  int type;
};

struct Plan {
  cudaStream_t stream = nullptr;
  bool isMade = false;
  cufftType type;
  int rank;
  std::array<Index, 4> lengths;
  Layout input, output;
  // The program gave no layouts, so real rows are padded if the transform is in place.
  bool isBasic;
  Callback load, store;

  bool isDouble() const { return type >= CUFFT_Z2Z; }
  Kind kind() const { return type & 2 ? Kind::FromReal : type & 4 ? Kind::ToReal : Kind::Complex; }
};

Layout denseLayout(std::array<Index, 4> lengths, Index elementSize, Index rowLength);
void execute(const Plan &plan, void *input, void *output, bool isInverse);
