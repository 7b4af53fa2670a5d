// Adds two vectors and checks the sum, whichever API launches the kernel.
#pragma once
#include <initializer_list>

constexpr int COUNT = 1024, BLOCK = 256;

template <class Launch> int add_vectors(Launch launch) {
  float host[COUNT];
  for (int i = 0; i < COUNT; i++) host[i] = i;
  float *a = (float *)allocate(sizeof host), *b = (float *)allocate(sizeof host);
  float *sum = (float *)allocate(sizeof host);
  upload(a, host, sizeof host);
  upload(b, host, sizeof host);
  launch(sum, a, b);
  download(host, sum, sizeof host);
  for (float *memory : {a, b, sum}) release(memory);
  for (int i = 0; i < COUNT; i++)
    if (host[i] != 2 * i) return 1;
  return 0;
}
