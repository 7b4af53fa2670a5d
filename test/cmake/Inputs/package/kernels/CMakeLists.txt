find_package(HIP REQUIRED)

add_library(kernels SHARED triple.cpp)
target_link_libraries(kernels PRIVATE hip::device)
