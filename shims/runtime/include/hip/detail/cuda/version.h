/* The version of CUDA whose interface these headers follow. cucc and the runtime read it here. */
#pragma once

#define __HIPSPV_CUDA_MAJOR 12
#define __HIPSPV_CUDA_MINOR 6
#define __HIPSPV_CUDA_VERSION 12060
