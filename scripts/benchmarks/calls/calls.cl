kernel void empty(global int *memory, int step) {}
