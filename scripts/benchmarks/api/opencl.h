// What the benchmarks' shared code asks of a device, in plain OpenCL. hip.h has the same in HIP.
#pragma once
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

inline void check(cl_int status) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL error %d\n", status);
  exit(1);
}

template <class Function, class... Arguments> auto create(Function function, Arguments... arguments) {
  cl_int status;
  auto object = function(arguments..., &status);
  check(status);
  return object;
}

inline cl_context context;
inline cl_command_queue queue;
inline cl_program program;

// Builds a file of OpenCL C for the first device, with division as exact as CUDA's.
inline void open_device(const char *source_path) {
  cl_platform_id platform;
  cl_device_id device;
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  context = create(clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  queue = create(clCreateCommandQueueWithProperties, context, device, nullptr);

  std::string source;
  std::getline(std::ifstream(source_path), source, '\0');
  const char *text = source.c_str();
  program = create(clCreateProgramWithSource, context, 1, &text, nullptr);
  cl_device_fp_config floats;
  check(clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, nullptr));
  std::string options = "-cl-std=CL3.0";
  if (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  check(clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr));
}

inline void *allocate(size_t bytes) {
  void *memory = clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0);
  check(memory ? CL_SUCCESS : CL_OUT_OF_RESOURCES);
  return memory;
}

inline void release(void *memory) { clSVMFree(context, memory); }

inline void upload(void *to, const void *from, size_t bytes) {
  check(clEnqueueSVMMemcpy(queue, CL_TRUE, to, from, bytes, 0, nullptr, nullptr));
}

inline void download(void *to, const void *from, size_t bytes) { upload(to, from, bytes); }

inline void synchronize() { check(clFinish(queue)); }

struct Extent {
  size_t x, y;
  Extent(int x, int y = 1) : x(x), y(y) {}
};

struct LocalBytes {
  size_t size;
};

class Kernel {
public:
  explicit Kernel(const char *name) : kernel(create(clCreateKernel, program, name)) {}

  template <class... Arguments> void operator()(Extent grid, Extent block, Arguments... arguments) {
    [[maybe_unused]] cl_uint index = 0;
    (set(index++, arguments), ...);
    size_t global[] = {grid.x * block.x, grid.y * block.y}, local[] = {block.x, block.y};
    cl_uint dimensions = global[1] == 1 ? 1 : 2;
    check(clEnqueueNDRangeKernel(queue, kernel, dimensions, nullptr, global, local, 0, nullptr, nullptr));
  }

private:
  template <class T> void set(cl_uint index, T value) {
    check(clSetKernelArg(kernel, index, sizeof value, &value));
  }
  template <class T> void set(cl_uint index, T *pointer) {
    check(clSetKernelArgSVMPointer(kernel, index, pointer));
  }
  void set(cl_uint index, LocalBytes bytes) { check(clSetKernelArg(kernel, index, bytes.size, nullptr)); }

  cl_kernel kernel;
};
