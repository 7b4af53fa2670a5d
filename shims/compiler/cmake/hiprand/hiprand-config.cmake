include("${CMAKE_CURRENT_LIST_DIR}/../hip/compiled-library.cmake")
_hipspv_compiled_library(hiprand hip::hiprand HIPRAND)
