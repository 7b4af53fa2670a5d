"""A seed's kernel: its launch, its variables and memories, and its text."""

import math
import random
import re
from collections.abc import Iterable, Set
from dataclasses import replace

from . import floats, lockstep
from .code import Code, Only, Side, Statement, indented, lines, statements
from .expressions import INPUTS, TYPES
from .kinds import KINDS
from .scope import Array, Group, Plan, Scope, Variable
from .spinning import SIGNALS
from .statements import statement

Shape = tuple[int, int, int]

ROWS = [(it, 1, 1) for it in (1, 2, 7, 31, 32, 32, 33, 48, 64, 64, 96, 100, 128, 256, 1000, 1024)]
BLOCKS_WITH_ROWS = [
    *((8, 8, 1), (16, 4, 1), (16, 16, 1), (32, 2, 1), (32, 32, 1), (5, 7, 1), (33, 3, 1)),
    *((1, 64, 1), (48, 2, 1), (8, 4, 2), (4, 4, 4), (3, 5, 7), (32, 1, 2), (1, 1, 40), (16, 8, 8)),
]
GRIDS = [(1, 1, 1), (2, 1, 1), (3, 1, 1), (2, 2, 1)]
FIELDS = {"p.small": "i8", "p.wide": "u64", "p.halves[1]": "u16", "p.bits": "i32"}

# With these rare, most kernels exercise the plainer ways of lowering.
SHARE_OF_KERNELS = {
    **dict.fromkeys(("branches", "loops", "jumps", "barriers"), 0.85),
    **dict.fromkeys(("early-return", "partial-masks", "written-parameter"), 0.35),
    **dict.fromkeys(("lockstep-plain", "lockstep-volatile"), 0.2),
    **dict.fromkeys(("split-barriers", "active-mask", "spin-flags", "spin-locks"), 0.12),
    "unread-rows": 0.1,
}


class Kernel:
    def __init__(self, seed: int, without: Set[str]):
        rng = random.Random(seed)
        drawn = {kind for kind in KINDS if rng.random() < SHARE_OF_KERNELS.get(kind, 0.6)}
        kinds = frozenset(drawn - without)
        knows_thread = "unread-rows" not in kinds
        self.name = f"k{seed}"
        self.block: Shape = rng.choice(rng.choice((ROWS, BLOCKS_WITH_ROWS)[not knows_thread :]))
        self.grid: Shape = rng.choice(GRIDS)
        self.n = rng.randrange(1, 1000)
        threads = math.prod(self.block)
        self.plan = Plan(self.name, rng, kinds, threads, knows_thread, rng.randrange(5, 36))
        self.dynamic_words = 0
        self.declarations: dict[str, Code] = {}
        """A kernel has those that it names."""
        self.filled_first: list[str] = []

        scope = self._first_scope()
        self.body = self._body(scope)

    def _first_scope(self) -> Scope:
        plan, rng = self.plan, self.plan.rng
        plan.conditions += [
            (f"((n & {1 << rng.randrange(5)}) != 0)", Group.BLOCK),
            (f"(n > {rng.randrange(600)})", Group.BLOCK),
            (f"(t < {rng.randrange(plan.threads) + 1})", Group.THREAD),
            (rng.choice(("(t == 0)", "(t != 0)", "(t % 2 == 0)", "(t % 32 < 16)")), Group.THREAD),
        ]
        variables = [
            Variable("t", "u32", writable=False),
            Variable("n", "u32", Group.BLOCK, writable=False),
            Variable("block", "u32", Group.BLOCK, writable=False),
        ]
        starts = {f"v{it}": (f"t * {2 * it + 1}", Group.THREAD) for it in range(4)}
        starts |= {f"u{it}": (f"block + {it}", Group.BLOCK) for it in range(2)}
        if plan.knows_thread:
            starts["w"] = ("t / 32", Group.WARP)
            plan.conditions.append(("(t < 32)", Group.WARP))
        for name, (index, group) in starts.items():
            type = rng.choice(TYPES)
            start = f"in[({index}) % {INPUTS}] * {rng.getrandbits(64)}ull"
            self.declarations[name] = [f"{type} {name} = {start if rng.random() < 0.8 else 1};"]
            variables.append(Variable(name, type, group))
        for offset, (name, type) in enumerate(floats.VARIABLES.items()):
            self.declarations[name] = [f"{type} {name} = (i8)in[(t + {offset}) % {INPUTS}];"]
        for name, type in rng.sample(list(FIELDS.items()), 2):
            written = "written-parameter" in plan.kinds
            variables.append(
                Variable(name, type, Group.THREAD if written else Group.BLOCK, written)
            )

        length = rng.choice((2, 3, 6, 6, 40))
        self.declarations["own"] = [f"u32 own[{length}] = {{t, n}};"]
        arrays = [Array("own", length)]
        if "written-parameter" in plan.kinds:
            arrays.append(Array("p.words", 3))
        scope = Scope(plan, tuple(variables), tuple(arrays))
        return self._with_memories(scope) if plan.knows_thread else scope

    def _with_memories(self, scope: Scope) -> Scope:
        threads, arrays = self.plan.threads, list(scope.arrays)
        whole_warps = -(-threads // 32) * 32
        if scope.chance(0.3):
            self._declare_shared("rows", 2 * threads)
            self.declarations["row"] = ["u32 *row = &rows[2 * t];", "row[0] = t, row[1] = n;"]
            arrays.append(Array("row", 2, takes_atomics=True))
        if scope.chance(0.3):
            self.declarations["slots"] = ["u32 *slots = memory->slots[t];"]
            arrays.append(Array("slots", 2, takes_atomics=True))
        self._declare_shared("mailbox", threads)
        self._declare_shared("tile", threads, f"in[i % {INPUTS}] + i")
        self._declare_shared("shared_signals", SIGNALS, "0")
        self.declarations["global_signals"] = ["u32 *global_signals = memory->signals;"]
        memories = lockstep.memories(self.plan.kinds)
        for memory in memories:
            words = f"memory->{memory}"
            if memory.endswith("shared"):
                words = f"{memory}_words"
                self._declare_shared(words, whole_warps, "i * n")
            word = lockstep.word_type(memory)
            self.declarations[memory] = [f"{word} *{memory} = &{words}[t - lane];"]
        if scope.has("barriers") and scope.chance(0.8):
            scope = replace(scope, tile="read")
        return replace(scope, arrays=tuple(arrays), lockstep_memories=memories)

    def _declare_shared(self, name: str, words: int, start: str = "") -> None:
        code: list[str | Only] = [f"__shared__ u32 {name}[{words}];"]
        if "dynamic-shared" in self.plan.kinds and self.plan.rng.random() < 0.5:
            code = [f"u32 *{name} = &dynamic_shared[{self.dynamic_words}];"]
            self.dynamic_words += words
        if start:
            threads = self.plan.threads
            loop = f"for (u32 i = t; i < {words}; i += {threads}) {{"
            code.append(f"{'{ u32 i = t;' if words == threads else loop} {name}[i] = {start}; }}")
            self.filled_first.append(name)
        self.declarations[name] = code

    def _body(self, scope: Scope) -> Code:
        code = []
        while self.plan.statements_left > 0:
            if scope.has("early-return") and not scope.some_returned:
                by_some = scope.chance(0.25)
                jumps = {"FINISH return;": Group.THREAD if by_some else Group.BLOCK}
                scope = replace(scope, jumps=jumps, some_returned=by_some)
            code.append(statement(scope))
        return code

    def statements(self) -> list[Statement]:
        functions = [self.body, *(helper.code for helper in reversed(self.plan.helpers))]
        return [it for code in functions for it in statements(code)]

    def text(self, side: Side, name: str, dropped: Set[Statement]) -> str:
        """The kernel and its helpers."""
        body = list(lines(self.body, side, dropped))
        declared = _named(self.declarations.items(), body, side, dropped)
        helpers = _named(self.plan.helpers, body, side, dropped)
        sums = "".join(f" + (i64){it}" for it in declared if re.fullmatch(r"[fuv]\d|w", it))
        sums += " + own[h % 2]" * ("own" in declared) + " + digest(p)"
        finish = f"memory->results[t] = h{sums};"
        if not self.plan.knows_thread:
            finish = f"atomicAdd(&memory->results[t], h{sums});"
        start = lines(self._start(declared), side, dropped)
        kernel = [*start, *(it.replace("FINISH", finish) for it in body), finish, "}"]
        text = indented([*(line for helper in helpers.values() for line in helper), *kernel])
        return re.sub(rf"\b{self.name}(?!\d)", name, text)

    def _start(self, declared: Iterable[str]) -> Code:
        thread = "threadIdx.x"
        if self.plan.knows_thread and self.block[1:] != (1, 1):
            thread += " + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)"
        parameters = "Memory *memories, Totals *totals, const u32 *in, Parameters p, u32 n"
        return [
            f"__global__ void {self.name}({parameters}) {{",
            f"u32 t = {thread}{', lane = t % 32' * self.plan.knows_thread};",
            "u32 block = blockIdx.x + gridDim.x * blockIdx.y;",
            "Memory *memory = &memories[block];",
            "u64 h = t;",
            *(part for name in declared for part in self.declarations[name]),
            *(["__syncthreads();"] if set(declared) & set(self.filled_first) else []),
        ]

    def launch(self, name: str) -> str:
        shapes = f"dim3{self.grid}, dim3{self.block}, {4 * self.dynamic_words}, {self.n}"
        return f'{{"{name}", device::{name}, emulation::{name}, {shapes}}},'


def _named(
    definitions: Iterable[tuple[str, Code]], user: list[str], side: Side, dropped: Set[Statement]
) -> dict[str, list[str]]:
    """The definitions that `user` needs, in their order. Each may name earlier ones."""
    words, needed = set(re.findall(r"\w+", " ".join(user))), {}
    for name, code in reversed(list(definitions)):
        if name in words:
            needed[name] = list(lines(code, side, dropped))
            words.update(re.findall(r"\w+", " ".join(needed[name])))
    return dict(reversed(needed.items()))


def program(variants: dict[str, tuple[Kernel, Set[Statement]]]) -> str:
    """A whole program, which has each kernel under the given name and without those statements."""
    device, host = (
        "\n".join(kernel.text(side, name, dropped) for name, (kernel, dropped) in variants.items())
        for side in ("device", "host")
    )
    launches = "\n".join(f"    {kernel.launch(name)}" for name, (kernel, _) in variants.items())
    return f"""\
#include "check.h"

namespace device {{
{device}}}

#ifndef __CUDA_ARCH__
namespace emulation {{
{host}}}

int main(int count, char **names) {{
  return check_all(count, names, {{
{launches}
  }});
}}
#endif
"""
