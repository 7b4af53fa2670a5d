// Destroying a busy stream returns at once; its work still finishes.
#include "../case.h"
#include <atomic>
#include <chrono>

static std::atomic<int> went_on, saw;

static void wait_for_main(void *) {
  auto end = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  while (!went_on && std::chrono::steady_clock::now() < end) {}
  saw = went_on.load();
}

int main() {
  hipStream_t stream;
  CHECK(hipStreamCreate(&stream));
  CHECK(hipLaunchHostFunc(stream, wait_for_main, nullptr));
  CHECK(hipStreamDestroy(stream));
  went_on = 1;
  finish();
  printf("%d\n", saw.load());
}
