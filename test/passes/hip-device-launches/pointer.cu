// RUN: not cucc -rdc=true %s -o %t 2>&1 | FileCheck %s
__global__ void parent(void (*child)()) {
  // CHECK: pointer.cu:[[@LINE+1]]:{{.*}}error: a launch from the device must name its kernel
  child<<<1, 1>>>();
}

int main() {}
