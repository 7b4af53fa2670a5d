/* Starts each of CUDA's headers. Unless one of HIP's came before, the source then has CUDA's types,
   and lacks what only HIP has, which could win over a program's own functions and operators. */
#pragma once

#ifndef __HIPSPV_TAGS_CHOSEN
#define __HIPSPV_CUDA
#endif
#include <hip/detail/handles.h>
