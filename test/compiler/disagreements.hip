// Where the device would not find what the host gave it, the build fails and names the line.
//
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: not hipcc -c %s 2>&1 | FileCheck %s --implicit-check-not=error:
// The host's job comes first here.
// RUN: not hipcc -fgpu-rdc %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: ls | count 0
// RUN: cp %s 'ü disagreements.hip'
// RUN: not hipcc --save-temps -c ü* 2>&1 | FileCheck %s --implicit-check-not=error:

#ifdef __HIP_DEVICE_COMPILE__
#define EITHER(on_host, on_device) on_device
#else
#define EITHER(on_host, on_device) on_host
#endif

struct Shifted { EITHER(int extra;, ) int x; };
struct Longer { int x; EITHER(int extra;, ) };
struct Shorter { int y; EITHER(, int x;) };
struct Wider { EITHER(double, float) x; };
struct Swapped { int EITHER(x, y), EITHER(y, x); };
struct Bits { unsigned EITHER(y : 3, y : 4), x : 2; };
struct Derived : Shifted {};
struct Nested { Swapped *inner; };
struct Several { Longer several[2]; };
struct Reals { EITHER(double, float) *reals; };

template <class T> __global__ void by_value(T value, int *out) { *out = value.x; }
template <class T> __global__ void by_pointer(T *pointer) { pointer[threadIdx.x].x = 1; }
__global__ void inner(Nested nested) { nested.inner->x = 1; }
__global__ void reals(Reals data) { *data.reals = 1; }
__global__ void several(Several value, int *out) { *out = value.several[1].x; }
__global__ void shorter(Shorter value, int *out) { *out = value.EITHER(y, x); }
template <class F> __global__ void once(F f) { f(); }
extern "C" __global__ void in_c(int
#ifdef __HIP_DEVICE_COMPILE__
, int = 0
#endif
) {}
__global__ void elsewhere(Shifted);
struct Tile { int x[EITHER(2, 4)]; };
__global__ void tiled(Tile tile, int *out) { *out = tile.x[threadIdx.x]; }
__device__ Swapped variable;
__global__ void reads(int *out) { *out = variable.x; }
static __device__ const int unseen = 1;

// CHECK: error: hipspv found {{[0-9]+}} errors between the host and the device
void launch(int *out, int a, int b, Swapped *swapped, Longer *longer) {
  swapped->y = 0;
  // CHECK: disagreements.hip:[[@LINE+2]]:{{[0-9]+}}: error: the host and the device disagree about kernel 'by_value<Shifted>': 'value.x' has an offset of 4 bytes on the host, and of 0 bytes on the device
  // CHECK-NEXT: note: it is declared at {{.*}}disagreements.hip:28:
  by_value<<<1, 1>>>(Shifted{}, out);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'value.x' exists only on the device
  shorter<<<1, 1>>>({}, out);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'value.x' has a size of 8 bytes on the host, and of 4 bytes
  by_value<<<1, 1>>>(Wider{}, out);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'value.x' has an offset of 3 bits on the host, and of 4 bits
  by_value<<<1, 1>>>(Bits{}, out);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'by_value<Derived>': 'value.x' has an offset
  by_value<<<1, 1>>>(Derived{}, out);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'pointer->x' has an offset
  by_pointer<<<1, 1>>>(swapped);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'pointer[]' has a size of 8 bytes on the host
  by_pointer<<<1, 1>>>(longer);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'nested.inner->x' has an offset
  inner<<<1, 1>>>({});
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'value.several[]' has a size
  several<<<1, 1>>>({}, out);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'tile.x' has a size of 8 bytes on the host, and of 16
  tiled<<<1, 1>>>({}, out);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'data.reals[]' has a size of 8 bytes on the host
  reals<<<1, 1>>>({});
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'elsewhere': '(parameter 1).x' has an offset
  elsewhere<<<1, 1>>>({});
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} its parameters number 1 on the host, and 2 on the device
  in_c<<<1, 1>>>(1);

  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'f' captures 'a' only on the device
  once<<<1, 1>>>([=] { *out = EITHER(0, a); });
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'f' captures 'a' only on the host
  once<<<1, 1>>>([=] { *out = EITHER(a, b); });
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} 'f.b' has an offset
  once<<<1, 1>>>([=] { *out = EITHER(a - b, b - a); });

  // CHECK: hip:[[@LINE+1]]:{{.*}} error: {{.*}} variable 'variable': 'variable.x' has an offset
  (void)hipMemcpyToSymbol(variable, out, 8);
#ifndef __HIP_DEVICE_COMPILE__
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: the host uses kernel 'by_value<Longer>', but it was not compiled for the device
  by_value<<<1, 1>>>(Longer{}, out);
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: the host uses kernel 'once<(lambda at {{.*}})>', but it was not
  once<<<1, 1>>>([] {});
  // CHECK: hip:[[@LINE+1]]:{{.*}} error: the host uses variable 'unseen', but it was not
  (void)hipMemcpyFromSymbol(out, unseen, 4);
#endif
}
