#include <cuda.h>
#include <stdio.h>

#define OK(call) if ((call) != CUDA_SUCCESS) return printf("%s failed\n", #call)

int main(void) {
  CUdevice device;
  CUcontext context;
  CUmodule module;
  CUfunction kernel;
  CUdeviceptr input, out;
  float values[8] = {2};
  void *arguments[] = {&out};
  size_t size;
  OK(cuInit(0));
  OK(cuDeviceGet(&device, 0));
  if (cuCtxCreate(&context, 0, 99) != CUDA_ERROR_INVALID_DEVICE) return 1;
  OK(cuCtxCreate(&context, 0, device));
  OK(cuModuleLoad(&module, "module.fatbin"));
  OK(cuModuleGetFunction(&kernel, module, "compute"));
  OK(cuModuleGetGlobal(&input, &size, module, "input"));
  OK(cuMemcpyHtoD(input, values, size));
  OK(cuMemAlloc(&out, sizeof values));
  OK(cuLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, 0, arguments, 0));
  OK(cuMemcpyDtoH(values, out, sizeof values));
  for (int i = 0; i < 8; i++) printf("%g;", values[i]);
  OK(cuMemFree(out));
  OK(cuCtxDestroy(context));
}
