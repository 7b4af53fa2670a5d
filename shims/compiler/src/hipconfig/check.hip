// What `hipconfig --check` runs: a kernel on each HIP device, after a list of the system's OpenCL
// devices, which says why one is passed over.
#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <hip/hip_runtime.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <string>

// The little of OpenCL that the list needs, since its headers may be absent.
using GetPlatforms = int(unsigned, void **, unsigned *);
using GetDevices = int(void *, uint64_t, unsigned, void **, unsigned *);
using GetInfo = int(void *, unsigned, size_t, void *, size_t *);
enum : unsigned {
  PLATFORM_NAME = 0x0902,
  DEVICE_NAME = 0x102B,
  DRIVER_VERSION = 0x102D,
  DEVICE_EXTENSIONS = 0x1030,
  DEVICE_SVM_CAPABILITIES = 0x1053,
  DEVICE_IL_VERSION = 0x105B,
  DEVICE_TYPE_ALL = 0xFFFFFFFF,
  MOST = 64,
};

static const char *verdict(GetInfo *device_info, void *device) {
  char languages[1024] = "";
  uint64_t shared_memory = 0;
  device_info(device, DEVICE_IL_VERSION, sizeof languages, languages, nullptr);
  device_info(device, DEVICE_SVM_CAPABILITIES, sizeof shared_memory, &shared_memory, nullptr);
  if (!strstr(languages, "SPIR-V")) return "takes no SPIR-V";
  static char extensions[1 << 16];
  device_info(device, DEVICE_EXTENSIONS, sizeof extensions, extensions, nullptr);
  bool has_pointers = strstr(extensions, "unified_shared_memory") || strstr(extensions, "device_address");
  return shared_memory || has_pointers ? "usable" : "has no pointers to its memory";
}

// The loader passes over such a driver without a word, and programs then run on another.
static void list_broken_drivers() {
  const char *folder = getenv("OCL_ICD_VENDORS") ?: "/etc/OpenCL/vendors";
  std::error_code unreadable;
  for (const auto &entry : std::filesystem::directory_iterator(folder, unreadable)) {
    std::string library;
    if (entry.path().extension() != ".icd" || !getline(std::ifstream(entry.path()), library)) continue;
    if (!dlopen(library.c_str(), RTLD_LAZY))
      printf("OpenCL          : the driver that %s names does not load; install it again: %s\n",
             entry.path().c_str(), dlerror());
  }
}

static void list_opencl_devices() {
  void *loader = dlopen("libOpenCL.so.1", RTLD_LAZY);
  if (!loader) {
    puts("OpenCL          : the system has no loader; a GPU needs ocl-icd-libopencl1 and a driver");
    return;
  }
  auto *get_platforms = (GetPlatforms *)dlsym(loader, "clGetPlatformIDs");
  auto *get_devices = (GetDevices *)dlsym(loader, "clGetDeviceIDs");
  auto *platform_info = (GetInfo *)dlsym(loader, "clGetPlatformInfo");
  auto *device_info = (GetInfo *)dlsym(loader, "clGetDeviceInfo");

  int found = 0;
  void *platforms[MOST + 1] = {};
  get_platforms(MOST, platforms, nullptr);
  for (void **platform = platforms; *platform; platform++) {
    char driver[1024] = "";
    platform_info(*platform, PLATFORM_NAME, sizeof driver, driver, nullptr);
    void *devices[MOST + 1] = {};
    get_devices(*platform, DEVICE_TYPE_ALL, MOST, devices, nullptr);
    for (void **device = devices; *device; device++, found++) {
      char name[1024] = "", version[1024] = "";
      device_info(*device, DRIVER_VERSION, sizeof version, version, nullptr);
      device_info(*device, DEVICE_NAME, sizeof name, name, nullptr);
      printf("OpenCL          : %s, on %s %s: %s\n", name, driver, version, verdict(device_info, *device));
    }
  }
  list_broken_drivers();
  if (!found) puts("OpenCL          : the system's loader finds no device");
}

constexpr int THREADS = 64;

__global__ void reverse_squares(int *values) {
  __shared__ int squares[THREADS];
  squares[threadIdx.x] = threadIdx.x * threadIdx.x;
  __syncthreads();
  values[threadIdx.x] = squares[THREADS - 1 - threadIdx.x];
}

// Gives what went wrong, or null.
static const char *try_kernel(int device) {
  int values[THREADS], *on_device;
  hipError_t status = hipSetDevice(device);
  if (status == hipSuccess) status = hipMalloc(&on_device, sizeof values);
  if (status != hipSuccess) return hipGetErrorString(status);
  reverse_squares<<<1, THREADS>>>(on_device);
  status = hipGetLastError();
  if (status == hipSuccess)
    status = hipMemcpy(values, on_device, sizeof values, hipMemcpyDeviceToHost);
  if (status != hipSuccess) return hipGetErrorString(status);
  for (int i = 0; i < THREADS; i++)
    if (values[THREADS - 1 - i] != i * i) return "the kernel gave a wrong result";
  return nullptr;
}

int main() {
  // The runtime's messages come in between, and a driver may crash.
  setvbuf(stdout, nullptr, _IOLBF, 0);
  list_opencl_devices();
  int count = 0, failures = 0;
  if (hipGetDeviceCount(&count) != hipSuccess) return 1;
  for (int device = 0; device < count; device++) {
    hipDeviceProp_t properties = {};
    (void)hipGetDeviceProperties(&properties, device);
    const char *problem = try_kernel(device);
    printf("HIP device %-5d: %s: %s\n", device, properties.name, problem ?: "ran a kernel");
    failures += problem != nullptr;
  }
  return failures != 0;
}
