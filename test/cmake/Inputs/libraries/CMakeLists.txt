cmake_minimum_required(VERSION 3.25)
project(libraries CXX)

find_package(CUDAToolkit REQUIRED)
add_executable(with_cuda versions.cpp)
target_link_libraries(with_cuda CUDA::cublas CUDA::cublasLt_static CUDA::cufft CUDA::curand CUDA::cusparse CUDA::nvtx3)

foreach(package hipblas hipblaslt hipfft hiprand hipsparse rccl)
  find_package(${package} REQUIRED)
endforeach()
add_executable(with_hip versions.cpp)
target_compile_definitions(with_hip PRIVATE FOR_HIP)
target_link_libraries(with_hip roc::hipblas roc::hipblaslt hip::hipfft hip::hiprand roc::hipsparse roc::rccl)
