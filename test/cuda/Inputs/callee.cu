__device__ int base = 21;
__device__ int plus_base(int x) { return x + base; }
