// Times the smallest pieces of work, whichever API queues them.
#pragma once
#include "../api/timing.h"

#include <numeric>

template <class Launch> int run_cases(Launch launch_empty) {
  constexpr int SAMPLES = 20, REPEATS = 200, COUNT = 64;
  int sent[COUNT], received[COUNT] = {};
  std::iota(sent, sent + COUNT, 1);
  int *memory = (int *)allocate(sizeof sent);
  int step = 0;
  report_time("queued launch", SAMPLES, REPEATS, [&] { launch_empty(memory, step++); });
  report_time("synchronised launch", SAMPLES, REPEATS, [&] {
    launch_empty(memory, step++);
    synchronize();
  });
  report_time("copy to device", SAMPLES, REPEATS, [&] { upload(memory, sent, sizeof sent); });
  report_time("copy to host", SAMPLES, REPEATS, [&] { download(received, memory, sizeof sent); });
  release(memory);
  return std::equal(sent, sent + COUNT, received) ? 0 : 1;
}
