/* What the runtime offers to hipspv's own libraries. Each launch gives a hipError_t, and can be captured. */
#pragma once

#include "handles.h"
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How many threads run the current device's kernels, if those are the host's own code. Otherwise 0. */
int hipspvHostCores(void);

/* Has those threads call `function` with each index below `count`, and with a copy of `argument`. A bad
   access is the launch's error, as in a kernel. The function has 32 MiB of stack. */
int hipspvLaunchHostBlocks(__hipspv_stream stream, const char *name,
                           void (*function)(const unsigned *index, const void *argument),
                           unsigned count, const void *argument, size_t size);

/* Copies within or between the host's and the device's memory, and waits for that. */
typedef int (*hipspvCopy)(void *copier, void *to, const void *from, size_t size);

/* Has the stream's thread call `function`, whose failure is the device's. `release` is called once
   neither the stream nor a graph needs `argument`, even if the launch fails. */
int hipspvLaunchHostWork(__hipspv_stream stream, int (*function)(void *argument, hipspvCopy copy, void *copier),
                         void *argument, void (*release)(void *argument));

#ifdef __cplusplus
}
#endif
