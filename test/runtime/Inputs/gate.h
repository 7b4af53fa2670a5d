// Holds a stream back until it is opened, so that tests of ordering need no timing.
#pragma once
#include "check.h"
#include <atomic>
#include <unistd.h>

struct Gate {
  std::atomic<bool> is_open{false};
  explicit Gate(hipStream_t stream) {
    auto wait = [](void *gate) {
      while (!((Gate *)gate)->is_open) usleep(100);
    };
    OK(hipLaunchHostFunc(stream, wait, this));
  }
  void open() { is_open = true; }
};

inline hipStream_t new_stream(unsigned flags = hipStreamDefault) {
  hipStream_t stream;
  OK(hipStreamCreateWithFlags(&stream, flags));
  return stream;
}
