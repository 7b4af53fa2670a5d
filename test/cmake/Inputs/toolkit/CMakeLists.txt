cmake_minimum_required(VERSION 3.25)
project(toolkit LANGUAGES CXX CUDA)
find_package(CUDAToolkit 12 REQUIRED)

add_executable(mixed mixed.cu mixed.cpp)
set_target_properties(mixed PROPERTIES CUDA_SEPARABLE_COMPILATION ON)

add_executable(host host.cpp)
target_link_libraries(host CUDA::cudart_static CUDA::cuda_driver CUDA::nvrtc)
