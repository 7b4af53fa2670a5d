// The devices and their memory.

#include "driver.h"

#include <chrono>
#include <sstream>

constexpr uint64_t NANOSECONDS_IN_TICK = 52, MEMORY = 8ul << 30;

static auto &devices = *new std::vector<ze_device_handle_t>;
static auto &allocations = *new std::map<const char *, Allocation *>;

// The counter wraps a few seconds after the start.
uint64_t ticks() {
  static const auto start = std::chrono::steady_clock::now();
  return uint32_t((std::chrono::steady_clock::now() - start).count() / NANOSECONDS_IN_TICK - (1 << 24));
}

static ze_result_t start(ze_init_flags_t) {
  if (context) return OK;
  cl_platform_id platform;
  REQUIRE(!clGetPlatformIDs(1, &platform, nullptr));
  REQUIRE(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &cpu, nullptr));
  context = clCreateContext(nullptr, 1, &cpu, nullptr, nullptr, nullptr);
  std::istringstream names(getenv("TEST_GPU") ?: "dg2");
  for (std::string name; getline(names, name, ',');) {
    REQUIRE(name == "dg2" || name == "pvc" || name == "tgllp");
    bool is_pvc = name == "pvc";
    std::vector<uint32_t> sizes{16};
    // The CPU driver's sub-groups of 32 are not a GPU's: they end with each row, and cannot part.
    if (ocloc()) sizes.push_back(32);
    devices.push_back(new _ze_device_handle_t{name, is_pvc, !is_pvc, is_pvc, 1024, sizes});
  }
  return OK;
}

template <class T> static ze_result_t list(const std::vector<T> &all, uint32_t *count, T *room) {
  if (*count == 0 || !room) return *count = all.size(), OK;
  REQUIRE(*count <= all.size());
  for (uint32_t i = 0; i < *count; i++) {
    if constexpr (!std::is_pointer_v<T>) REQUIRE(room[i].stype == all[i].stype);
    room[i] = all[i];
  }
  return OK;
}

TABLE(Global, global) { it.pfnInit = start; }

TABLE(Driver, driver) {
  it.pfnGet = [](uint32_t *count, auto *room) { return list({ze_driver_handle_t(new void *[8]{})}, count, room); };
  it.pfnGetApiVersion = [](auto, auto *version) { return *version = ZE_API_VERSION_1_3, OK; };
  it.pfnGetExtensionProperties = [](auto, uint32_t *count, auto) { return *count = 0, OK; };
  it.pfnGetProperties = [](auto, auto *out) { return out->driverVersion = 1, OK; };
}

TABLE(Device, device) {
  it.pfnGet = [](auto, uint32_t *count, auto *room) { return list(devices, count, room); };
  it.pfnGetProperties = [](auto device, auto *out) {
    REQUIRE_KIND(out, DEVICE_PROPERTIES);
    out->type = ZE_DEVICE_TYPE_GPU, out->vendorId = 0x8086, out->flags = 0, out->coreClockRate = 2100;
    out->maxMemAllocSize = LARGEST_ALLOCATION, out->numThreadsPerEU = 8, out->numEUsPerSubslice = 16;
    out->numSubslicesPerSlice = 2, out->numSlices = 1;
    out->timerResolution = NANOSECONDS_IN_TICK, out->timestampValidBits = 32;
    return snprintf(out->name, sizeof out->name, "Test GPU %s", device->name.c_str()), OK;
  };
  it.pfnGetComputeProperties = [](auto device, auto *out) {
    REQUIRE_KIND(out, DEVICE_COMPUTE_PROPERTIES);
    out->maxTotalGroupSize = out->maxGroupSizeX = out->maxGroupSizeY = out->maxGroupSizeZ = device->max_threads;
    out->maxGroupCountX = out->maxGroupCountY = out->maxGroupCountZ = UINT32_MAX;
    out->maxSharedLocalMemory = 64 << 10, out->numSubGroupSizes = device->sub_group_sizes.size();
    return std::copy(device->sub_group_sizes.begin(), device->sub_group_sizes.end(), out->subGroupSizes), OK;
  };
  it.pfnGetModuleProperties = [](auto device, auto *out) {
    REQUIRE_KIND(out, DEVICE_MODULE_PROPERTIES);
    out->spirvVersionSupported = ZE_MAKE_VERSION(1, 3), out->maxArgumentsSize = 2048;
    out->flags = ZE_DEVICE_MODULE_FLAG_FP16 | ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS;
    out->fp32flags = ZE_DEVICE_FP_FLAG_DENORM | ZE_DEVICE_FP_FLAG_FMA;
    // The CPU driver rounds it twice.
    out->fp16flags = ocloc() ? ZE_DEVICE_FP_FLAG_FMA : 0;
    if (device->has_doubles)
      out->flags |= ZE_DEVICE_MODULE_FLAG_FP64, out->fp32flags |= ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT;
    if (auto *atomics = (ze_float_atomic_ext_properties_t *)out->pNext) {
      REQUIRE_KIND(atomics, FLOAT_ATOMIC_EXT_PROPERTIES);
      atomics->fp32Flags = atomics->fp64Flags = device->has_float_atomics ? 0x70007 : 0x10001;
    }
    return OK;
  };
  it.pfnGetImageProperties = [](auto device, auto *out) {
    REQUIRE_KIND(out, DEVICE_IMAGE_PROPERTIES);
    return out->maxImageDims1D = out->maxImageDims2D = device->has_images ? 16384 : 0, OK;
  };
  // The first group only copies.
  it.pfnGetCommandQueueGroupProperties = [](auto, uint32_t *count, auto *room) {
    auto kind = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES;
    return list({{kind, nullptr, 0b010, 1, 1}, {kind, nullptr, 0b111, LARGEST_PATTERN, 1}}, count, room);
  };
  it.pfnGetMemoryProperties = [](auto, uint32_t *count, auto *room) {
    return list({{ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES, nullptr, 0, 0, 64, MEMORY, ""}}, count, room);
  };
  it.pfnGetCacheProperties = [](auto, uint32_t *count, auto *room) {
    return list({{ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES, nullptr, 0, 16 << 20}}, count, room);
  };
  it.pfnGetGlobalTimestamps = [](auto, uint64_t *host, uint64_t *own) { return *host = 0, *own = ticks(), OK; };
  it.pfnCanAccessPeer = [](auto device, auto peer, ze_bool_t *can) { return *can = device->name == peer->name, OK; };
}

TABLE(Context, context) {
  it.pfnCreate = [](auto, auto *description, auto *out) {
    REQUIRE_KIND(description, CONTEXT_DESC);
    return *out = ze_context_handle_t(new void *[8]{}), OK;
  };
}

Allocation *allocation_of(const void *address, size_t size) {
  auto after = allocations.upper_bound((const char *)address);
  if (after == allocations.begin()) return nullptr;
  auto [start, allocation] = *--after;
  size_t offset = (const char *)address - start;
  if (offset >= allocation->size) return nullptr;
  REQUIRE(size <= allocation->size - offset);
  return allocation;
}

static ze_result_t allocate(const void *extension, size_t size, size_t alignment, void **out) {
  auto *relaxed = (const ze_relaxed_allocation_limits_exp_desc_t *)extension;
  if (relaxed) REQUIRE_KIND(relaxed, RELAXED_ALLOCATION_LIMITS_EXP_DESC);
  if (size > LARGEST_ALLOCATION && !(relaxed && relaxed->flags)) return ZE_RESULT_ERROR_UNSUPPORTED_SIZE;
  if (size > MEMORY || posix_memalign(out, std::max<size_t>(alignment, 64), size))
    return ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  // Intel's driver gives zeros, and programs count on them.
  memset(*out, 0, size);
  std::lock_guard guard(state);
  return (allocations[(char *)*out] = new Allocation)->size = size, OK;
}

TABLE(Mem, mem) {
  it.pfnAllocDevice = [](auto, auto *own, size_t size, size_t alignment, auto, void **out) {
    return REQUIRE_KIND(own, DEVICE_MEM_ALLOC_DESC), allocate(own->pNext, size, alignment, out);
  };
  it.pfnAllocHost = [](auto, auto *hosts, size_t size, size_t alignment, void **out) {
    return REQUIRE_KIND(hosts, HOST_MEM_ALLOC_DESC), allocate(hosts->pNext, size, alignment, out);
  };
  it.pfnAllocShared = [](auto, auto *own, auto *hosts, size_t size, size_t alignment, auto, void **out) {
    REQUIRE_KIND(own, DEVICE_MEM_ALLOC_DESC), REQUIRE_KIND(hosts, HOST_MEM_ALLOC_DESC);
    return allocate(own->pNext, size, alignment, out);
  };
  it.pfnFree = [](auto, void *address) {
    std::lock_guard guard(state);
    auto entry = allocations.extract((char *)address);
    REQUIRE(entry);
    return delete entry.mapped(), free(address), OK;
  };
}

// The loader asks for these too.
TABLE(CommandQueue, command_queue) {}
TABLE(Fence, fence) {}
TABLE(PhysicalMem, physical_mem) {}
TABLE(VirtualMem, virtual_mem) {}
