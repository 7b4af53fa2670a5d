// What an exported function needs in order to fail, and to use its stream.
#pragma once

#include <cuda_runtime.h>
#include <hip/detail/library_support.h>
#include <library_types.h>

#include <algorithm>
#include <cstdint>
#include <new>
#include <stdexcept>
#include <vector>

// A library's own status.
struct Refusal {
  int status;
};
struct DeviceFailure {
  cudaError_t error;
};

inline void require(bool condition, int otherwise) {
  if (!condition) throw Refusal{otherwise};
}
inline void check(cudaError_t error) {
  if (error != cudaSuccess) throw DeviceFailure{error};
}

template <class Status> Status guarded(Status outOfMemory, Status failed, auto body) noexcept {
  try {
    body();
    return Status();
  } catch (Refusal refusal) {
    return Status(refusal.status);
  } catch (DeviceFailure failure) {
    return failure.error == cudaErrorMemoryAllocation ? outOfMemory : failed;
  } catch (const std::bad_alloc &) {
    return outOfMemory;
  } catch (const std::length_error &) {
    return outOfMemory;
  }
}

constexpr int64_t partsOf(int64_t whole, int64_t part) { return (whole + part - 1) / part; }

inline int64_t sizeOfAll(int64_t count, int64_t each) {
  int64_t size;
  if (__builtin_mul_overflow(count, each, &size)) throw std::bad_alloc();
  return size;
}

// Device memory for the work that is queued while this lives. A graph captures it too.
template <class T> class Scratch {
public:
  Scratch(cudaStream_t stream, int64_t count) : stream(stream) {
    if (count > 0) check(cudaMallocAsync(&memory, sizeOfAll(count, sizeof(T)), stream));
  }
  Scratch(const Scratch &) = delete;
  ~Scratch() {
    if (memory) cudaFreeAsync(memory, stream);
  }
  T *get() const { return static_cast<T *>(memory); }

private:
  cudaStream_t stream;
  void *memory = nullptr;
};

// Device memory that a plan or a generator keeps between calls.
template <class T> class Kept {
public:
  Kept() = default;
  Kept(const Kept &) = delete;
  ~Kept() { release(); }
  void resize(size_t count) {
    release();
    if (count) check(cudaMalloc(&memory, count * sizeof(T)));
  }
  void assign(cudaStream_t stream, const std::vector<T> &values) {
    resize(values.size());
    if (memory) check(cudaMemcpyAsync(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice, stream));
  }
  T *get() const { return static_cast<T *>(memory); }

private:
  void release() {
    if (memory) cudaFree(memory);
    memory = nullptr;
  }
  void *memory = nullptr;
};

inline void copyOnDevice(cudaStream_t stream, void *to, const void *from, size_t bytes) {
  if (bytes) check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
}
inline void copyAndWait(cudaStream_t stream, void *to, const void *from, size_t bytes) {
  copyOnDevice(stream, to, from, bytes);
  check(cudaStreamSynchronize(stream));
}
inline void clear(cudaStream_t stream, void *memory, size_t bytes) {
  if (bytes) check(cudaMemsetAsync(memory, 0, bytes, stream));
}

// On the CPU back end, has its threads share `task.run(0)` up to `task.run(count - 1)`.
template <class Task> void runOnCores(cudaStream_t stream, const char *name, int64_t count, const Task &task) {
  check(count <= INT32_MAX ? cudaSuccess : cudaErrorInvalidConfiguration);
  auto run = [](const unsigned *index, const void *task) { static_cast<const Task *>(task)->run(*index); };
  check(cudaError_t(hipspvLaunchHostBlocks(stream, name, run, count, &task, sizeof task)));
}

// For the functions that give a version's three parts.
inline bool versionPart(libraryPropertyType part, int *value, std::initializer_list<int> version) {
  if (!value || unsigned(part) >= version.size()) return false;
  *value = version.begin()[part];
  return true;
}
