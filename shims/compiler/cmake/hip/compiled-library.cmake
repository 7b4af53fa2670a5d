# For the packages of BLAS and the other compiled libraries. `name` is the one that programs link.

include("${CMAKE_CURRENT_LIST_DIR}/hip-config.cmake")

function(_hipspv_compiled_library name target)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    set_target_properties(${target} PROPERTIES
      INTERFACE_LINK_LIBRARIES "${hip_LIB_INSTALL_DIR}/lib${name}.so;hip::host")
  endif()
  foreach(prefix ${name} ${ARGN})
    set(${prefix}_INCLUDE_DIRS "${hip_INCLUDE_DIR}" PARENT_SCOPE)
    set(${prefix}_LIBRARIES ${target} PARENT_SCOPE)
  endforeach()
endfunction()
