"""Random CUDA kernels that have one right answer, and the means to check a compiler against it."""
