# A toolchain file for projects that enable CMake's HIP or CUDA language.

get_filename_component(_hipspv_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
list(APPEND CMAKE_PREFIX_PATH "${_hipspv_root}")

# This is hipcc, which CMake refuses under its own name.
set(CMAKE_HIP_COMPILER "${_hipspv_root}/libexec/hipspv/cmake/clang++")
set(CMAKE_HIP_COMPILER_ROCM_ROOT "${_hipspv_root}")
# Every version of CMake knows this platform, and takes it to mean only that the compiler is Clang.
set(CMAKE_HIP_PLATFORM amd CACHE STRING "HIP platform")
set(CMAKE_HIP_ARCHITECTURES OFF CACHE STRING "HIP architectures")

# CMake identifies nvcc by files of NVIDIA's toolkit, so it is told the answers instead.
set(CMAKE_CUDA_COMPILER "${_hipspv_root}/bin/cucc")
set(CMAKE_CUDA_COMPILER_ID_RUN TRUE)
set(CMAKE_CUDA_COMPILER_ID NVIDIA)
set(CMAKE_CUDA_COMPILER_VERSION 12.0.0)
set(CMAKE_CUDA_COMPILER_TOOLKIT_VERSION 12.0.0)
set(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT "${_hipspv_root}")
set(CMAKE_CUDA_SIMULATE_ID Clang)
set(CMAKE_CUDA_STANDARD_COMPUTED_DEFAULT 17)
set(CMAKE_CUDA_EXTENSIONS_COMPUTED_DEFAULT ON)
set(CMAKE_CUDA_ARCHITECTURES_ALL 60)
set(CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR 60)
set(CMAKE_CUDA_ARCHITECTURES 60 CACHE STRING "CUDA architectures")
# Projects count on CUDA's runtime being linked statically, and ours is a shared library.
list(APPEND CMAKE_BUILD_RPATH "${_hipspv_root}/lib")
# What nvcc -v would say of its headers and its link.
set(CMAKE_CUDA_COMPILER_PRODUCED_OUTPUT "\
#$ INCLUDES=\"-I${_hipspv_root}/include\"
#$ LIBRARIES=\"-L${_hipspv_root}/lib\"
\"${_hipspv_root}/bin/hipcc\" \"-L${_hipspv_root}/lib\" -lcudart
")
