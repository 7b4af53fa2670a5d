"""usage: addresses.py SEED COUNT FILE.hip

Writes kernels that store to and load from shared memory at random indices, and compiles them. Tries
every pair of lanes to find those in which two meet, and fails if one of them was given no wait.
"""

import itertools
import random
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SIZE, MIDDLE = 4096, 1024
LOOPS = {
    "int i = 1;": lambda t, n, w: [1],
    "for (int i = 0; i < 3; i++)": lambda t, n, w: range(3),
    "for (int i = 0; i < n; i++)": lambda t, n, w: range(n),
    "for (int i = t; i < 200; i += w)": lambda t, n, w: range(t, 200, w),
    "for (int i = t % 32; i < 70; i += 32)": lambda t, n, w: range(t % 32, 70, 32),
    "for (int i = 16; i > 0; i /= 2)": lambda t, n, w: [16, 8, 4, 2, 1],
    "for (int i = 1; i < 32; i *= 2)": lambda t, n, w: [1, 2, 4, 8, 16],
}
# Each is C, and Python once its division is replaced.
LANES = ["t", "t", "t", "t % 32", "t / 32", "t / 4", "(t & 7)", "(t & ~3)", "(t ^ 1)", "(t & 12)"]
LANES += ["(t >> 1)", "(t + 5) % 16", "i", "t * i", "t * n", "i * w", "t % w", "((t << 2) | 1)"]
UNIFORM = ["0", "0", "1", "2", "3", "16", "31", "32", "64", "i", "n", "w", "w / 2"]
GUARDS = ["1", "1", "t < 16", "t >= 16", "t < i", "t % 2 == 0", "t % 32 == 0", "t == 3", "t < n"]
GUARDS += ["(t & 4) != 0", "t % 32 < 8", "t != 0", "t + 1 < w", "t / 32 == 1"]


def index(rng, like=None):
    lane = (
        like
        if like and rng.random() < 0.7
        else f"{rng.choice([1, 1, 2, 4, 33, -1])} * ({rng.choice(LANES)})"
    )
    return lane, f"{MIDDLE} + {lane} {rng.choice('++-')} {rng.choice(UNIFORM)}"


def lanes_meet(loop, accesses):
    functions = [
        [eval(f"lambda t, i, n, w: {text.replace('/', '//')}") for text in access]
        for access in accesses
    ]
    for n, w in itertools.product([1, 2, 3, 5, 8], [8, 32, 48, 64]):
        writers, readers = defaultdict(set), defaultdict(set)
        for (guard, place), seen in zip(functions, (writers, readers), strict=True):
            for t in range(w):
                for i in LOOPS[loop](t, n, w):
                    if guard(t, i, n, w) and 0 <= place(t, i, n, w) < SIZE:
                        seen[t // 32, place(t, i, n, w)].add(t)
        if any(len(lanes | readers[at]) > 1 for at, lanes in writers.items() if at in readers):
            return True
    return False


def main(seed, count, file):
    rng, kernels, meeting = random.Random(seed), [], set()
    for line in range(1, count + 1):
        loop, (lane, stored) = rng.choice(list(LOOPS)), index(rng)
        write, read = (rng.choice(GUARDS), stored), (rng.choice(GUARDS), index(rng, lane)[1])
        steps = [f"if ({write[0]}) s[{write[1]}] = t;", f"if ({read[0]}) sum += s[{read[1]}];"]
        # A compiler may hand a lane what it has just stored.
        if write[1] == read[1] or rng.random() < 0.5:
            steps.reverse()
        kernels.append(
            f"__global__ void k{line}(int *out, int n) {{ __shared__ int s[{SIZE}]; "
            f"int t = threadIdx.x, w = blockDim.x, sum = 0; {loop} {{ {' '.join(steps)} }} "
            "out[blockIdx.x * w + t] = sum; }"
        )
        if lanes_meet(loop, [write, read]):
            meeting.add(line)
    file.write_text("\n".join(kernels) + "\n")
    command = [
        "hipcc",
        "-O0",
        "-w",
        "-Rpass=hip",
        "--offload-device-only",
        "-c",
        file,
        "-o",
        f"{file}.o",
    ]
    remarks = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    waiting = {
        int(line) for line in re.findall(r":(\d+):\d+: remark: .*lanes of a warp wait", remarks)
    }
    for line in sorted(meeting - waiting):
        print("no wait in", kernels[line - 1])
    apart, needless = count - len(meeting), len(waiting - meeting)
    print(f"{len(meeting)} meet, {len(meeting - waiting)} missed; {apart} apart, {needless} wait")
    return bool(meeting - waiting) or not meeting or needless > 2 * apart / 3


sys.exit(main(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])))
