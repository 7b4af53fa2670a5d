// Contexts, virtual memory and NVRTC, beside the runtime's API.
// EXCLUDE: contract=chipstar pocl intel rusticl zink level-zero
// FLAGS: -lcuda -lnvrtc
#include "show.h"
#include <cuda.h>
#include <nvrtc.h>
#include <string>

const char *name_of(CUresult result) {
  const char *name;
  MUST(cuGetErrorName(result, &name));
  return name;
}

__global__ void negate(int *x) { *x = -*x; }

CUfunction compiled() {
  const char *source = "template <int n> __global__ void scale(int *x) { x[threadIdx.x] = threadIdx.x * n + BASE; }";
  const char *option = "-DBASE=100", *symbol;
  nvrtcProgram program;
  MUST(nvrtcCreateProgram(&program, "int x = BASE;", "wrong.cu", 0, nullptr, nullptr));
  puts(nvrtcGetErrorString(nvrtcCompileProgram(program, 0, nullptr)));
  MUST(nvrtcCreateProgram(&program, source, "scale.cu", 0, nullptr, nullptr));
  MUST(nvrtcAddNameExpression(program, "scale<3>"));
  MUST(nvrtcCompileProgram(program, 1, &option));
  MUST(nvrtcGetLoweredName(program, "scale<3>", &symbol));
  size_t size;
  MUST(nvrtcGetPTXSize(program, &size));
  std::string text(size, 0);
  MUST(nvrtcGetPTX(program, text.data()));
  CUmodule module;
  CUfunction function;
  MUST(cuModuleLoadData(&module, std::string(text.c_str()).c_str()));
  puts(name_of(cuModuleGetFunction(&function, module, "absent")));
  MUST(cuModuleGetFunction(&function, module, symbol));
  return function;
}

int main() {
  CUdevice device;
  CUcontext context, current;
  MUST(cuInit(0));
  MUST(cuDeviceGet(&device, 0));
  MUST(cuDevicePrimaryCtxRetain(&context, device));
  MUST(cuCtxPushCurrent(context));
  MUST(cuCtxGetCurrent(&current));
  printf("current %d\n", current == context);

  // One piece of memory, mapped twice in a row.
  CUmemAllocationProp properties = {};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, device};
  size_t size;
  CUdeviceptr start;
  CUmemGenericAllocationHandle memory;
  MUST(cuMemGetAllocationGranularity(&size, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  MUST(cuMemAddressReserve(&start, 2 * size, 0, 0, 0));
  puts(name_of(cuMemCreate(&memory, size + 1, &properties, 0)));
  MUST(cuMemCreate(&memory, size, &properties, 0));
  for (CUdeviceptr at : {start, start + size}) MUST(cuMemMap(at, size, 0, memory, 0));
  MUST(cuMemRelease(memory));
  CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  MUST(cuMemSetAccess(start, 2 * size, &access, 1));

  void *arguments[] = {&start};
  cudaStream_t stream;
  MUST(cudaStreamCreate(&stream));
  MUST(cuLaunchKernel(compiled(), 1, 1, 1, 4, 1, 1, 0, stream, arguments, nullptr));
  for (int twice = 0; twice < 2; twice++) negate<<<1, 1, 0, stream>>>((int *)start);
  show("at the other address", (int *)(start + size), 4);
  MUST(cuMemUnmap(start, 2 * size));
  MUST(cuMemAddressFree(start, 2 * size));
  MUST(cuCtxPopCurrent(&current));
}
