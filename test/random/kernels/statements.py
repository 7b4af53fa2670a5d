"""Chooses statements, and makes those that hold others: branches, loops, barriers and calls."""

from collections.abc import Callable
from dataclasses import replace

from . import data, floats, lockstep, spinning, warps
from .code import Code, Statement
from .expressions import TYPES, below, condition, keep, value
from .scope import Array, Group, Helper, Scope, Variable

MAX_DEPTH = 4


def statement(scope: Scope) -> Statement:
    scope.plan.statements_left -= 1
    choices = [(make, weight) for make, weight, possible in _choices(scope) if possible]
    makers, weights = zip(*choices, strict=True)
    return Statement(scope.rng.choices(makers, weights)[0](scope))


def body(scope: Scope) -> Code:
    return [statement(scope) for _ in range(scope.rng.choice((1, 1, 2, 2, 3, 4)))]


def _choices(scope: Scope) -> list[tuple[Callable[[Scope], Code], float, bool]]:
    """Each statement, its weight, and whether it has one right answer here."""
    has, knows_thread = scope.has, scope.plan.knows_thread
    nests = scope.depth < MAX_DEPTH and scope.plan.statements_left > 0
    whole_block = scope.together == Group.BLOCK
    nobody_missing = whole_block and not scope.some_returned
    barriers = has("barriers") and whole_block
    warp = has("warp-functions") and scope.together >= Group.MASK
    masks = warp and nests and has("partial-masks")
    in_kernel = knows_thread and not scope.in_helper
    in_step = scope.together >= Group.WARP or has("lockstep-divergent")
    return [
        (data.assignment, 5, True),
        (data.observation, 2, True),
        (data.own_store, 2, True),
        (data.tile_store, 5, scope.tile in ("write-own", "add")),
        (floats.assignment, 4, has("floats") and not scope.in_helper),
        (floats.observation, 2, has("floats") and not scope.in_helper),
        (data.wide_shift, 1, has("wide-shifts")),
        (data.atomic, 1.5, has("atomics")),
        (data.aggregated_tickets, 0.7, has("active-mask") and knows_thread),
        (data.agreement, 0.3, has("active-mask")),
        (_branch, 5, nests and has("branches")),
        (_switch, 2, nests and has("switches")),
        (_loop, 5, nests and has("loops")),
        (_jump, 3, bool(scope.jumps)),
        (_call, 2, nests and has("helpers")),
        (_barrier, 3, barriers),
        (_tile_update, 4, barriers and scope.tile == "read"),
        (_split_barrier, 1, barriers and nests and has("split-barriers")),
        (warps.shuffle, 3, warp and (knows_thread or warps.all_lanes_are_here(scope))),
        (warps.reduction, 0.5, warp and warps.all_lanes_are_here(scope)),
        (warps.broadcast_of_unset, 1, warp and knows_thread and has("unset-source")),
        (warps.vote, 2, warp),
        (warps.match, 0.3, warp),
        (warps.lone_barrier, 0.7, warp),
        (warps.exchange, 1, warp and in_kernel),
        (_masked_branch, 1.5, masks),
        (_masked_loop, 1, masks),
        (_fixed_masks, 1, masks and knows_thread and scope.together >= Group.WARP),
        (lockstep.exchange, 5, bool(scope.lockstep_memories) and in_step),
        (spinning.flag, 2, has("spin-flags") and in_kernel and nobody_missing),
        (spinning.lock, 1, has("spin-locks") and in_kernel),
    ]


def _group(scope: Scope) -> Group:
    """Who agrees on a branch. Many are uniform, or else little could be nested in them."""
    group = scope.rng.choices((Group.THREAD, Group.WARP, Group.BLOCK), (4, 1, 5))[0]
    return group if scope.has("warp-functions") or group != Group.WARP else Group.BLOCK


def _arms(scope: Scope, group: Group, count: int) -> list[Scope]:
    """Where a warp parts, each lockstep memory goes to one arm."""
    inner = scope.under(group)
    if group >= Group.WARP:
        return [inner] * count
    owners = {memory: scope.rng.randrange(count) for memory in scope.lockstep_memories}
    shares = (tuple(it for it in owners if owners[it] == arm) for arm in range(count))
    return [replace(inner, lockstep_memories=share) for share in shares]


def _if(test: str, arms: list[Scope]) -> Code:
    first, *others = map(body, arms)
    return [f"if ({test}) {{", *first, *(["} else {", *others[0]] if others else []), "}"]


def _branch(scope: Scope) -> Code:
    group = _group(scope)
    return _if(condition(scope, group), _arms(scope, group, scope.rng.choice((1, 2))))


def _masked_branch(scope: Scope) -> Code:
    taken, mask = scope.fresh("taken"), scope.fresh("mask")
    masks = (mask, f"({scope.mask} & ~{mask})")
    arms = _arms(scope, Group.THREAD, scope.rng.choice((1, 2)))
    return [
        "{",
        f"bool {taken} = {condition(scope)};",
        f"u32 {mask} = __ballot_sync({scope.mask}, {taken}) & {scope.mask};",
        *_if(taken, [arm.among(it) for arm, it in zip(arms, masks, strict=False)]),
        "}",
    ]


def _fixed_masks(scope: Scope) -> Code:
    if scope.chance(0.5):
        width = scope.rng.choice((4, 8, 16))
        mask = scope.fresh("mask")
        # Each part of the warp may go its own way from its first warp function on.
        inner = replace(scope.among(mask), lockstep_memories=())
        lanes = f"{2**width - 1:#x}u << (lane & {32 - width})"
        return ["{", f"u32 {mask} = {lanes};", *body(inner), "}"]
    count, bits = scope.rng.randrange(1, 32), scope.rng.getrandbits(32)
    test, bits = scope.rng.choice(
        ((f"lane < {count}", 2**count - 1), (f"{bits}u >> lane & 1", bits))
    )
    return _if(test, [scope.among(f"{bits:#x}u")])


def _switch(scope: Scope) -> Code:
    group, count = _group(scope), scope.rng.randrange(2, 5)
    labels = [f"case {it}:" for it in scope.rng.sample(range(count + 1), count)]
    if scope.chance(0.6):
        labels[scope.rng.randrange(count)] = "default:"
    code: Code = [f"switch ({below(scope, count + 1, group)}) {{"]
    fallen_into = False
    for label, arm in zip(labels, _arms(scope, group, count), strict=True):
        # Lanes that fall into an arm need not meet those that jump to it.
        if fallen_into and group == Group.THREAD:
            arm = replace(arm, lockstep_memories=())
        arm = replace(arm, jumps={it: arm.jumps[it] for it in arm.jumps if it != "break;"})
        fallen_into = scope.chance(0.25)
        code = [*code, label, *body(arm), ";" if fallen_into else "break;"]
    return [*code, "}"]


def _in_loop(scope: Scope, counter: str, group: Group) -> Scope:
    jumps = {it: scope.jumps[it] for it in scope.jumps if it not in ("break;", "continue;")}
    inner = replace(
        scope,
        jumps=jumps,
        variables=(*scope.variables, Variable(counter, "u32", group, writable=False)),
        loop_counters=(*scope.loop_counters, scope.fresh(""), counter),
    )
    return inner.allowing("break;", "continue;") if scope.has("jumps") else inner


def _loop(scope: Scope) -> Code:
    group, i, trips = _group(scope), scope.fresh("trip"), scope.fresh("limit")
    inner = scope.under(group)
    # A loop with a uniform count may still be left by some threads early.
    count_group = Group.BLOCK if scope.chance(0.3) else group
    count = f"{below(scope, 4, count_group)} + {scope.rng.randrange(2)}"
    if scope.chance(0.2):
        count = str(scope.rng.randrange(2, 5))
    start, end = scope.rng.choice(
        (
            (f"for (u32 {i} = 0; {i} < {trips}; {i}++) {{", "}"),
            (f"for (u32 {i} = 0; {i} <= {trips}; {i}++) {{", "}"),
            (f"for (u32 {i} = 1; {i} < 1u << {trips}; {i} *= 2) {{", "}"),
            (f"u32 {i} = 0; while ({i}++ < {trips}) {{", "}"),
            (f"u32 {i} = 0; do {{", f"}} while (++{i} < {trips});"),
            (f"u32 {i} = 0; while (true) {{ if (++{i} > {trips}) break;", "}"),
        )
    )
    return ["{", f"u32 {trips} = {count};", start, *body(_in_loop(inner, i, group)), end, "}"]


def _masked_loop(scope: Scope) -> Code:
    i, trips, mask = scope.fresh("trip"), scope.fresh("limit"), scope.fresh("mask")
    return [
        f"for (u32 {i} = 0, {trips} = {below(scope, 4)}, {mask} = {scope.mask};; {i}++) {{",
        f"{mask} &= __ballot_sync({mask}, {i} < {trips});",
        f"if ({i} >= {trips}) break;",
        *body(_in_loop(scope.among(mask), i, Group.THREAD)),
        "}",
    ]


def _jump(scope: Scope) -> Code:
    jump = scope.rng.choice(list(scope.jumps))
    group = max(scope.jumps[jump], scope.rng.choice((Group.THREAD, Group.THREAD, Group.BLOCK)))
    # When the lanes that leave run their last statements is not certain.
    inner = replace(scope.under(group), lockstep_memories=())
    test = condition(scope, group)
    if "return" in jump:
        test = f"{test} && {condition(scope, group)}"
    return [f"if ({test}) {{", *(body(inner) if scope.chance(0.3) else []), jump, "}"]


def _barrier(scope: Scope) -> Code:
    if scope.chance(0.6):
        return ["__syncthreads();"]
    form = scope.rng.choice(("count", "and", "or"))
    call = f"__syncthreads_{form}({condition(scope)}){'' if form == 'count' else ' != 0'}"
    return [f"{{ u32 x = {call}; {keep(scope, 'x', Group.BLOCK)} }}"]


def _tile_update(scope: Scope) -> Code:
    """A value read before the first barrier is used after others have overwritten its source."""
    adds = scope.has("atomics") and scope.chance(0.25)
    inner = replace(scope, tile="add" if adds else "write-own", jumps={}, depth=scope.depth + 1)
    old = scope.fresh("old")
    return [
        "{",
        f"u32 {old} = tile[{below(scope, scope.plan.threads, _group(scope))}];",
        "__syncthreads();",
        Statement(data.tile_store(inner)),
        *(body(inner) if scope.chance(0.4) else []),
        "__syncthreads();",
        Statement([keep(scope, old)]),
        "}",
    ]


def _split_barrier(scope: Scope) -> Code:
    inner = replace(scope.under(Group.WARP), jumps={})

    def arm() -> Code:
        return [statement(inner), "__syncthreads();", statement(inner)]

    return [f"if ({condition(scope, Group.WARP)}) {{", *arm(), "} else {", *arm(), "}"]


def _call(scope: Scope) -> Code:
    """A helper takes a reference, a pointer to any memory, and a value of each group."""
    known = [
        name
        for name, (together, needs_full_warps) in scope.plan.callable_by.items()
        if together <= scope.together and needs_full_warps <= scope.warps_are_full
    ]
    name = scope.rng.choice(known) if known and scope.chance(0.5) else _new_helper(scope)
    arguments = [
        f"t, n, in, totals, h, {scope.mask}",
        scope.rng.choice(scope.arrays).name,
        value(scope),
        value(scope, Group.BLOCK),
    ]
    return [f"{{ u64 x = {name}({', '.join(arguments)}); {keep(scope, 'x')} }}"]


def _new_helper(caller: Scope) -> str:
    rng, plan = caller.rng, caller.plan
    together = caller.together if caller.chance(0.7) else Group.THREAD
    first, second = rng.choice(TYPES), rng.choice(TYPES)
    scope = Scope(
        plan,
        variables=(
            Variable("t", "u32", writable=False),
            Variable("n", "u32", Group.BLOCK, writable=False),
            Variable("a", first),
            Variable("b", second, Group.BLOCK),
        ),
        arrays=(Array("cells", 2),),
        together=together,
        mask="mask" if together == Group.MASK else Scope.mask,
        some_returned=caller.some_returned,
        in_helper=True,
        depth=caller.depth + 1,
    )
    if scope.has("jumps"):
        scope = scope.allowing("return a;")
    name = scope.fresh(f"{plan.name}_helper")
    inlining = rng.choice(("inline", "static", *["__attribute__((noinline))"] * 2))
    parameters = "u32 t, u32 n, const u32 *in, Totals *totals, u64 &h, u32 mask, u32 *cells"
    code = [
        f"__device__ {inlining} u64 {name}({parameters}, {first} a, {second} b) {{",
        *(["u32 lane = t % 32;"] if plan.knows_thread else []),
        *body(scope),
        statement(scope),
        "return (u64)a + b;",
        "}",
    ]
    plan.helpers.append(Helper(name, code))
    plan.callable_by[name] = (together, scope.warps_are_full)
    return name
