# find_package(rocthrust). Its headers are on hipcc's path already.
include("${CMAKE_CURRENT_LIST_DIR}/../hip/header-library.cmake")
_hipspv_header_library(roc::rocthrust)
