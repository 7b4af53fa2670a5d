// Transforms along one axis. `cores/src/lib.rs` has the same records.
#pragma once

#include "../common/call.h"
#include "../common/numbers.h"

// Steps count elements of the side's own type.
struct Axis {
  Index length, inputStep, outputStep;
};

enum class Kind : uint8_t { Complex, FromReal, ToReal };

struct Pass {
  const void *input;
  void *output;
  // Its length is that of the transform, of which a real one stores just over half.
  Axis along;
  // The lines, with the axis of the nearest neighbours first.
  Axis across[3];
  Kind kind;
  bool isDouble, isInverse;
  // If not zero, the first axis across makes one transform with this one, of this length. Each result is
  // then multiplied by the root of unity that lets a pass along that axis complete it.
  Index wholeLength = 0;

  Index lines() const { return across[0].length * across[1].length * across[2].length; }
};

void runInKernels(cudaStream_t stream, const Pass &pass);
extern "C" void hipspv_transform_lines(const Pass *pass, Index first, Index count);
