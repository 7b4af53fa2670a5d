// Variables that the host cannot name, tables of addresses, templates, and large or odd layouts.
#include "case.h"

struct __attribute__((packed)) Odd { char tag; int *target; short tail; };
struct Ring { Ring *next; int value; };

__device__ int total = 11, plain[5] = {1, 2, 3, 4, 5};
__device__ Odd odd = {1, plain + 3, -2};
__device__ Ring last = {nullptr, 20}, second = {&last, 30}, first = {&second, 40};
__device__ char three[3] = {7, 0, 9};
__device__ double sparse[100000] = {1, 0, 0, 2.5};
__device__ __align__(256) char aligned[1] = {4};
__constant__ short squares[40] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225, 256, 289, 324, 361,
    400, 441, 484, 529, 576, 625, 676, 729, 784, 841, 900, 961, 1024, 1089, 1156, 1225, 1296, 1369, 1444, 1521};
static __device__ int *hidden = &total;
template <int N> __device__ int device_only = N;
template <int N> __device__ int *points_at = &device_only<N>;
template <int N> __device__ int host_too = N;

NOINLINE int ticket() { static int next = 100; return next++; }
NOINLINE char initial(int i) { const char *const names[] = {"north", "east", "south", "west"}; return names[i][0]; }

__global__ void k(int *out, int i) {
  int results[] = {total++, *odd.target + odd.tail, first.next->next->value + first.next->value, three[2 * i],
                   int(2 * sparse[3 * i] + sparse[99999]), int((size_t)aligned % 256) + aligned[0], squares[39 * i], *hidden,
                   device_only<6>++, *points_at<6>, host_too<8>, ticket(), initial(i)};
  for (int n = 0; n < 13; n++) out[n] = results[n];
}
int main() {
  int *out = zeros<int>(13), changed = 80;
  k<<<1, 1>>>(out, 1);
  show(out, 13);
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(host_too<8>), &changed, sizeof changed));
  k<<<1, 1>>>(out, 0);
  show(out, 13);
  CHECK(hipDeviceReset());
  out = zeros<int>(13);
  k<<<1, 1>>>(out, 1);
  show(out, 13);
}
