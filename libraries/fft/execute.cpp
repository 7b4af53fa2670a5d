// Divides a transform into passes, and runs them on the cores or in kernels.
#include "plan.h"

#include <cmath>

namespace {

// Lines are shared out in groups of at least so many elements.
constexpr Index leastShare = 1 << 13;
// A line this long is split into rows and columns, which the cores can share and the caches hold.
constexpr Index longLine = 1 << 17;

struct Lines {
  Pass pass;
  Index share;
  void run(Index group) const { hipspv_transform_lines(&pass, group * share, std::min(share, pass.lines() - group * share)); }
};

void runOnCores(cudaStream_t stream, const Pass &pass) {
  // Lines that lie side by side are read sixteen at a time.
  bool isStrided = pass.along.inputStep != 1 || pass.along.outputStep != 1;
  Index least = partsOf(leastShare, pass.along.length), share = isStrided && pass.lines() >= 32 ? partsOf(least, 16) * 16 : least;
  runOnCores(stream, "cufft pass", partsOf(pass.lines(), share), Lines{pass, share});
}

void run(cudaStream_t stream, const Pass &pass) {
  if (!hipspvHostCores()) return runInKernels(stream, pass);
  auto [length, inputStep, outputStep] = pass.along;
  if (length < longLine || pass.kind != Kind::Complex || pass.lines() > 1) return runOnCores(stream, pass);
  Index rows = std::sqrt(length);
  while (length % rows) rows--;
  if (rows < 32) return runOnCores(stream, pass);
  Index columns = length / rows;
  Scratch<char> room(stream, length * (pass.isDouble ? 16 : 8));
  Pass first = pass, second = pass;
  first.along = {rows, columns * inputStep, 1}, first.across[0] = {columns, inputStep, rows}, first.wholeLength = length;
  second.along = {columns, rows, rows * outputStep}, second.across[0] = {rows, 1, outputStep};
  second.input = first.output = room.get();
  runOnCores(stream, first), runOnCores(stream, second);
}

struct Array {
  void *data;
  Layout layout;
};

void transformAxis(const Plan &plan, int axis, Kind kind, bool isInverse, const Array &from, const Array &to) {
  Pass pass{from.data, to.data, {plan.lengths[axis], from.layout.steps[axis], to.layout.steps[axis]}, {}, kind, plan.isDouble(), isInverse};
  for (int other = 0, count = 0; other < 4; other++)
    if (other != axis) pass.across[count++] = {to.layout.lengths[other], from.layout.steps[other], to.layout.steps[other]};
  std::ranges::sort(pass.across, {}, [](const Axis &it) { return it.length == 1 ? INT64_MAX : std::min(it.inputStep, it.outputStep); });
  run(plan.stream, pass);
}

// Whether each line's results lie only on its own input.
bool keepsLinesApart(const Layout &input, const Layout &output) {
  for (int axis = 1; axis < 4; axis++)
    if (input.lengths[axis] > 1 && input.steps[axis] * input.elementSize != output.steps[axis] * output.elementSize) return false;
  return input.steps[0] == output.steps[0] && (input.steps[0] == 1 || input.elementSize == output.elementSize);
}

void transform(const Plan &plan, Array input, const Array &output, bool isInverse) {
  if (plan.kind() == Kind::ToReal && plan.rank > 1) {
    Layout dense = denseLayout(input.layout.lengths, input.layout.elementSize, input.layout.lengths[0]);
    Scratch<char> room(plan.stream, dense.bytes());
    for (int axis = plan.rank - 1; axis > 0; axis--, input = {room.get(), dense}) transformAxis(plan, axis, Kind::Complex, true, input, {room.get(), dense});
    return transformAxis(plan, 0, Kind::ToReal, true, input, output);
  }
  bool overlaps = input.data == output.data && !keepsLinesApart(input.layout, output.layout);
  Scratch<char> copy(plan.stream, overlaps ? input.layout.bytes() : 0);
  if (overlaps) copyOnDevice(plan.stream, input.data = copy.get(), output.data, input.layout.bytes());
  transformAxis(plan, 0, plan.kind(), isInverse, input, output);
  for (int axis = 1; axis < plan.rank; axis++) transformAxis(plan, axis, Kind::Complex, isInverse, output, output);
}

void callBack(cudaStream_t stream, const Callback &callback, void *theirs, const Array &ours) {
  if (!callback.kernel) return;
  __hipspv_fft_callback call{callback.function, callback.info, theirs, ours.data, callback.type, ours.layout.count(), {}, {}};
  std::ranges::copy(ours.layout.lengths, call.lengths), std::ranges::copy(ours.layout.steps, call.steps);
  void *argument = &call;
  check(cudaLaunchKernel(callback.kernel, partsOf(call.count, 256), 256, &argument, 0, stream));
}

} // namespace

Layout denseLayout(std::array<Index, 4> lengths, Index elementSize, Index rowLength) {
  Layout layout{lengths, {1, rowLength}, elementSize};
  for (int axis = 2; axis < 4; axis++) layout.steps[axis] = sizeOfAll(layout.steps[axis - 1], lengths[axis - 1]);
  return layout;
}

void execute(const Plan &plan, void *input, void *output, bool isInverse) {
  Array from{input, plan.input}, to{output, plan.output};
  if (input == output && plan.isBasic && plan.kind() != Kind::Complex) {
    Layout &real = plan.kind() == Kind::FromReal ? from.layout : to.layout;
    real = denseLayout(real.lengths, real.elementSize, 2 * (real.lengths[0] / 2 + 1));
  }
  Scratch<char> loaded(plan.stream, plan.load.kernel ? from.layout.bytes() : 0), unstored(plan.stream, plan.store.kernel ? to.layout.bytes() : 0);
  if (plan.load.kernel) from.data = loaded.get();
  if (plan.store.kernel) to.data = unstored.get();
  callBack(plan.stream, plan.load, input, from);
  transform(plan, from, to, isInverse);
  callBack(plan.stream, plan.store, output, to);
}
