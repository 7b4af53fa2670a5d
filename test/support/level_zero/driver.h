// A Level Zero driver for the tests. It poses as one of Intel's GPUs, runs the SPIR-V on an OpenCL
// driver for the CPU, and ends the process if its caller breaks a rule of the specification.
//
// TEST_GPU         dg2 (the default), pvc or tgllp; several with commas between them
// TEST_GPU_OCLOC   Intel's compiler, which must then accept each module too. Kernels do not run.
// TEST_GPU_LOG     a file that gets the name of each kernel that is launched
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <level_zero/ze_ddi.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#define REQUIRE(rule)                                                                              \
  ((rule) ? void() : (fprintf(stderr, "test driver: %s:%d: %s\n", __FILE__, __LINE__, #rule), abort()))
#define REQUIRE_KIND(record, KIND) REQUIRE((record)->stype == ZE_STRUCTURE_TYPE_##KIND)

constexpr ze_result_t OK = ZE_RESULT_SUCCESS;

// Nothing may be destroyed while a command that has not ended uses it.
struct Object {
  std::atomic<int> users{0};
  virtual ~Object() { REQUIRE(users == 0); }
};

template <class T> ze_result_t destroy(T *object) { return delete object, OK; }

struct _ze_device_handle_t {
  std::string name;
  bool has_doubles, has_images, has_float_atomics;
  uint32_t max_threads;
  std::vector<uint32_t> sub_group_sizes;
};

struct Allocation : Object {
  size_t size;
};

struct _ze_image_handle_t : Object {
  cl_mem raw;
  size_t texel_size;
};

struct _ze_sampler_handle_t : Object {
  cl_sampler raw;
};

struct _ze_module_handle_t : Object {
  ze_device_handle_t device;
  cl_program raw = nullptr;
  uint32_t spilled_bytes = 0;
  // For each kernel, which of its parameters point to global memory.
  std::map<std::string, std::vector<bool>> pointers;
};

struct Argument {
  size_t size = 0;
  std::string bytes;
};

struct _ze_kernel_handle_t : Object {
  ze_module_handle_t module;
  std::string name;
  cl_kernel raw;
  std::vector<Argument> arguments;
  size_t group[3] = {};
  std::mutex running;
  ~_ze_kernel_handle_t() { module->users--; }
};

// Small, so that a test can pass it.
constexpr size_t LARGEST_ALLOCATION = 64 << 20;
constexpr size_t LARGEST_PATTERN = 128;

// These guard every object's state. They are never destroyed, since threads outlive `main`.
inline std::mutex &state = *new std::mutex;
inline std::condition_variable &changed = *new std::condition_variable;

inline cl_device_id cpu;
inline cl_context context;

inline const char *ocloc() { return getenv("TEST_GPU_OCLOC"); }
uint64_t ticks();
// Null for the host's own memory. A range may not run past the end of an allocation.
Allocation *allocation_of(const void *address, size_t size);
// The image or sampler that an argument holds, if any.
Object *opaque_object(const Argument &argument);
cl_kernel bind(ze_kernel_handle_t kernel, const std::vector<Argument> &arguments);

#define TABLE(Name, name)                                                                          \
  static void fill(ze_##name##_dditable_t &it);                                                    \
  extern "C" ze_result_t zeGet##Name##ProcAddrTable(ze_api_version_t, ze_##name##_dditable_t *it) { \
    return fill(*it), OK;                                                                          \
  }                                                                                                \
  static void fill([[maybe_unused]] ze_##name##_dditable_t &it)
