// Graphs that are built node by node and updated, with memory nodes and a loop.
// EXCLUDE: contract=chipstar
#include "show.h"

__global__ void append(int *x, int digit) { *x = *x * 10 + digit; }
__global__ void go_on(int *x, cudaGraphConditionalHandle loop) { cudaGraphSetConditional(loop, ++*x % 4); }

struct Appending : cudaKernelNodeParams {
  int *x, digit;
  void *arguments[2] = {&x, &digit};
  Appending(int *x, int digit) : cudaKernelNodeParams{}, x(x), digit(digit) {
    func = (void *)append, gridDim = blockDim = 1, kernelParams = arguments;
  }
};

cudaGraphNode_t add(cudaGraph_t graph, cudaGraphNode_t after, const Appending &launch) {
  cudaGraphNode_t node;
  MUST(cudaGraphAddKernelNode(&node, graph, &after, after != nullptr, &launch));
  return node;
}

cudaGraph_t new_graph() {
  cudaGraph_t graph;
  MUST(cudaGraphCreate(&graph, 0));
  return graph;
}

cudaGraphExec_t instance(cudaGraph_t graph) {
  cudaGraphExec_t executable;
  MUST(cudaGraphInstantiate(&executable, graph, 0));
  return executable;
}

void nodes() {
  int *x = zeros<int>(2), calls = 0;
  cudaGraph_t graph = new_graph(), inner = new_graph();
  cudaGraphNode_t clear, child, copy, call;
  cudaMemsetParams fill = {x, 0, 7, 4, 1, 1};
  MUST(cudaGraphAddMemsetNode(&clear, graph, nullptr, 0, &fill));
  cudaGraphNode_t first = add(graph, clear, {x, 1});
  add(inner, add(inner, nullptr, {x, 2}), {x, 3});
  MUST(cudaGraphAddChildGraphNode(&child, graph, &first, 1, inner));
  MUST(cudaGraphDestroy(inner));
  MUST(cudaGraphAddMemcpyNode1D(&copy, graph, &child, 1, x + 1, x, 4, cudaMemcpyDeviceToDevice));
  cudaGraphNode_t last = add(graph, copy, {x, 4});
  cudaHostNodeParams counting = {[](void *calls) { ++*(int *)calls; }, &calls};
  MUST(cudaGraphAddHostNode(&call, graph, &last, 1, &counting));
  size_t count, roots;
  cudaGraphNodeType type;
  MUST(cudaGraphGetNodes(graph, nullptr, &count));
  MUST(cudaGraphGetRootNodes(graph, nullptr, &roots));
  MUST(cudaGraphNodeGetType(child, &type));
  printf("%zu nodes, %zu roots, type %d\n", count, roots, type);

  cudaGraphExec_t executable = instance(graph);
  auto run = [&](const char *name) {
    MUST(cudaGraphLaunch(executable, 0));
    show(name, x, 2);
  };
  Appending other(x, 9);
  MUST(cudaGraphKernelNodeSetParams(last, &other));
  run("as instantiated");
  MUST(cudaGraphExecKernelNodeSetParams(executable, first, &other));
  run("one node set");
  cudaGraphExecUpdateResultInfo outcome;
  MUST(cudaGraphExecUpdate(executable, graph, &outcome));
  run("updated");
  MUST(cudaGraphNodeSetEnabled(executable, first, 0));
  run("disabled");
  add(graph, last, {x, 5});
  SHOW(cudaGraphExecUpdate(executable, graph, &outcome));
  printf("result %d, %d calls\n", outcome.result, calls);
  SHOW(cudaGraphAddEmptyNode(&call, new_graph(), &first, 1));
  cudaGetLastError();
}

void memory() {
  int *x = zeros<int>(1);
  cudaGraph_t graph = new_graph();
  cudaMemAllocNodeParams request = {};
  request.poolProps.allocType = cudaMemAllocationTypePinned;
  request.poolProps.location.type = cudaMemLocationTypeDevice;
  request.bytesize = 4;
  cudaGraphNode_t made, in, out, freed;
  MUST(cudaGraphAddMemAllocNode(&made, graph, nullptr, 0, &request));
  MUST(cudaGraphAddMemcpyNode1D(&in, graph, &made, 1, request.dptr, x, 4, cudaMemcpyDeviceToDevice));
  cudaGraphNode_t work = add(graph, in, {(int *)request.dptr, 6});
  MUST(cudaGraphAddMemcpyNode1D(&out, graph, &work, 1, x, request.dptr, 4, cudaMemcpyDeviceToDevice));
  MUST(cudaGraphAddMemFreeNode(&freed, graph, &out, 1, request.dptr));
  cudaGraphExec_t executable = instance(graph);
  for (int i = 0; i < 3; i++) MUST(cudaGraphLaunch(executable, 0));
  show("through a graph's memory", x, 1);
}

void loop() {
  int *x = zeros<int>(1);
  cudaGraph_t graph = new_graph(), body;
  cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional};
  MUST(cudaGraphConditionalHandleCreate(&parameters.conditional.handle, graph, 1, cudaGraphCondAssignDefault));
  parameters.conditional.type = cudaGraphCondTypeWhile;
  parameters.conditional.size = 1;
  cudaGraphNode_t node;
#if CUDART_VERSION >= 13000
  MUST(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &parameters));
#else
  MUST(cudaGraphAddNode(&node, graph, nullptr, 0, &parameters));
#endif
  cudaStream_t stream;
  MUST(cudaStreamCreate(&stream));
  MUST(cudaStreamBeginCaptureToGraph(stream, parameters.conditional.phGraph_out[0], nullptr, nullptr, 0,
                                     cudaStreamCaptureModeGlobal));
  go_on<<<1, 1, 0, stream>>>(x, parameters.conditional.handle);
  MUST(cudaStreamEndCapture(stream, &body));
  cudaGraphExec_t executable = instance(graph);
  for (int i = 0; i < 2; i++) MUST(cudaGraphLaunch(executable, stream));
  show("rounds", x, 1);
}

int main() { nodes(), memory(), loop(); }
