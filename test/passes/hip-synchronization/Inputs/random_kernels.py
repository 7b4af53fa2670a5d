"""Prints a HIP program of random kernels that checks itself: random_kernels.py SEED COUNT.

Each statement is made twice: as text, and as a function that runs it in lockstep for a set of
threads and returns those that go on. The second gives the expected values.
"""

import random
import sys

WORD = 0xFFFFFFFF
SHAPES = [(64, 1), (45, 1), (96, 1), (12, 6)]


class Maker:
    def __init__(self, rng, name):
        self.rng, self.name = rng, name
        self.shape = rng.choice(SHAPES)
        self.count = self.shape[0] * self.shape[1]
        self.has_warps = rng.random() < 0.65
        self.helpers = []
        self.v = list(range(self.count))
        self.w = [7] * self.count
        self.cells = [0] * self.count
        self.out = [0] * self.count
        self.broken, self.continued = set(), set()

    def condition(self):
        k = self.rng.randrange(2, 9)
        return self.rng.choice(
            [
                (f"v >> {k} & 1", lambda t: self.v[t] >> k & 1),
                (f"v % {k + 2} == 0", lambda t: self.v[t] % (k + 2) == 0),
                (f"t / 32 == {k % 2}", lambda t: t // 32 == k % 2),
                (f"(t + w) % {k} == 1", lambda t: ((t + self.w[t]) & WORD) % k == 1),
            ]
        )

    def mix(self, text, value):
        """Folds `value(t, threads)` into v, once every thread has read what it needs."""

        def run(threads):
            for t, word in [(t, value(t, threads)) for t in threads]:
                self.v[t], self.w[t] = (self.w[t] * 31 + word) & WORD, self.v[t] ^ self.v[t] >> 7
            return threads

        return f"{{ unsigned x = {text}; mix(v, w, x); }}", run

    def arithmetic(self):
        k = self.rng.randrange(1000)
        return self.mix(f"v * t + {k}", lambda t, _: self.v[t] * t + k)

    def exchange(self):
        k = self.rng.randrange(self.count)
        text, read = self.mix(
            f"cells[(t + {k}) % {self.count}]", lambda t, _: self.cells[(t + k) % self.count]
        )

        def run(threads):
            for t in threads:
                self.cells[t] = self.v[t]
            return read(threads)

        return f"cells[t] = v; __syncthreads(); {text} __syncthreads();", run

    def warp_function(self):
        text, holds = self.condition()

        def peers(t, threads):
            return [u for u in threads if u // 32 == t // 32]

        def votes(t, threads):
            return sum(1 << u % 32 for u in peers(t, threads) if holds(u))

        def of_alike(t, threads):
            return self.v[max(u for u in peers(t, threads) if bool(holds(u)) == bool(holds(t)))]

        def of_first(t, threads):
            return self.v[min(peers(t, threads))]

        return self.rng.choice(
            [
                self.mix(f"__ballot({text})", votes),
                self.mix("__shfl(v, __ffs(__activemask()) - 1)", of_first),
                self.mix(f"of_last_alike(v, {text})", of_alike),
            ]
        )

    def leave(self, keyword):
        text, holds = self.condition()
        # Few enough leave for the rest to matter.
        k = self.rng.randrange(4)

        def run(threads):
            leaving = {t for t in threads if holds(t) and self.w[t] % 4 == k}
            if keyword == "return":
                for t in leaving:
                    self.out[t] = self.v[t]
            else:
                (self.broken if keyword == "break" else self.continued).update(leaving)
            return threads - leaving

        action = "{ out[t] = v; return; }" if keyword == "return" else f"{keyword};"
        return f"if (({text}) && w % 4 == {k}) {action}", run

    def branch(self, depth, exits):
        text, holds = self.condition()
        then_text, then = self.block(depth, exits, together=False)
        else_text, otherwise = self.block(depth, exits, together=False)

        def run(threads):
            taken = {t for t in threads if holds(t)}
            return then(taken) | otherwise(threads - taken)

        return f"if ({text}) {then_text} else {else_text}", run

    def loop(self, depth, exits, together):
        exits = [*({"return"} & set(exits)), *([] if together else ["break", "continue"])]
        text, body = self.block(depth, exits, together)

        def run(threads):
            outer = self.broken, self.continued
            trips = {t: 3 if together else self.v[t] % 4 for t in threads}
            done = set()
            for trip in range(4):
                done |= {t for t in threads if trips[t] == trip}
                self.broken, self.continued = set(), set()
                threads = body(threads - done)
                threads, done = threads | self.continued, done | self.broken
            self.broken, self.continued = outer
            return done

        return f"for (unsigned i = {'three' if together else 'v % 4'}; i; i--) {text}", run

    def call(self, depth, together):
        text, run = self.block(depth, [], together)
        name = f"{self.name}_{len(self.helpers)}"
        self.helpers.append(f"NOINLINE void {name}(STATE) {text}")
        return f"{name}(v, w, t, cells, three);", run

    def statement(self, depth, exits, together):
        """`together` says that every thread that has not returned is here."""
        makers = [self.arithmetic]
        makers += [self.exchange] * 2 * together + [self.warp_function] * 2 * self.has_warps
        if exits:
            makers += [lambda: self.leave(self.rng.choice(exits))] * 2
        if depth:
            makers += [
                lambda: self.branch(depth - 1, exits),
                lambda: self.loop(depth - 1, exits, together),
                lambda: self.loop(depth - 1, exits, False),
                lambda: self.call(depth - 1, together),
            ]
        return self.rng.choice(makers)()

    def block(self, depth, exits, together, length=3):
        statements = [self.statement(depth, exits, together) for _ in range(length)]

        def run(threads):
            for _, statement in statements:
                threads = statement(threads)
            return threads

        return "{\n" + "\n".join(text for text, _ in statements) + "\n}", run

    def kernel(self):
        text, run = self.block(self.rng.randrange(4), ["return"], together=True, length=6)
        for t in run(set(range(self.count))):
            self.out[t] = self.v[t]
        width, height = self.shape
        row = f" + {width} * threadIdx.y" if height > 1 else ""
        source = f"""__global__ void {self.name}(unsigned *out, unsigned three) {{
__shared__ unsigned cells[{self.count}];
unsigned t = threadIdx.x{row}, v = t, w = 7;
cells[t] = 0;
__syncthreads();
{text}
out[t] = v;
}}"""
        check = f"CHECK_KERNEL({self.name}, {width}, {height}, {str(self.out)[1:-1]})"
        return "\n".join([*self.helpers, source]), check


def main():
    rng = random.Random(int(sys.argv[1]))
    kernels = [Maker(rng, f"kernel{index}").kernel() for index in range(int(sys.argv[2]))]
    print('#include "random_kernels.h"')
    print("\n".join(source for source, _ in kernels))
    print("int main() {", *(check for _, check in kernels), "return failures;", "}", sep="\n")


main()
