// malloc and free, without a lock: threads that run in lockstep would deadlock on one.
//
// The runtime supplies zeroed memory that starts with its own size. It is cut into granules, each
// with a bit that says whether it is taken, and a block is one granule that holds its length,
// followed by the data. Programs of different releases can share a heap, so this layout is fixed.

// Clang knows of no lock-free width for SPIR-V, but still emits the instructions.
#pragma clang diagnostic ignored "-Watomic-alignment"

#define GRANULE 16

typedef struct {
  ulong bytes;
  // Where the next search starts. It spreads threads out, and need not be exact.
  uint cursor, unused;
  uint taken[];
} Heap;

// Not `const`: a call must stay behind the test for null in `free`, since it may abort.
global Heap *__hipspv_heap(int allocates);
__attribute__((noreturn)) void __hipspv_abort(uint reason);

// Whole groups of 128 granules, whose bits fill one more granule.
static uint granule_count(global Heap *heap) {
  ulong groups = (heap->bytes - sizeof(Heap)) / (129 * GRANULE);
  return 128 * (groups < 1 << 23 ? groups : 1 << 23);
}

static global char *granule(global Heap *heap, uint index) {
  return (global char *)heap->taken + granule_count(heap) / 8 + (ulong)index * GRANULE;
}

// The bits of the granules from `start` up to `end` that lie in the same word as `start`'s.
static uint bits_from(uint start, uint end) {
  uint count = end - start;
  return (count < 32 ? (1u << count) - 1 : ~0u) << start % 32;
}

static uint next_word(uint index) { return (index | 31) + 1; }

static void give_back(global Heap *heap, uint start, uint end) {
  for (uint at = start; at < end; at = next_word(at))
    __atomic_fetch_and(&heap->taken[at / 32], ~bits_from(at, end), __ATOMIC_RELEASE);
}

// Takes the granules and returns `start`, or takes none and returns the next start worth trying.
static uint take(global Heap *heap, uint start, uint end) {
  for (uint at = start; at < end; at = next_word(at)) {
    global uint *word = &heap->taken[at / 32];
    uint wanted = bits_from(at, end), seen = __atomic_load_n(word, __ATOMIC_RELAXED);
    while (!(seen & wanted)) {
      uint before = __sync_val_compare_and_swap(word, seen, seen | wanted);
      if (before == seen) break;
      seen = before;
    }
    if (seen & wanted) {
      give_back(heap, start, at);
      return seen == ~0u ? next_word(at) : next_word(at) - __builtin_clz(seen & wanted);
    }
  }
  return start;
}

__attribute__((noinline)) void *__hipspv_malloc(ulong bytes) {
  global Heap *heap = __hipspv_heap(1);
  uint count = granule_count(heap);
  if (bytes > (ulong)count * GRANULE || count == 0) return 0;
  uint length = 1 + (bytes + GRANULE - 1) / GRANULE;
  uint start = __atomic_fetch_add(&heap->cursor, length, __ATOMIC_RELAXED) % count;
  for (uint passed = 0; passed < count;) {
    uint next = start + length <= count ? take(heap, start, start + length) : count;
    if (next == start) {
      if (passed) __atomic_store_n(&heap->cursor, start + length, __ATOMIC_RELAXED);
      *(global uint *)granule(heap, start) = length;
      return granule(heap, start + 1);
    }
    passed += next - start;
    start = next % count;
  }
  return 0;
}

__attribute__((noinline)) void __hipspv_free(void *block) {
  if (!block) return;
  global Heap *heap = __hipspv_heap(0);
  ulong offset = (ulong)(global char *)block - (ulong)granule(heap, 1);
  uint start = offset / GRANULE;
  bool is_block = offset % GRANULE == 0 && offset / GRANULE < granule_count(heap);
  uint length = is_block ? *(global uint *)granule(heap, start) : 0;
  // Not from malloc, or freed already.
  if (length == 0 || length > granule_count(heap) - start) __hipspv_abort(1);
  *(global uint *)granule(heap, start) = 0;
  give_back(heap, start, start + length);
}
