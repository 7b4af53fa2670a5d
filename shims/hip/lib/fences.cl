// Memory fences. LLVM's `fence` names no address space, and SPIR-V then orders no memory.
// The signal fences hold back accesses through __restrict__ pointers, as in barriers.h.

#include "library.h"

#define ALL_MEMORY (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define FENCE(name, scope)                                                                         \
  EXPORT(void, name, (void)) {                                                                     \
    __atomic_signal_fence(__ATOMIC_SEQ_CST);                                                       \
    atomic_work_item_fence(ALL_MEMORY, memory_order_seq_cst, scope);                               \
    __atomic_signal_fence(__ATOMIC_SEQ_CST);                                                       \
  }

FENCE(__threadfence_block, memory_scope_work_group)
FENCE(__threadfence, memory_scope_device)
FENCE(__threadfence_system, memory_scope_all_svm_devices)
