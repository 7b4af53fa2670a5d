cmake_minimum_required(VERSION 3.21)
project(languages ${LANGUAGES})

if(HIP IN_LIST LANGUAGES)
  add_executable(with_hip main.hip)
endif()

if(CUDA IN_LIST LANGUAGES)
  add_executable(with_cuda main.cpp launch.cu answer.cu)
  set_target_properties(with_cuda PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_STANDARD 17)
  target_compile_options(with_cuda PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
endif()
