// Cooperative groups, in a block whose rows are not whole warps.
#include "../../programs/device-results.h"
#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ int total(cg::thread_group group, int *room, int value) {
  room[group.thread_rank()] = value;
  group.sync();
  int sum = 0;
  for (unsigned i = 0; i < group.size(); i++) sum += room[i] * (i + 1);
  cg::sync(group);
  return sum;
}

#define PLACE(X, g) X((unsigned)g.thread_rank()) X((unsigned)g.size())
#define META(X, g) PLACE(X, g) X((unsigned)g.meta_group_rank()) X((unsigned)g.meta_group_size())
// Each exchange adds barriers, and with them much to the driver's build, so there are few.
#define EVERY_THREAD(X) \
  PLACE(X, block) PLACE(X, cg::this_grid()) X(block.thread_index().y + 9 * block.group_index().x) \
  META(X, warp) META(X, eighth) X(eighth.shfl_down(n, 3)) X(eighth.ballot(n & 1)) \
  X(cg::reduce(eighth, x, cg::plus<float>())) X(cg::exclusive_scan(eighth, n, cg::bit_xor<int>())) \
  PLACE(X, four) X(total(block, room, n)) X(total(four, room + rank / 4 * 4, n)) \
  X(copied[(rank + 50) % 128])
#define WIDE(X) PLACE(X, wide) X((unsigned)wide.meta_group_rank()) X(wide.shfl(n, 40))
#define SOME_THREADS(X) \
  META(X, active) X(active.ballot(n & 1)) X(cg::reduce(active, n, cg::greater<int>())) \
  PLACE(X, pairs) PLACE(X, sides) PLACE(X, alike)

const int threads = 256;
#define START \
  cg::thread_block block = cg::this_thread_block(); \
  int rank = block.thread_rank(), index = cg::this_grid().thread_rank(), n = inputs[index]; \
  Recorder record = {results + index, threads};

__global__ void every_thread(const int *inputs, Bits *results) {
  START
  float x = 1.0f / (n + 1);
  __shared__ int room[128], copied[128];
  cg::memcpy_async(block, copied, inputs + index - rank, sizeof(copied));
  cg::wait(block);
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  auto eighth = cg::tiled_partition<8>(warp);
  cg::thread_group four = cg::tiled_partition(block, 4);
  EVERY_THREAD(RECORD)
}

__global__ void wide_tiles(const int *inputs, Bits *results, int leavers) {
  START
  auto wide = cg::tiled_partition<64>(block);
  if (rank < leavers) return;
  WIDE(RECORD)
}

__global__ void some_threads(const int *inputs, Bits *results) {
  START
  if (rank % 8 % 3 == 1) return;
  cg::coalesced_group active = cg::coalesced_threads();
  auto pairs = cg::tiled_partition(active, 2);
  auto sides = cg::binary_partition(active, n > 40);
  auto alike = cg::labeled_partition(active, n % 4);
  SOME_THREADS(RECORD)
}

template <class Launch> void run(const std::vector<const char *> &names, Launch launch) {
  Bits *results = zeros<Bits>(names.size() * threads);
  launch(results);
  show_digests(names, results, threads);
}

// With an argument, one wide tile leaves the other to synchronise alone.
int main(int count, char **) {
  std::mt19937 random(5);
  std::vector<int> numbers(threads);
  for (int &n : numbers) n = random() % 100;
  int *inputs = upload(numbers), leavers = count > 1 ? 64 : 0;
  dim3 block(8, 4, 4);
  run({WIDE(NAME)}, [&](Bits *out) { wide_tiles<<<2, block>>>(inputs, out, leavers); });
  run({EVERY_THREAD(NAME)}, [&](Bits *out) { every_thread<<<2, block>>>(inputs, out); });
  run({SOME_THREADS(NAME)}, [&](Bits *out) { some_threads<<<2, block>>>(inputs, out); });
}
