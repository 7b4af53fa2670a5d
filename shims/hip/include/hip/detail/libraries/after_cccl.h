// Programs for both languages test these. `__CUDA_ARCH_LIST__` stays: Thrust's namespace holds it.
#undef __NVCC__
#undef __CUDACC__
#undef __CUDACC_RDC__
#undef __CUDACC_VER_MAJOR__
#undef __CUDACC_VER_MINOR__
#undef __CUDACC_VER_BUILD__
#undef __CUDA_ARCH__
#undef __assert_fail

#ifdef THRUST_NAMESPACE_BEGIN
THRUST_NAMESPACE_BEGIN
namespace cuda {}
namespace hip = cuda;
namespace system {
namespace cuda {}
namespace hip = cuda;
} // namespace system
THRUST_NAMESPACE_END
#endif
