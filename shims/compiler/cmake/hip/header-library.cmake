# For the packages of libraries that are only headers.

include("${CMAKE_CURRENT_LIST_DIR}/hip-config.cmake")

function(_hipspv_header_library)
  foreach(target IN LISTS ARGN)
    if(NOT TARGET ${target})
      add_library(${target} INTERFACE IMPORTED)
      set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES hip::device)
    endif()
  endforeach()
endfunction()
