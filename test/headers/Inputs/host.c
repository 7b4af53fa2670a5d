#include <hip/hip_runtime.h>

#ifdef __cplusplus
#include <memory> // Uses __noinline__ as an attribute.
#endif

#define LAYOUT(V, size, alignment) static_assert(sizeof(V) == size && __alignof__(V) == alignment, #V)
LAYOUT(char1, 1, 1);
LAYOUT(uchar2, 2, 2);
LAYOUT(char3, 3, 1);
LAYOUT(uchar4, 4, 4);
LAYOUT(short3, 6, 2);
LAYOUT(ushort4, 8, 8);
LAYOUT(int2, 8, 8);
LAYOUT(float3, 12, 4);
LAYOUT(float4, 16, 16);
LAYOUT(ulong2, 16, 16);
LAYOUT(double3, 24, 8);
LAYOUT(double4, 32, 16);

static __host__ __device__ __forceinline__ int sum(int3 v) { return v.x + v.y + v.z; }

int main(void) {
#ifdef __cplusplus
  assert(make_int2(1, 2) * 3 == make_int2(3, 6));
  hipChannelFormatDesc format = hipCreateChannelDesc<short2>();
  assert(format.y == 16 && format.z == 0 && format.f == hipChannelFormatKindSigned);
  assert(hipCreateChannelDesc<double>().f == hipChannelFormatKindNone);
#endif
  return sum(make_int3(1, 2, 3)) == 6 ? hipSuccess : hipErrorUnknown;
}
