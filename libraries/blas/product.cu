// Products of matrices, in tiles that a block shares.
#include "../common/kernels.h"
#include "blas.h"

namespace {

constexpr int side = 16, threads = side * side;

template <class T> struct alignas(4 * sizeof(T) < 16 ? 4 * sizeof(T) : 16) Four {
  T each[4];
};

// Fetches a block's slices of one operand, as `lines` by `depth`. The threads take four neighbours each,
// in as many rounds as that needs.
template <class T, int tile, int slice, bool isWhole> class Fetcher {
public:
  __device__ Fetcher(Matrix matrix, Index lines) : isAlongDepth(matrix.rowStep != 1), lines(lines) {
    int first = 4 * threadIdx.x;
    line = isAlongDepth ? first / slice : first % tile;
    level = isAlongDepth ? first % slice : first / tile;
    source = matrix.from(line, level);
    next = static_cast<const T *>(source.data) + source.offset;
  }

  // `depth` is what remains of it.
  __device__ void fetch(Index depth) {
    if (!hasShare()) return;
#pragma unroll
    for (int round = 0; round < rounds; round++) {
      int across = round * linesInRound(), down = round * levelsInRound();
      if constexpr (isWhole) {
        held[round] = *reinterpret_cast<const Four<T> *>(next + across * source.rowStep + down * source.columnStep);
      } else {
#pragma unroll
        for (int i = 0; i < 4; i++, across += !isAlongDepth, down += isAlongDepth)
          held[round].each[i] = line + across < lines && level + down < depth ? source.get<T>(across, down) : T{};
      }
    }
    source.offset += slice * source.columnStep, next += slice * source.columnStep;
  }

  template <int pitch> __device__ void put(Four<T> (&shared)[slice][pitch]) const {
    if (!hasShare()) return;
#pragma unroll
    for (int round = 0; round < rounds; round++) {
      if (!isAlongDepth) shared[level + round * levelsInRound()][line / 4] = held[round];
#pragma unroll
      for (int i = 0; i < 4 && isAlongDepth; i++) shared[level + i][(line + round * linesInRound()) / 4].each[line % 4] = held[round].each[i];
    }
  }

private:
  static constexpr int rounds = partsOf(tile * slice, 4 * threads);
  __device__ static bool hasShare() { return tile * slice >= 4 * threads || 4 * threadIdx.x < tile * slice; }
  __device__ int linesInRound() const { return isAlongDepth ? 4 * threads / slice : 0; }
  __device__ int levelsInRound() const { return isAlongDepth ? 0 : 4 * threads / tile; }

  bool isAlongDepth;
  int line, level;
  Index lines;
  Matrix source;
  const T *next;
  Four<T> held[rounds];
};

// Each thread sums `down` by `across` groups of 4 by 4. With `isWhole`, no tile is cut short, and the
// matrices are aligned arrays of T.
template <class T, int down, int across, bool isWhole> __global__ void multiplyTiles(Product<T> product, Index firstBatch) {
  constexpr int height = 4 * side * down, width = 4 * side * across;
  // With these, a block needs under 28 KiB.
  constexpr int slice = isWhole || sizeof(T) > 8 ? 8 : 16, buffers = sizeof(T) > 4 ? 1 : 2;
  // The padding keeps a thread's four stores in different banks.
  __shared__ Four<T> left[buffers][slice][height / 4 + 1], right[buffers][slice][width / 4 + 1];
  if constexpr (isWhole) product.a.isList = product.b.isList = product.c.isList = false;

  unsigned tilesDown = (product.m + height - 1) / height;
  Index top = Index(blockIdx.x % tilesDown) * height, start = Index(blockIdx.x / tilesDown) * width, batch = firstBatch + blockIdx.y;
  std::conditional_t<isWhole, int, Index> depth = isZero(product.alpha.get()) ? 0 : product.k;
  Fetcher<T, height, slice, isWhole> a(product.a.member(batch).from(top, 0), product.m - top);
  Fetcher<T, width, slice, isWhole> b(product.b.member(batch).from(0, start).transposed(), product.n - start);
  // A warp covers 8 by 4 groups, so that it reads few distinct words.
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int x = lane % 8 + warp % 2 * 8, y = lane / 8 + warp / 2 * 4;

  Four<T> sums[4 * across][down] = {};
  if (depth > 0) a.fetch(depth), b.fetch(depth);
  for (int buffer = 0; depth > 0; buffer = buffers - 1 - buffer) {
    a.put(left[buffer]), b.put(right[buffer]);
    __syncthreads();
    depth -= slice;
    if (depth > 0) a.fetch(depth), b.fetch(depth);
#pragma unroll isWhole ? slice : 1
    for (int level = 0; level < slice; level++) {
      Four<T> column[down], row[across];
#pragma unroll
      for (int group = 0; group < down; group++) column[group] = left[buffer][level][x + side * group];
#pragma unroll
      for (int group = 0; group < across; group++) row[group] = right[buffer][level][y + side * group];
#pragma unroll
      for (int j = 0; j < 4 * across; j++)
#pragma unroll
        for (int i = 0; i < 4 * down; i++) {
          T &sum = sums[j][i / 4].each[i % 4];
          sum = sum + column[i / 4].each[i % 4] * row[j / 4].each[j % 4];
        }
    }
    if (buffers == 1) __syncthreads();
  }

  T alpha = product.alpha.get(), beta = product.beta.get();
  Matrix c = product.c.member(batch);
#pragma unroll
  for (int j = 0; j < 4 * across; j++)
#pragma unroll
    for (int group = 0; group < down; group++) {
      Index row = top + 4 * (x + group * side), column = start + 4 * (y + j / 4 * side) + j % 4;
      Four<T> *place = reinterpret_cast<Four<T> *>(static_cast<T *>(c.data) + c.at(row, column)), values{};
      if (isWhole && !isZero(beta)) values = *place;
#pragma unroll
      for (int i = 0; i < 4; i++) {
        if (isWhole) values.each[i] = alpha * sums[j][group].each[i] + beta * values.each[i];
        else if (row + i < product.m && column < product.n) c.update(row + i, column, alpha * sums[j][group].each[i], beta);
      }
      if (isWhole) *place = values;
    }
}

template <class T, int down, int across, bool isWhole> void launchTiles(cudaStream_t stream, const Product<T> &product) {
  Index tiles = partsOf(product.m, 4 * side * down) * partsOf(product.n, 4 * side * across);
  for (Index batch = 0; batch < product.count; batch += maxGridHeight)
    launch(stream, multiplyTiles<T, down, across, isWhole>, dim3(tiles, std::min(product.count - batch, maxGridHeight)), threads, product, batch);
}

bool isAlignedFloats(const Matrix &matrix) {
  Index leading = matrix.rowStep == 1 ? matrix.columnStep : matrix.rowStep;
  return matrix.type == CUDA_R_32F && !matrix.isList && (matrix.rowStep == 1 || matrix.columnStep == 1) &&
         (leading | matrix.offset | matrix.batchStep) % 4 == 0 && reinterpret_cast<uintptr_t>(matrix.data) % 16 == 0;
}

} // namespace

template <class T> void multiply(cudaStream_t stream, Product<T> product) {
  auto &[m, n, k, count, alpha, beta, a, b, c] = product;
  if (k == 0) alpha = {};
  if (!m || !n || !count || (alpha.isKnownToBe(0) && beta.isKnownToBe(1))) return;
  if (c.rowStep != 1 && n > 1) product = {n, m, k, count, alpha, beta, b.transposed(), a.transposed(), c.transposed()};
  if (hipspvHostCores()) return multiplyOnCores(stream, product);
  if constexpr (!std::is_integral_v<T>)
    if (n == 1 && a.type == typeOf<T>) return multiply(stream, VectorProduct<T>{m, k, count, alpha, beta, {a}, b, c});
  if constexpr (std::is_same_v<T, float>)
    if ((m | n) % 128 == 0 && k % 8 == 0 && k <= INT32_MAX && isAlignedFloats(a) && isAlignedFloats(b) && isAlignedFloats(c) && c.rowStep == 1) {
      // Wider tiles are faster once there are enough of them to fill a GPU.
      bool isLarge = n % 256 == 0 && m * n * count >= 1 << 22;
      return isLarge ? launchTiles<T, 2, 4, true>(stream, product) : launchTiles<T, 2, 2, true>(stream, product);
    }
  launchTiles<T, 1, 1, false>(stream, product);
}

#define INSTANTIATE(T) template void multiply(cudaStream_t, Product<T>);
FOR_EACH_TYPE(INSTANTIATE)
INSTANTIATE(int)
