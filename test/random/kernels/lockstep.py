"""Lanes that exchange values through memory with no __syncwarp().

Within a statement, all active lanes read before any writes, and lanes rejoin after a branch or a
loop. The device's code just relies on that; the host's calls `step()` between reads and writes.
"""

from .code import Code, Only
from .expressions import below, keep, value
from .scope import Helper, Scope


def memories(kinds: frozenset[str]) -> tuple[str, ...]:
    """The names under which a kernel of these kinds has 32 words for each warp."""
    accesses = [it for it in ("plain", "volatile") if f"lockstep-{it}" in kinds]
    spaces = ["shared", "global"] if "lockstep-global" in kinds else ["shared"]
    return tuple(f"{access}_{space}" for access in accesses for space in spaces)


def word_type(memory: str) -> str:
    return "volatile u32" if memory.startswith("volatile") else "u32"


def exchange(scope: Scope) -> Code:
    memory = scope.rng.choice(scope.lockstep_memories)
    word = word_type(memory)
    in_struct = scope.has("lockstep-structs") and scope.chance(0.4)
    parameter = f"View<{word}> view" if in_struct else f"{word} *words"
    argument = f"{{{memory}}}" if in_struct else memory
    start: Code = ["{", scope.rejoin(), f"u32 x = {value(scope)}, k = {below(scope, 32)};"]
    end = [keep(scope, "x"), "}"]
    if scope.has("lockstep-helpers") and scope.chance(0.4):
        name = scope.fresh(f"{scope.plan.name}_exchange")
        steps = _steps(scope, "view.words" if in_struct else "words")
        inlining = scope.rng.choice(("inline", "__attribute__((noinline))"))
        reference = parameter.replace("> ", "> const &")
        header = f"__device__ {inlining} u32 {name}({reference}, u32 lane, u32 x, u32 k) {{"
        scope.plan.helpers.append(Helper(name, [header, *steps, "return x;", "}"]))
        return [*start, f"x = {name}({argument}, lane, x, k);", *end]
    if in_struct:
        return [*start, f"{parameter} = {argument};", *_steps(scope, "view.words"), *end]
    return [*start, *_steps(scope, memory), *end]


def _steps(scope: Scope, words: str) -> Code:
    """Statements on `words`, `lane`, `x` and `k`, in which no two lanes store to one word."""
    rng, code = scope.rng, list[str | Only]()

    def store(place: str, stored: str, guard: str = "") -> None:
        code.append(Only("device", f"{guard}{place} = {stored};"))
        code.append(Only("host", f"{{ u32 y = {stored}; step(); {guard}{place} = y; step(); }}"))

    def load(index: str) -> None:
        code.extend((f"x = x * 5 + {words}[{index}];", Only("host", "step();")))

    forms = ["own", "permuted", "update", "butterfly"]
    forms += ["leader", "scan"] * scope.has("lockstep-divergent")
    forms += ["atomic"] * 2 * scope.has("lockstep-atomics")
    for form in rng.choices(forms, k=rng.randrange(1, 4)):
        other = rng.choice((f"lane ^ {rng.randrange(1, 32)}", "(lane + 1) % 32", "31 - lane"))
        if form == "own":
            store(f"{words}[lane]", "x")
        elif form == "permuted":
            store(f"{words}[{other}]", "x + lane")
        elif form == "update":
            store(f"{words}[lane]", f"{words}[lane] * 3 + {words}[{other}] + x")
        elif form == "leader":
            other = str(rng.randrange(32))
            store(f"{words}[{other}]", "x", f"if (lane == {rng.choice((0, 0, 7, 31))}) ")
        elif form == "atomic":
            other = "k % 4"
            call = f"atomic{rng.choice(('Add', 'Xor', 'Max'))}((u32 *)&{words}[{other}], x);"
            code.extend((call, Only("host", "step();")))
        else:
            code.append("for (u32 d = 1; d < 32; d *= 2) {")
            if form == "scan":
                total = f"{words}[lane] + {words}[(lane - d) % 32]"
                store(f"{words}[lane]", total, "if (lane >= d) ")
            else:
                store(f"{words}[lane]", f"{words}[lane] * 3 + {words}[lane ^ d]")
            code.append("}")
        if scope.chance(0.7):
            load(rng.choice((other, "k")))
    load("k")
    return code
