// Runs chipstar.ll or hipspv.ll.
#include "check.h"
#include <fstream>
#include <iterator>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

hipModule_t module;

hipFunction_t function(const char *name) {
  hipFunction_t found = nullptr;
  OK(hipModuleGetFunction(&found, module, name));
  return found;
}

int *variable(const char *name, size_t wanted) {
  void *address = nullptr;
  size_t size = 0;
  OK(hipModuleGetGlobal(&address, &size, module, name));
  CHECK(size == wanted);
  return (int *)address;
}

hipError_t launch(hipFunction_t kernel, void **arguments, void **extra = nullptr, hipStream_t stream = 0) {
  return hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 4, stream, arguments, extra);
}

void arguments() {
  struct {
    int *out;
    char narrow;
    struct { double head; char tail; } padded;
    alignas(8) int large[4];
  } all = {zeros<int>(1), 1, {0.5, 20}, {0, 300, 0, 0}};
  void *pointers[] = {&all.out, &all.narrow, &all.padded, &all.large};
  hipFunction_t kernel = function("arguments");
  CHECK(kernel == function("arguments"));
  OK(launch(kernel, pointers));
  all.large[1] = 400; // The launch has taken its own copy.
  CHECK(holds(all.out, {328}));

  CHECK(holds(variable("counter", 4), {40}));
  OK(hipMemsetD32(variable("table", 12), 5000, 1));
  size_t size = sizeof all;
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &all, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   HIP_LAUNCH_PARAM_END};
  OK(launch(kernel, nullptr, extra));
  CHECK(holds(all.out, {5421}));
  size--;
  FAILS(hipErrorInvalidValue, launch(kernel, nullptr, extra));
  FAILS(hipErrorInvalidValue, launch(kernel, pointers, extra));
  FAILS(hipErrorInvalidValue, launch(kernel, nullptr));
  FAILS(hipErrorInvalidValue, hipFree(variable("counter", 4)));
  FAILS(hipErrorNotFound, hipModuleGetFunction(&kernel, module, "absent"));
  FAILS(hipErrorNotFound, hipModuleGetGlobal(nullptr, &size, module, "absent"));
}

hipError_t stop(int reason, hipStream_t stream = 0) {
  void *pointers[] = {&reason};
  return launch(function("stop"), pointers, nullptr, stream);
}

void aborts() {
  OK(stop(0));
  OK(hipDeviceSynchronize());
  OK(stop(2));
  OK(hipDeviceReset()); // It reports the abort that nobody asked about.
  CHECK(holds(variable("table", 12), {7, 0, 0}));

  hipStream_t stream;
  hipEvent_t event;
  void *p;
  OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  OK(hipEventCreate(&event));
  OK(stop(3, stream));
  OK(hipEventRecord(event, stream));
  FAILS(hipErrorLaunchFailure, hipEventSynchronize(event));
  FAILS(hipErrorLaunchFailure, hipMalloc(&p, 1));
  FAILS(hipErrorLaunchFailure, hipDeviceSynchronize());
  FAILS(hipErrorLaunchFailure, hipGetLastError());
  FAILS(hipErrorLaunchFailure, hipGetLastError());
  OK(hipDeviceReset());
  OK(hipGetLastError());
  FAILS(hipErrorInvalidHandle, hipStreamSynchronize(stream));
  OK(stop(0));
  OK(hipDeviceSynchronize());
}

void bad_images() {
  hipModule_t bad;
  FAILS(hipErrorFileNotFound, hipModuleLoad(&bad, "/nonexistent"));
  FAILS(hipErrorInvalidValue, hipModuleLoadData(&bad, nullptr));
  FAILS(hipErrorInvalidImage, hipModuleLoadData(&bad, "not device code"));
  FAILS(hipErrorInvalidImage, hipModuleLoadData(&bad, (void *)16));
  struct { char magic[24]; uint64_t count, offset, size, length; char target[12]; } bundle = {
      {}, 1, 1ull << 45, 64, 11, "hip-spirv64"};
  memcpy(bundle.magic, "__CLANG_OFFLOAD_BUNDLE__", 24);
  FAILS(hipErrorInvalidImage, hipModuleLoadData(&bad, &bundle));
}

// A copy of the file that ends where readable memory does.
const void *at_end_of_memory(const char *path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
  const size_t room = 1 << 20;
  char *map = (char *)mmap(0, 2 * room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(mprotect(map + room, room, PROT_NONE) == 0);
  return memcpy(map + room - bytes.size(), bytes.data(), bytes.size());
}

int main(int, char **argv) {
  OK(hipModuleLoad(&module, argv[1]));
  if (failures) return failures;
  arguments();
  aborts();
  hipFunction_t stale = function("stop");
  OK(hipModuleUnload(module));
  FAILS(hipErrorInvalidHandle, hipModuleUnload(module));
  FAILS(hipErrorInvalidHandle, launch(stale, nullptr));
  bad_images();

  OK(hipModuleLoadData(&module, at_end_of_memory(argv[1])));
  arguments();
  OK(stop(4)); // Reported at exit.
  return failures;
}
