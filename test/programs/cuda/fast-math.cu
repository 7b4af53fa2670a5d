// --use_fast_math flushes a float's denormals, and no double's. Each thread has its own default stream.
// EXCLUDE: contract=chipstar
// FLAGS: --use_fast_math --default-stream per-thread
#include "show.h"

__global__ void tiny(float *out, float small, float half, double wide) {
  out[0] = small * half * 0x1p100f, out[1] = small * (1 / half) * 0x1p100f, out[2] = wide * half * 0x1p1000 * 0x1p20;
  out[3] = small * half > 0, out[4] = fabsf(sinf(half) - 0.4794255f) < 1e-5f;
}

__global__ void set(float *x) { *x = 1; }

int main() {
  float *out = zeros<float>(5);
  tiny<<<1, 1>>>(out, 0x1p-126f, 0.5f, 0x1p-1022);
  show("tiny", out, 5);

  // The legacy stream could not be captured.
  cudaGraph_t graph;
  size_t count;
  MUST(cudaStreamBeginCapture(0, cudaStreamCaptureModeThreadLocal));
  set<<<1, 1>>>(out);
  MUST(cudaMemsetAsync(out, 0, 4));
  MUST(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  MUST(cudaGraphGetNodes(graph, nullptr, &count));
  printf("%zu nodes\n", count);
}
