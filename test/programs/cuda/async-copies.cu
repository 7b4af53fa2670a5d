// libcu++'s barrier and pipeline, and the pipeline's primitives.
// EXCLUDE: contract=chipstar
#include "show.h"
#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>

__global__ void sums(const int *in, int *out) {
  __shared__ alignas(16) int stages[2][64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cooperative_groups::this_thread_block();
  int own = threadIdx.x, other = 63 - own;
  if (own == 0) init(&barrier, block.size());
  block.sync();
  cuda::memcpy_async(block, stages[0], in, sizeof stages[0], barrier);
  barrier.arrive_and_wait();
  atomicAdd(out, stages[0][other] * own);
  barrier.wait(barrier.arrive());

  auto pipeline = cuda::make_pipeline(block, &state);
  for (int round = 0; round < 4; round++) {
    pipeline.producer_acquire();
    cuda::memcpy_async(block, stages[round % 2], in + 64 * round, cuda::aligned_size_t<16>(256), pipeline);
    pipeline.producer_commit();
    pipeline.consumer_wait();
    atomicAdd(out + 1, stages[round % 2][other] * own);
    pipeline.consumer_release();
  }
  block.sync();
  __pipeline_memcpy_async(&stages[1][own], in + 100 + own, 4, own % 2 * 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  block.sync();
  atomicAdd(out + 2, stages[1][other] * own);
}

__global__ void count(int *in) { in[threadIdx.x] = threadIdx.x; }

int main() {
  int *in = zeros<int>(256), *out = zeros<int>(3);
  count<<<1, 256>>>(in);
  sums<<<3, 64>>>(in, out);
  show("sums", out, 3);
}
