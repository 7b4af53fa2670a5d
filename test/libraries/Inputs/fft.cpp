// Transforms against the sums that define them, in seeded layouts.
#include "checks.h"

#include <cufftXt.h>

cudaStream_t stream;

// Quadratic in each prime factor only, so that long lines can be checked too.
std::vector<Number> transformed(const std::vector<Number> &line, int sign) {
  size_t n = line.size(), radix = 2;
  if (n == 1) return line;
  while (n % radix) radix++;
  std::vector<Number> result(n), part(n / radix);
  for (size_t first = 0; first < radix; first++) {
    for (size_t i = 0; i < part.size(); i++) part[i] = line[first + i * radix];
    std::vector<Number> spectrum = transformed(part, sign);
    for (size_t k = 0; k < n; k++) result[k] += spectrum[k % part.size()] * std::polar(1.0, sign * 2 * M_PI * (first * k % n) / n);
  }
  return result;
}

std::vector<Number> transformed(std::vector<Number> values, const std::vector<int> &lengths, int sign) {
  size_t step = 1;
  for (size_t axis = lengths.size(); axis-- > 0; step *= lengths[axis]) {
    std::vector<Number> line(lengths[axis]);
    for (size_t start = 0; start < values.size(); start++) {
      if (start / step % line.size()) continue;
      for (size_t i = 0; i < line.size(); i++) line[i] = values[start + i * step];
      line = transformed(line, sign);
      for (size_t i = 0; i < line.size(); i++) values[start + i * step] = line[i];
    }
  }
  return values;
}

enum Spacing { Basic, InPlace, Padded, Interleaved };

// One side of a transform, of which a row stores `kept` elements and has room for `room`.
struct Side {
  std::vector<int> lengths, embedding;
  int kept, stride = 1, distance = 1, size;

  Side(std::vector<int> lengths, int kept, int room, int batch, Spacing spacing) : lengths(lengths), embedding(lengths), kept(kept) {
    embedding.back() = room;
    for (int &length : embedding) distance *= length += spacing == Padded ? below(3) : 0;
    if (spacing == Padded) stride += below(3), distance = distance * stride + 2 * below(3);
    size = distance * batch;
    if (spacing == Interleaved) stride = batch, distance = 1;
  }
  // Or -1 if it is not stored.
  int place(int index, int batch) const {
    if (index % lengths.back() >= kept) return -1;
    int offset = 0;
    for (int axis = lengths.size() - 1, step = stride; axis >= 0; index /= lengths[axis], step *= embedding[axis--]) offset += index % lengths[axis] * step;
    return offset + batch * distance;
  }
};

template <class In, class Out> void transform(std::vector<int> lengths, int batch, Spacing spacing) {
  constexpr bool isReal = !isComplex<In> || !isComplex<Out>;
  int n = lengths.back(), half = isReal ? n / 2 + 1 : n, count = 1, sign = !isComplex<In> ? -1 : !isComplex<Out> ? 1 : below(2) * 2 - 1;
  for (int length : lengths) count *= length;
  setContext(sizeof(In), sizeof(Out), lengths.size(), lengths[0], n, batch, spacing, sign);
  auto side = [&](bool isPairs) { return Side(lengths, isPairs ? half : n, isPairs ? half : spacing == InPlace ? 2 * half : n, batch, spacing); };
  Side from = side(isComplex<In>), to = side(isComplex<Out>);
  Array<In> input(from.size);
  Array<Out> output(to.size);
  std::vector<std::pair<int, Number>> results;
  for (int member = 0; member < batch; member++) {
    std::vector<Number> given(count);
    for (Number &value : given) value = widen(any<std::conditional_t<isReal, Real<In>, In>>());
    if (!isComplex<Out>) given = transformed(given, lengths, -1);
    std::vector<Number> wanted = transformed(given, lengths, sign);
    for (int i = 0; i < count; i++) {
      if (from.place(i, member) >= 0) input[from.place(i, member)] = given[i];
      if (to.place(i, member) >= 0) results.push_back({to.place(i, member), isComplex<Out> ? wanted[i] : wanted[i].real()});
    }
  }
  input.upload();
  if (spacing == InPlace) cudaMemcpy(output, input, from.size * sizeof(In), cudaMemcpyDeviceToDevice);

  cufftHandle plan;
  auto type = cufftType((!isComplex<In> ? CUFFT_R2C : !isComplex<Out> ? CUFFT_C2R : CUFFT_C2C) + (sizeof(Real<In>) == 8 ? 0x40 : 0));
  bool isEmbedded = spacing >= Padded;
  OK(cufftPlanMany(&plan, lengths.size(), lengths.data(), isEmbedded ? from.embedding.data() : nullptr, from.stride, from.distance,
                   isEmbedded ? to.embedding.data() : nullptr, to.stride, to.distance, type, batch));
  OK(cufftSetStream(plan, stream));
  throughGraph(stream, output, [&] { OK(cufftXtExec(plan, spacing == InPlace ? (void *)output.data : input.data, output, sign)); });
  // The padding of real rows may hold anything afterwards.
  if (spacing == InPlace) output.expected = output.download();
  for (auto [place, value] : results) output[place] = value;
  output.check("transform", 0.2);
  OK(cufftDestroy(plan));
}

template <class T> void transforms() {
  auto everyKind = [](std::vector<int> lengths, int batch, Spacing spacing) {
    transform<T, T>(lengths, batch, spacing), transform<Real<T>, T>(lengths, batch, spacing), transform<T, Real<T>>(lengths, batch, spacing);
  };
  for (std::vector<int> lengths : {std::vector{2}, {3}, {64}, {60}, {77}, {134}, {1009}, {12, 10}, {67, 5}, {32, 48}, {4, 6, 5}, {3, 8, 16}})
    for (Spacing spacing : {Basic, InPlace, Padded, Interleaved}) everyKind(lengths, 1 + below(3) + (spacing == Interleaved), spacing);
  everyKind({1}, 2, Basic), everyKind({16}, 700, Interleaved), transform<T, T>({3 << 16}, 1, InPlace);
}

int main(int count, char **arguments) {
  cudaStreamCreate(&stream);
  if (wants(count, arguments, 'C')) transforms<float2>();
  if (wants(count, arguments, 'Z')) transforms<double2>();

  cufftHandle plan;
  Array<float2> data(8);
  int lengths[] = {2, 2, 2, 2};
  SHOW("no length", cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
  SHOW("no batch", cufftPlan1d(&plan, 8, CUFFT_C2C, 0));
  SHOW("unknown type", cufftPlan1d(&plan, 8, cufftType(1), 1));
  SHOW("four dimensions", cufftPlanMany(&plan, 4, lengths, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
  cufftCreate(&plan), SHOW("not yet made", cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  cufftPlan1d(&plan, 8, CUFFT_C2C, 1);
  SHOW("no direction", cufftExecC2C(plan, data, data, 0));
#ifndef NVIDIA // Its library lets these pass.
  OK(cufftExecC2C(plan, nullptr, data, CUFFT_FORWARD) - CUFFT_INVALID_VALUE), OK(cufftExecR2C(plan, &data.data->x, data) - CUFFT_INVALID_VALUE);
#endif
  cufftDestroy(plan), SHOW("destroyed", cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  SHOW("failures", failures);
}
