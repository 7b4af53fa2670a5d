// The functions for modules and kernels that HIP lacks, and those that look things up by name.

#define _GNU_SOURCE
#include "calls.h"
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <string.h>

ADAPTED(cuGetErrorName, CUresult error, const char **name) {
  if (!name) return CUDA_ERROR_INVALID_VALUE;
  *name = NULL;
#define NAME_IF(type, code, number) *name = error == code ? #code : *name;
  __HIPSPV_DRIVER_ERRORS(NAME_IF)
  return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

ADAPTED(cuGetErrorString, CUresult error, const char **text) {
  CUresult result = adapted_cuGetErrorName(error, text);
  if (result == CUDA_SUCCESS) *text = cudaGetErrorString((cudaError_t)error);
  return result;
}

ADAPTED(cuGetProcAddress, const char *name, void **function, int, cuuint64_t flags, void *outcome) {
  enum { PER_THREAD = 2 };
  Dl_info library;
  if (!name || !function || !dladdr((void *)adapted_cuGetProcAddress, &library))
    return CUDA_ERROR_INVALID_VALUE;
  char own[128], twin[136];
  snprintf(own, sizeof own, "hipspv_%s", name);
  snprintf(twin, sizeof twin, "%s%s", own, flags & PER_THREAD ? "_ptsz" : "");
  void *self = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  *function = dlsym(self, twin) ?: dlsym(self, own);
  dlclose(self);
  if (outcome) *(int *)outcome = !*function;
  return CUDA_SUCCESS;
}

// Nothing is compiled here, so the logs are empty and no time is taken.
static CUresult answer(unsigned count, const CUjit_option *options, void **values) {
  if (count && !(options && values)) return CUDA_ERROR_INVALID_VALUE;
  for (unsigned i = 0; i < count; i++) {
    bool is_log = options[i] == CU_JIT_INFO_LOG_BUFFER || options[i] == CU_JIT_ERROR_LOG_BUFFER;
    // The option for a log's size has the next number.
    for (unsigned j = 0; is_log && j < count; j++)
      if (options[j] == options[i] + 1 && values[i] && (unsigned)(size_t)values[j]) {
        *(char *)values[i] = 0;
        values[j] = NULL;
      }
    if (options[i] == CU_JIT_WALL_TIME) values[i] = NULL;
  }
  return CUDA_SUCCESS;
}

ADAPTED(cuModuleLoadDataEx, CUmodule *module, const void *image, unsigned count,
        CUjit_option *options, void **values) {
  return answer(count, options, values) ?: (CUresult)hipModuleLoadData(module, image);
}

struct CUlinkState_st {
  void *image;
  size_t size;
};

ADAPTED(cuLinkCreate, unsigned count, CUjit_option *options, void **values, CUlinkState *link) {
  if (!link || answer(count, options, values)) return CUDA_ERROR_INVALID_VALUE;
  *link = calloc(1, sizeof **link);
  return *link ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

ADAPTED(cuLinkAddData, CUlinkState link, CUjitInputType, void *image, size_t size, const char *,
        unsigned count, CUjit_option *options, void **values) {
  if (!link || !image || answer(count, options, values)) return CUDA_ERROR_INVALID_VALUE;
  if (link->image) return CUDA_ERROR_NOT_SUPPORTED;
  // Text may come without its end.
  link->image = calloc(1, size + 1);
  if (!link->image) return CUDA_ERROR_OUT_OF_MEMORY;
  memcpy(link->image, image, link->size = size);
  return CUDA_SUCCESS;
}

ADAPTED(cuLinkComplete, CUlinkState link, void **image, size_t *size) {
  if (!link || !link->image || !image) return CUDA_ERROR_INVALID_VALUE;
  *image = link->image;
  if (size) *size = link->size;
  return CUDA_SUCCESS;
}

ADAPTED(cuLinkDestroy, CUlinkState link) {
  if (!link) return CUDA_ERROR_INVALID_HANDLE;
  free(link->image);
  free(link);
  return CUDA_SUCCESS;
}

// The preference is a hint, so only the arguments are checked.
ADAPTED(cuFuncSetCacheConfig, CUfunction function, CUfunc_cache preference) {
  int threads;
  if (preference > CU_FUNC_CACHE_PREFER_EQUAL) return CUDA_ERROR_INVALID_VALUE;
  return (CUresult)hipFuncGetAttribute(&threads, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
}

ADAPTED(cuOccupancyMaxPotentialBlockSize, int *grid, int *block, CUfunction function,
        CUoccupancyB2DSize bytes_for, size_t bytes, int most) {
  hipError_t status =
      hipModuleOccupancyMaxPotentialBlockSize(grid, block, function, bytes_for ? 0 : bytes, most);
  if (status != hipSuccess || !bytes_for) return (CUresult)status;
  for (int threads = *block; threads > 0; threads = (threads - 1) & -32) {
    status = hipModuleOccupancyMaxPotentialBlockSize(grid, block, function, bytes_for(threads), threads);
    if (status != hipSuccess || *block) break;
  }
  return (CUresult)status;
}
