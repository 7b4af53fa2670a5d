// Brings indices to the host and back, for the steps that must wait for the device anyway.
#include "sparse.h"

#include <numeric>

std::vector<Index> download(cudaStream_t stream, Indices indices, Index count) {
  valid(indices.data || !count);
  std::vector<Index> values = indices.isLong ? download<Index>(stream, indices.data, count) : std::vector<Index>(count);
  if (!indices.isLong) std::ranges::copy(download<int>(stream, indices.data, count), values.begin());
  for (Index &value : values) value -= indices.base;
  return values;
}

void upload(cudaStream_t stream, Indices to, const std::vector<Index> &indices) {
  valid(to.data || indices.empty());
  std::vector<Index> room(indices.size());
  for (size_t i = 0; i < indices.size(); i++) {
    require(to.isLong || indices[i] < INT32_MAX, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
    Indices{room.data(), to.isLong, to.base}.set(i, indices[i]);
  }
  copyAndWait(stream, to.data, room.data(), indices.size() * (to.isLong ? 8 : 4));
}

Pattern::Pattern(cudaStream_t stream, const Sparse &matrix) : offsets(matrix.rows + 2), columns(matrix.nnz), elements(matrix.nnz) {
  std::vector<Index> lines = download(stream, matrix.lines, matrix.isCompressed && matrix.nnz ? matrix.lineCount() + 1 : matrix.nnz);
  std::vector<Index> places = download(stream, matrix.places, matrix.nnz);
  if (matrix.isCompressed && matrix.nnz) {
    valid(lines.front() == 0 && lines.back() == matrix.nnz && std::ranges::is_sorted(lines));
    std::vector<Index> starts = std::exchange(lines, {});
    for (Index line = 0; line < matrix.lineCount(); line++) lines.resize(starts[line + 1], line);
  }
  if (matrix.isByColumns) std::swap(lines, places);
  for (Index i = 0; i < matrix.nnz; i++) {
    valid(lines[i] >= 0 && lines[i] < matrix.rows && places[i] >= 0 && places[i] < matrix.columns);
    offsets[lines[i] + 2]++;
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  for (Index i = 0; i < matrix.nnz; i++) {
    Index place = offsets[lines[i] + 1]++;
    columns[place] = places[i], elements[place] = i;
  }
  offsets.pop_back();
}
