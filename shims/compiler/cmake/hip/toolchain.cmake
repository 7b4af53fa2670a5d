# A toolchain file for projects that enable CMake's HIP or CUDA language.

get_filename_component(_hipspv_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
list(APPEND CMAKE_PREFIX_PATH "${_hipspv_root}")

# This is hipcc, which CMake refuses under its own name.
set(CMAKE_HIP_COMPILER "${_hipspv_root}/libexec/hipspv/cmake/clang++")
set(CMAKE_HIP_COMPILER_ROCM_ROOT "${_hipspv_root}")
# Every version of CMake knows this platform, and takes it to mean only that the compiler is Clang.
set(CMAKE_HIP_PLATFORM amd CACHE STRING "HIP platform")
set(CMAKE_HIP_ARCHITECTURES OFF CACHE STRING "HIP architectures")

set(CMAKE_CUDA_COMPILER "${_hipspv_root}/bin/cucc")
