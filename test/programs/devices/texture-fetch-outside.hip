// tex1Dfetch gives zero outside the memory, and reaches all of a long texture.
// Under chipStar's contract a texture is an image, which cannot be so long.
// EXCLUDE: contract=chipstar
#include "../case.h"
#include <cstring>

__global__ void look(hipTextureObject_t texture, int count, int *out) {
  int places[6] = {0, count - 1, -1, count, count + 5, 1 << 30};
  for (int i = 0; i < 6; i++) out[i] = tex1Dfetch<int>(texture, places[i]);
}

int main() {
  for (int count : {100, 1 << 20, (1 << 24) + 2}) {
    std::vector<int> host(count);
    for (int i = 0; i < count; i++) host[i] = i + 1;
    hipResourceDesc resource;
    hipTextureDesc modes;
    memset(&resource, 0, sizeof resource), memset(&modes, 0, sizeof modes);
    resource.resType = hipResourceTypeLinear;
    resource.res.linear.devPtr = upload(host);
    resource.res.linear.desc = hipCreateChannelDesc<int>();
    resource.res.linear.sizeInBytes = count * sizeof(int);
    hipTextureObject_t texture;
    CHECK(hipCreateTextureObject(&texture, &resource, &modes, nullptr));
    int *out = zeros<int>(6);
    look<<<1, 1>>>(texture, count, out);
    show(out, 6);
  }
}
