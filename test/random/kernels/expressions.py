"""Expressions. They have no side effects, and compute in unsigned types so that none overflows."""

from .scope import Group, Scope, Variable

TYPES = ("u8", "i8", "u16", "i16", "u32", "u32", "i32", "i32", "u64", "i64")
INPUTS = 64


def value(scope: Scope, same_in: Group = Group.THREAD, type: str = "", depth: int = 2) -> str:
    """A u32 or a u64 on which the threads of a group agree."""
    rng = scope.rng
    type = type or rng.choice(("u32", "u32", "u64"))
    if depth == 0 or scope.chance(0.25):
        return f"({type}){_leaf(scope, same_in, depth)}"
    a, b = (value(scope, same_in, type, depth - 1) for _ in range(2))
    if scope.chance(0.1):
        return f"({condition(scope, same_in, depth - 1)} ? {a} : {b})"
    if scope.chance(0.65):
        return f"({a} {rng.choice('++-*^^|&')} {b})"
    signed = type.replace("u", "i")
    return rng.choice(
        (
            f"({a} {rng.choice(('<<', '>>'))} {rng.randrange(1, 12)})",
            f"({a} {rng.choice(('<<', '>>'))} ({b} & 31))",
            f"({type})(({signed}){a} >> {rng.randrange(1, 12)})",
            f"({a} {rng.choice('/%')} ({b} % 61 + 1))",
            f"({type})(({signed}){a} {rng.choice('/%')} {rng.randrange(2, 20)})",
            f"({type})({rng.choice(TYPES)}){a}",
            f"({type})__{rng.choice(('popc', 'clz', 'ffs', 'brev'))}((u32){a})",
        )
    )


def below(scope: Scope, bound: int, same_in: Group = Group.THREAD, depth: int = 1) -> str:
    return f"({value(scope, same_in, 'u32', depth)} % {bound})"


def _leaf(scope: Scope, same_in: Group, depth: int) -> str:
    rng = scope.rng
    source = rng.choices(("variable", "constant", "input", "array", "tile"), (8, 1, 1, 2, 3))[0]
    if source == "constant":
        return f"{rng.choice((rng.randrange(8), rng.randrange(256), rng.getrandbits(32)))}u"
    if depth and source == "input":
        return f"in[{below(scope, INPUTS, same_in, depth - 1)}]"
    if depth and source == "tile" and scope.tile == "read":
        return f"tile[{below(scope, scope.plan.threads, same_in, depth - 1)}]"
    if same_in == Group.THREAD and source == "tile" and scope.tile in ("read", "write-own"):
        return "tile[t]"
    if same_in == Group.THREAD and source == "array":
        return own_element(scope, depth)
    return rng.choice([it for it in scope.variables if it.same_in >= same_in]).name


def own_element(scope: Scope, depth: int = 1) -> str:
    array = scope.rng.choice(scope.arrays)
    if depth == 0 or scope.chance(0.3):
        return f"{array.name}[{scope.rng.randrange(array.length)}]"
    return f"{array.name}[{below(scope, array.length, depth=depth - 1)}]"


def condition(scope: Scope, same_in: Group = Group.THREAD, depth: int = 1) -> str:
    rng = scope.rng
    known = [text for text, group in scope.plan.conditions if group >= same_in]
    if scope.chance(0.3):
        return rng.choice(known)
    if depth and scope.chance(0.2):
        first, second = (condition(scope, same_in, depth - 1) for _ in range(2))
        return f"({first} {rng.choice(('&&', '||'))} {second})"
    a, b = (value(scope, same_in, "u32", depth) for _ in range(2))
    return rng.choice(
        (
            f"({a} % {rng.randrange(2, 6)} {rng.choice(('==', '!=', '!='))} 0)",
            f"(({a} >> {rng.randrange(4)} & 1) != 0)",
            f"((i32){a} {rng.choice(('<', '>='))} (i32){b})",
            f"((u8){a} < (u8){b})",
        )
    )


def target(scope: Scope, same_in: Group = Group.THREAD) -> Variable:
    """A variable that may be given, here, a value on which that group agrees."""
    most = min(same_in, scope.together)
    return scope.rng.choice([it for it in scope.variables if it.writable and it.same_in <= most])


def keep(scope: Scope, result: str, same_in: Group = Group.THREAD) -> str:
    """Statements that make the named result matter."""
    return f"{target(scope, same_in).name} = {result}; h = h * 31 + {result};"
