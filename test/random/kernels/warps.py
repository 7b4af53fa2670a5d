"""Warp functions. The result of reading a lane that takes no part is never used."""

from .code import Code, Only
from .expressions import below, condition, keep, value
from .scope import Group, Scope


def _present(scope: Scope) -> str:
    """The lanes that are here."""
    return (
        scope.mask if scope.warps_are_full else f"(__ballot_sync({scope.mask}, 1) & {scope.mask})"
    )


def _agreeing(scope: Scope) -> Group:
    """Who gets the same result from a vote."""
    return Group.WARP if scope.together >= Group.WARP else Group.THREAD


def all_lanes_are_here(scope: Scope) -> bool:
    return scope.warps_are_full and scope.together >= Group.WARP


def shuffle(scope: Scope) -> Code:
    rng, width = scope.rng, scope.rng.choice((32, 32, 32, 16, 8, 4))
    step = rng.randrange(1, width)
    function, operand, source = rng.choice(
        (
            ("shfl", below(scope, 64), f"(lane & ~{width - 1}u) + k % {width}"),
            ("shfl", str(step), f"(lane & ~{width - 1}u) + k"),
            ("shfl_up", str(step), f"lane % {width} >= k ? lane - k : lane"),
            ("shfl_down", str(step), f"lane % {width} + k < {width} ? lane + k : lane"),
            ("shfl_xor", str(step), "lane ^ k"),
        )
    )
    type = rng.choice(("u32", "i32", "u64", "float", "double"))
    sent = f"(u16){value(scope)}" if type in ("float", "double") else value(scope)
    use = keep(scope, "x")
    if not all_lanes_are_here(scope):
        use = f"if ({_present(scope)} >> ({source}) & 1) {{ {use} }}"
    call = f"__{function}_sync({scope.mask}, ({type}){sent}, k, {width})"
    return ["{", f"u32 k = {operand};", f"auto got = {call};", "u64 x = bits(got);", use, "}"]


def reduction(scope: Scope) -> Code:
    return [
        "{",
        f"u32 x = {value(scope)};",
        f"for (int step = 16; step > 0; step /= 2) x += __shfl_xor_sync({scope.mask}, x, step);",
        keep(scope, "x", Group.WARP),
        "}",
    ]


def broadcast_of_unset(scope: Scope) -> Code:
    source, type = scope.rng.choice((0, 0, 5, 31)), scope.rng.choice(("u32", "u64"))
    return [
        "{",
        f"u32 source = {source if all_lanes_are_here(scope) else f'__ffs({_present(scope)}) - 1'};",
        Only("device", f"{type} x;"),
        Only("host", f"{type} x = 0;"),
        f"if (lane == source) x = {value(scope)};",
        f"x = __shfl_sync({scope.mask}, x, source);",
        keep(scope, "x", _agreeing(scope)),
        "}",
    ]


def vote(scope: Scope) -> Code:
    function = scope.rng.choice(("ballot", "ballot", "any", "all"))
    call = f"__{function}_sync({scope.mask}, {condition(scope)})"
    result = f"{call} & {scope.mask}" if function == "ballot" else f"{call} != 0"
    return [f"{{ u32 x = {result}; {keep(scope, 'x', _agreeing(scope))} }}"]


def match(scope: Scope) -> Code:
    call = f"__match_any_sync({scope.mask}, {below(scope, 5)})"
    return [f"{{ u32 x = {call} & {scope.mask}; {keep(scope, 'x')} }}"]


def lone_barrier(scope: Scope) -> Code:
    return [f"__syncwarp({scope.mask});"]


def exchange(scope: Scope) -> Code:
    use = f"u32 x = mailbox[t - lane + source]; {keep(scope, 'x')}"
    if not all_lanes_are_here(scope):
        use = f"if ({_present(scope)} >> source & 1) {{ {use} }}"
    return [
        "{",
        f"u32 source = {below(scope, 32)};",
        f"mailbox[t] = {value(scope)};",
        f"__syncwarp({scope.mask});",
        use,
        f"__syncwarp({scope.mask});",
        "}",
    ]
