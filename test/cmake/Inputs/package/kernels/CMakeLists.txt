find_package(HIP REQUIRED)

add_library(kernels SHARED triple.cpp factor.cpp)
target_compile_options(kernels PRIVATE -fgpu-rdc)
target_link_options(kernels PRIVATE -fgpu-rdc)
target_link_libraries(kernels PRIVATE hip::device)
