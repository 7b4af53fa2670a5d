// Launches from the device, which are left in a queue for the runtime.

// shims/abi/src/launches.rs has the same layout and numbers.
enum { RECORDS_OFFSET = 8, CAPACITY = 16 << 20 };

typedef struct {
  uint grid[3], block[3], shared_bytes, is_tail;
} Shape;

typedef struct {
  uint size, name_size;
  Shape shape;
} Header;

// Each thread has one. hip-launch-values knows its size.
typedef struct {
  Shape shape;
  int error;
} State;

private State *__hipspv_launch_state(void);
global uint *__hipspv_launch_queue(void);

enum { INVALID_CONFIGURATION = 9, TAIL_STREAM = 3 };

#define EXPORT(Result, name, ...)                                                                  \
  __attribute__((always_inline)) Result name(__VA_ARGS__) __asm__("hipspv.launch." #name);         \
  Result name(__VA_ARGS__)

EXPORT(int, configure, uint gx, uint gy, uint gz, uint bx, uint by, uint bz, ulong shared_bytes, ulong stream) {
  private State *state = __hipspv_launch_state();
  state->shape = (Shape){{gx, gy, gz}, {bx, by, bz}, shared_bytes, stream == TAIL_STREAM};
  if (gx - 1 < 0x7fffffff && gy - 1 < 65535 && gz - 1 < 65535 && bx - 1 < 1024 && by - 1 < 1024 &&
      bz - 1 < 64 && bx * by * bz <= 1024 && shared_bytes >> 32 == 0)
    return 0;
  return state->error = INVALID_CONFIGURATION;
}

EXPORT(int, error, int clears) {
  private State *state = __hipspv_launch_state();
  int last = state->error;
  if (clears) state->error = 0;
  return last;
}

// Gives the place for the name and the arguments, or null. The runtime sees that the queue was full.
static global void *take(uint name_size, uint body_size) {
  global uint *taken = __hipspv_launch_queue();
  uint size = sizeof(Header) + body_size;
  // Without this, the count could go round.
  if (*(volatile global uint *)taken > CAPACITY) return (global void *)0ul;
  uint start = __sync_fetch_and_add(taken, size);
  if (start > CAPACITY - size) return (global void *)0ul;
  global Header *header = (global Header *)((global char *)taken + RECORDS_OFFSET + start);
  *header = (Header){size, name_size, __hipspv_launch_state()->shape};
  return header + 1;
}

EXPORT(global void *, reserve, uint name_size, uint body_size) { return take(name_size, body_size); }

// Without a source, it is a fill with `byte`.
EXPORT(void, transfer, ulong to, ulong from, ulong size, ulong byte, ulong stream) {
  __hipspv_launch_state()->shape.is_tail = stream == TAIL_STREAM;
  global ulong *body = take(0, 4 * sizeof(ulong));
  if (body) body[0] = to, body[1] = from, body[2] = size, body[3] = byte;
}
