// Memory fences. LLVM's `fence` names no address space, and SPIR-V then orders no memory.
// The signal fences hold back accesses through __restrict__ pointers, as in barriers.h.

#include "library.h"

void __hipspv_fence(int scope);

#define FENCE(name, scope)                                                                         \
  EXPORT(void, name, (void)) {                                                                     \
    __atomic_signal_fence(__ATOMIC_SEQ_CST);                                                       \
    __hipspv_fence(scope);                                                                         \
    __atomic_signal_fence(__ATOMIC_SEQ_CST);                                                       \
  }

FENCE(__threadfence_block, 0)
FENCE(__threadfence, 1)
FENCE(__threadfence_system, 2)
