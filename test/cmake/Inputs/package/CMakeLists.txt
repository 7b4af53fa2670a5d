cmake_minimum_required(VERSION 3.16)
project(package C CXX)

find_package(hip 99 QUIET)
if(hip_FOUND)
  message(FATAL_ERROR "found a version that does not exist")
endif()
find_package(hip 5.0 REQUIRED)
find_package(hiprtc REQUIRED)

add_subdirectory(kernels)

add_executable(program main.cpp version.c)
target_link_libraries(program kernels hip::host hiprtc::hiprtc)
