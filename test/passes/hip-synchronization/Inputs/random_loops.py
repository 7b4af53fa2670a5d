"""Prints a HIP program of kernels that leave one loop of barriers: random_loops.py SEED COUNT.

It checks itself against the same statements, which the host runs for one thread after another.
"""

import random
import sys

PRELUDE = """#include <hip/hip_runtime.h>
#include <cstring>
#include <initializer_list>
#define LEAVE(condition) out[t] = v ^ w; if (condition) { DONE; }
#define MIX(x) { unsigned old = v; v = w * 31 + (x); w = old ^ old >> 7; }
#define SWAP { unsigned old = v; v = w; w = old; }
#define EACH(code) for (int t = 0; t < N; t++) if (!done[t]) { auto &v = vs[t], &w = ws[t]; code }
constexpr int N = 80;
int check(const char *name, void (*kernel)(unsigned *, int), void (*host)(unsigned *, int)) {
  unsigned *out, expected[N], found[N];
  if (hipMalloc((void **)&out, sizeof found) != hipSuccess) return 1;
  for (int trips : {0, 1, 6}) {
    host(expected, trips);
    kernel<<<1, N>>>(out, trips);
    if (hipMemcpy(found, out, sizeof found, hipMemcpyDeviceToHost) != hipSuccess) return 1;
    if (memcmp(found, expected, sizeof found)) return printf("%s is wrong\\n", name);
  }
  return 0;
}"""


def phase(rng, step, first, cells):
    """Reads what the last barrier made visible, and writes the other half of the cells."""
    k = rng.randrange(2, 40)
    statements = [
        f"LEAVE((v ^ t) % {k + 8} == 0)",
        f"LEAVE(t / 16 == {step} + {k % 4})",
        "SWAP",
        f"MIX(t * {step} + {k})",
        f"if (w >> {k % 9} & 1) MIX({k})",
        f"for (unsigned i = 0; i < (t + {k}) % 4; i++) MIX(i)",
    ]
    read = "" if first else f"MIX(cells[({cells} + 1) % 2][(t + {k}) % N])"
    return f"{read} {' '.join(rng.sample(statements, 3))} cells[{cells} % 2][t] = v;"


def kernel(rng, name):
    before, inside = rng.randrange(2), rng.randrange(1, 4)
    trips = rng.choice(["trips", "trips + t % 3", "trips + 1"])
    start = "cells[0][t] = cells[1][t] = t;"
    prefix = [f"LEAVE(t >= {rng.randrange(40, 80)})"]
    prefix += [phase(rng, 0, True, 1) for _ in range(before)]
    body = [phase(rng, "step", False, f"(step * {inside} + {i})") for i in range(inside)]
    end = "LEAVE(true)"
    device = "".join(f"{code} __syncthreads();\n" for code in body)
    host = "".join(f"EACH({code})\n" for code in body)
    return f"""#define DONE return
__global__ void {name}(unsigned *out, int trips) {{
  __shared__ unsigned cells[2][N];
  unsigned t = threadIdx.x, v = t, w = 7;
  {start} __syncthreads();
  {" ".join(prefix)} {"__syncthreads();" * before}
  for (unsigned step = 0; step < {trips}; step++) {{ {device} }}
  {end}
}}
#undef DONE
#define DONE done[t] = true; continue
void {name}_on_host(unsigned *out, int trips) {{
  unsigned cells[2][N], vs[N], ws[N];
  bool done[N] = {{}};
  EACH(v = t; w = 7; {start})
  EACH({" ".join(prefix)})
  for (unsigned step = 0; step < 10; step++) {{ EACH(LEAVE(step >= {trips})) {host} }}
}}
#undef DONE"""


rng = random.Random(int(sys.argv[1]))
names = [f"kernel{number}" for number in range(int(sys.argv[2]))]
print(PRELUDE, *(kernel(rng, name) for name in names), sep="\n")
checks = " | ".join(f'check("{name}", {name}, {name}_on_host)' for name in names)
print(f"int main() {{ return ({checks}) != 0; }}")
