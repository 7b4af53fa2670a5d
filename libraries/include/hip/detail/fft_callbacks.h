/* The kernel that passes each element of a transform through a program's callback. */
#pragma once

struct __hipspv_fft_callback {
  void *function, *info;
  /* The program's array, and ours with the same layout. */
  void *theirs, *ours;
  int type;
  long long count, lengths[4], steps[4];
};

#ifdef __HIP__
template <class T> static __device__ void __hipspv_fft_pass(const __hipspv_fft_callback &call, size_t offset) {
  T &element = static_cast<T *>(call.ours)[offset];
  if (call.type < 4) element = reinterpret_cast<T (*)(void *, size_t, void *, void *)>(call.function)(call.theirs, offset, call.info, nullptr);
  else reinterpret_cast<void (*)(void *, size_t, T, void *, void *)>(call.function)(call.theirs, offset, element, call.info, nullptr);
}

template <class> static __global__ void __hipspv_fft_call(__hipspv_fft_callback call) {
  long long index = (long long)blockIdx.x * blockDim.x + threadIdx.x, offset = 0;
  if (index >= call.count) return;
  for (int axis = 0; axis < 4; index /= call.lengths[axis++]) offset += index % call.lengths[axis] * call.steps[axis];
  if (call.type % 4 == 0) __hipspv_fft_pass<float2>(call, offset);
  if (call.type % 4 == 1) __hipspv_fft_pass<double2>(call, offset);
  if (call.type % 4 == 2) __hipspv_fft_pass<float>(call, offset);
  if (call.type % 4 == 3) __hipspv_fft_pass<double>(call, offset);
}
#endif
