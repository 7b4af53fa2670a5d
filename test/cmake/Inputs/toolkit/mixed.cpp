#include <cstdio>

int architecture();

int main() { printf("CUDA %d\n", architecture()); }
