include("${CMAKE_CURRENT_LIST_DIR}/../hip/compiled-library.cmake")
_hipspv_compiled_library(rccl roc::rccl RCCL)
_hipspv_compiled_library(rccl rccl::rccl)
