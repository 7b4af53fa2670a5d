// Products of matrices, in tiles that a block shares.
#include "../common/kernels.h"
#include "blas.h"

namespace {

constexpr int side = 16, threads = side * side;

template <class T> struct alignas(4 * sizeof(T) < 16 ? 4 * sizeof(T) : 16) Four {
  T each[4];
};

// Fetches a block's slices of one operand, as `lines` by `depth`. Each thread takes four neighbours,
// while there are any.
template <class T, int tile, int slice, bool isWhole> class Fetcher {
public:
  __device__ Fetcher(Matrix matrix, Index lines) : isAlongDepth(matrix.rowStep != 1), lines(lines) {
    int first = 4 * threadIdx.x;
    line = isAlongDepth ? first / slice : first % tile;
    level = isAlongDepth ? first % slice : first / tile;
    source = matrix.from(line, level);
  }

  // `depth` is what remains of it.
  __device__ void fetch(Index depth) {
    if (!hasShare()) return;
    if constexpr (isWhole) {
      held = *reinterpret_cast<const Four<T> *>(static_cast<const T *>(source.data) + source.offset);
    } else {
#pragma unroll
      for (int i = 0; i < 4; i++) {
        int across = isAlongDepth ? 0 : i, down = isAlongDepth ? i : 0;
        held.each[i] = line + across < lines && level + down < depth ? source.get<T>(across, down) : T{};
      }
    }
    source.offset += slice * source.columnStep;
  }

  template <int pitch> __device__ void put(Four<T> (&shared)[slice][pitch]) const {
    if (!hasShare()) return;
    if (!isAlongDepth) return void(shared[level][line / 4] = held);
#pragma unroll
    for (int i = 0; i < 4; i++) shared[level + i][line / 4].each[line % 4] = held.each[i];
  }

private:
  __device__ static bool hasShare() { return tile * slice == 4 * threads || 4 * threadIdx.x < tile * slice; }

  bool isAlongDepth;
  int line, level;
  Index lines;
  Matrix source;
  Four<T> held;
};

// Each thread sums `groups` squared groups of 4 by 4. With `isWhole`, no tile is cut short, and
// A and B are aligned arrays of T.
template <class T, int groups, bool isWhole>
__global__ __launch_bounds__(threads, 2) void multiplyTiles(Product<T> product, Index firstBatch) {
  constexpr int tile = 4 * side * groups, slice = 4 * threads / tile / (sizeof(T) > 8 ? 2 : 1);
  // With these, a block needs under 18 KiB.
  constexpr int buffers = sizeof(T) > 4 ? 1 : 2;
  // The padding keeps a thread's four stores in different banks.
  constexpr int pitch = tile / 4 + 1;
  __shared__ Four<T> left[buffers][slice][pitch], right[buffers][slice][pitch];

  unsigned tilesDown = (product.m + tile - 1) / tile;
  Index top = Index(blockIdx.x % tilesDown) * tile, start = Index(blockIdx.x / tilesDown) * tile;
  Index batch = firstBatch + blockIdx.y, depth = isZero(product.alpha.get()) ? 0 : product.k;
  Fetcher<T, tile, slice, isWhole> a(product.a.member(batch).from(top, 0), product.m - top);
  Fetcher<T, tile, slice, isWhole> b(product.b.member(batch).from(0, start).transposed(), product.n - start);
  // A warp covers 8 by 4 groups, so that it reads few distinct words.
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int x = lane % 8 + warp % 2 * 8, y = lane / 8 + warp / 2 * 4;

  T sums[4 * groups][4 * groups] = {};
  if (depth > 0) a.fetch(depth), b.fetch(depth);
  for (int buffer = 0; depth > 0; buffer = (buffer + 1) % buffers) {
    a.put(left[buffer]), b.put(right[buffer]);
    __syncthreads();
    depth -= slice;
    if (depth > 0) a.fetch(depth), b.fetch(depth);
#pragma unroll isWhole ? slice : 1
    for (int level = 0; level < slice; level++) {
      Four<T> column[groups], row[groups];
#pragma unroll
      for (int group = 0; group < groups; group++) {
        column[group] = left[buffer][level][x + side * group];
        row[group] = right[buffer][level][y + side * group];
      }
#pragma unroll
      for (int j = 0; j < 4 * groups; j++)
#pragma unroll
        for (int i = 0; i < 4 * groups; i++) sums[j][i] = sums[j][i] + column[i / 4].each[i % 4] * row[j / 4].each[j % 4];
    }
    if (buffers == 1) __syncthreads();
  }

  T alpha = product.alpha.get(), beta = product.beta.get();
  Matrix c = product.c.member(batch);
  if constexpr (isWhole) c.type = typeOf<T>, c.rowStep = 1;
#pragma unroll
  for (int j = 0; j < 4 * groups; j++)
#pragma unroll
    for (int i = 0; i < 4 * groups; i++) {
      Index row = top + 4 * (x + i / 4 * side) + i % 4, column = start + 4 * (y + j / 4 * side) + j % 4;
      if (isWhole || (row < product.m && column < product.n)) c.update(row, column, alpha * sums[j][i], beta);
    }
}

template <class T, int groups, bool isWhole> void launchTiles(cudaStream_t stream, const Product<T> &product) {
  Index tile = 4 * side * groups, tiles = partsOf(product.m, tile) * partsOf(product.n, tile);
  for (Index batch = 0; batch < product.count; batch += maxGridHeight)
    launch(stream, multiplyTiles<T, groups, isWhole>, dim3(tiles, std::min(product.count - batch, maxGridHeight)), threads, product, batch);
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
    if ((m | n) % 128 == 0 && k % 8 == 0 && isAlignedFloats(a) && isAlignedFloats(b) && c.type == CUDA_R_32F && c.rowStep == 1)
      return launchTiles<T, 2, true>(stream, product);
  launchTiles<T, 1, false>(stream, product);
}

#define INSTANTIATE(T) template void multiply(cudaStream_t, Product<T>);
FOR_EACH_TYPE(INSTANTIATE)
INSTANTIATE(int)
