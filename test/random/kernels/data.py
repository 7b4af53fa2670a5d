"""Statements that need no other thread: assignments, shifts, and atomics in any order."""

from .code import Code, Only
from .expressions import INPUTS, below, keep, own_element, target, value
from .scope import Group, Scope


def assignment(scope: Scope) -> Code:
    variable = target(scope, Group.BLOCK)
    own = f"(u64){variable.name} + " if scope.chance(0.5) else ""
    return [f"{variable.name} = {own}{value(scope, variable.same_in)};"]


def observation(scope: Scope) -> Code:
    return [f"h = h * 33 + {value(scope)};"]


def own_store(scope: Scope) -> Code:
    return [f"{own_element(scope)} {scope.rng.choice(('=', '+=', '^='))} {value(scope)};"]


def tile_store(scope: Scope) -> Code:
    if scope.tile == "add":
        return [
            f"atomicAdd(&tile[{below(scope, scope.plan.threads)}], {value(scope, type='u32')});"
        ]
    return [f"tile[t] {scope.rng.choice(('=', '+='))} {value(scope)};"]


def wide_shift(scope: Scope) -> Code:
    type = scope.rng.choice(("u32", "i32", "u64", "i64"))
    left = type[0] == "u" and scope.chance(0.6)
    # The amount is loaded, because nvcc folds such a shift by a constant as it pleases.
    amount = f"in[{below(scope, INPUTS)}] % {2 * int(type[1:]) + 3}"
    return [
        "{",
        f"{type} x = {value(scope, type='u64')};",
        f"u32 amount = {amount};",
        Only("device", f"x = x {'<<' if left else '>>'} amount;"),
        Only("host", f"x = shift_{'left' if left else 'right'}(x, amount);"),
        keep(scope, "x"),
        "}",
    ]


def atomic(scope: Scope) -> Code:
    """Each total has one operation, which commutes."""
    rng = scope.rng
    operation = rng.choice(("Add", "Max", "Or", "Xor"))
    total = f"&totals->by{operation}[{below(scope, 4)}]"
    forms = [
        f"atomic{operation}({total}, {value(scope, type='u32')});",
        f"atomicAdd(&totals->wide, {value(scope, type='u64')});",
        "atomicAdd(&totals->tickets, atomicAdd(&totals->next_ticket, 1u));",
    ]
    for array in scope.arrays:
        if array.takes_atomics:
            operation = rng.choice(("Add", "Exch", "Max"))
            element = f"&{array.name}[{below(scope, array.length)}]"
            forms.append(f"h += atomic{operation}({element}, {value(scope, type='u32')});")
    return [rng.choice(forms)]


def aggregated_tickets(scope: Scope) -> Code:
    """Whichever lanes are active together, each takes one ticket."""
    return [
        "{",
        "u32 active = __activemask(), first = 0;",
        "u32 leader = __ffs(active) - 1;",
        "if (lane == leader) first = atomicAdd(&totals->next_ticket, (u32)__popc(active));",
        "first = __shfl_sync(active, first, leader);",
        "atomicAdd(&totals->tickets, first + __popc(active & ((1u << lane) - 1)));",
        "h = h * 3 + (active >> lane & 1);",
        "}",
    ]


def agreement(scope: Scope) -> Code:
    """Whichever lanes are active together, they agree on a value of the block."""
    return [
        "{",
        f"u32 active = __activemask(), x = {value(scope, Group.BLOCK, 'u32')};",
        "x = __shfl_sync(active, x, 31 - __clz(active)) + __all_sync(active, n != 0);",
        keep(scope, "x"),
        "}",
    ]
