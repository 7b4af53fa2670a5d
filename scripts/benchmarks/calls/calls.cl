kernel void empty(global int *memory, int count) {}
