# find_package(hip): hip::host for code that calls the runtime, hip::device for code with kernels.

# Through links, such as /lib to /usr/lib, to the tree itself.
get_filename_component(_hipspv_root "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
get_filename_component(_hipspv_root "${_hipspv_root}/../../../.." ABSOLUTE)

set(HIP_PLATFORM spirv)
set(HIP_COMPILER clang)
set(HIP_HIPCC_EXECUTABLE "${_hipspv_root}/bin/hipcc")
foreach(_hipspv_prefix hip HIP)
  set(${_hipspv_prefix}_INCLUDE_DIR "${_hipspv_root}/include")
  set(${_hipspv_prefix}_INCLUDE_DIRS "${_hipspv_root}/include")
  set(${_hipspv_prefix}_LIB_INSTALL_DIR "${_hipspv_root}/lib")
  set(${_hipspv_prefix}_BIN_INSTALL_DIR "${_hipspv_root}/bin")
  set(${_hipspv_prefix}_LIBRARIES hip::host hip::device)
endforeach()

if(NOT TARGET hip::host)
  add_library(hip::host SHARED IMPORTED)
  set_target_properties(hip::host PROPERTIES
    IMPORTED_LOCATION "${_hipspv_root}/lib/libhipspv_runtime.so"
    IMPORTED_SONAME libhipspv_runtime.so
    INTERFACE_INCLUDE_DIRECTORIES "${_hipspv_root}/include")

  # The name that projects written for ROCm often use.
  add_library(hip::amdhip64 INTERFACE IMPORTED)
  set_target_properties(hip::amdhip64 PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)

  add_library(hip::device INTERFACE IMPORTED)
  set_target_properties(hip::device PROPERTIES
    INTERFACE_LINK_LIBRARIES hip::host
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-xhip>")
endif()

# A target cannot choose its compiler. So unless the project's is hipcc, its commands go through
# a script that gives hipcc those with HIP's options.
get_filename_component(_hipspv_compiler "${CMAKE_CXX_COMPILER}" REALPATH)
if(NOT _hipspv_compiler STREQUAL HIP_HIPCC_EXECUTABLE)
  foreach(_hipspv_rule COMPILE_OBJECT LINK_EXECUTABLE CREATE_SHARED_LIBRARY CREATE_SHARED_MODULE)
    if(CMAKE_CXX_${_hipspv_rule} MATCHES "^<CMAKE_CXX_COMPILER>")
      string(PREPEND CMAKE_CXX_${_hipspv_rule} "\"${_hipspv_root}/lib/cmake/hip/choose-compiler\" ")
    endif()
  endforeach()
endif()
