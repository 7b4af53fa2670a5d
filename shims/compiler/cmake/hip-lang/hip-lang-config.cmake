# CMake loads this when a project enables the HIP language.

# For the platform `spirv`, CMake names files of chipStar's. Our compiler knows what it needs.
string(REGEX REPLACE " --offload=spirv64 .*/spirv_fixups\\.h\"" ""
  CMAKE_HIP_COMPILE_OBJECT "${CMAKE_HIP_COMPILE_OBJECT}")
foreach(_hipspv_rule LINK_EXECUTABLE CREATE_SHARED_LIBRARY CREATE_SHARED_MODULE)
  string(REGEX REPLACE " \"[^\"]*/libCHIP\\.so\"" ""
    CMAKE_HIP_${_hipspv_rule} "${CMAKE_HIP_${_hipspv_rule}}")
endforeach()

# CMake links this to each target with HIP sources, whichever compiler links that target.
get_filename_component(_hipspv_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device SHARED IMPORTED)
  set_target_properties(hip-lang::device PROPERTIES
    IMPORTED_LOCATION "${_hipspv_root}/lib/libhipspv_runtime.so"
    IMPORTED_SONAME libhipspv_runtime.so
    INTERFACE_INCLUDE_DIRECTORIES "${_hipspv_root}/include")
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
