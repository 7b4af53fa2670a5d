"""Threads that spin until another of their block acts."""

from .code import Code, Only
from .expressions import below, condition, keep, value
from .scope import Group, Scope

# Each statement takes its own words of `signals`, which start as zero.
SIGNALS = 1024


def _signal(scope: Scope) -> str:
    space = scope.rng.choice(("shared", "global"))
    return f"volatile u32 *signal = &{space}_signals[{2 * int(scope.fresh('')) % SIGNALS}];"


def _spin(scope: Scope, until: str) -> Code:
    read = scope.rng.choice(("signal[0]", "signal[0]", "atomicAdd((u32 *)signal, 0u)"))
    loop = f"while ({read} != {until})"
    return [Only("device", f"{loop} {{}}"), Only("host", f"{loop} spin();"), "__threadfence();"]


def flag(scope: Scope) -> Code:
    """All threads of the block are here."""
    threads = scope.plan.threads
    send = [f"signal[1] = {value(scope)};", "__threadfence();", "signal[0] = 1;"]
    receive = _spin(scope, "1")
    setter = scope.rng.choice((0, threads - 1, threads // 2, below(scope, threads, Group.BLOCK)))
    turns = min(threads, scope.rng.choice((3, 40, 70)))
    body = scope.rng.choice(
        (
            [f"if (t == {setter}) {{", *send, "}", *receive, "x = signal[1];"],
            [f"if (t != {setter}) {{", *receive, "x = signal[1];", "} else {", *send, "}"],
            [
                f"u32 turn = {scope.rng.choice(('t', f'{threads - 1} - t'))};",
                f"if (turn < {turns}) {{",
                *_spin(scope, "turn"),
                "x = signal[1];",
                "signal[1] = x * 3 + t;",
                "__threadfence();",
                "signal[0] = turn + 1;",
                "}",
            ],
        )
    )
    reset = ["__syncthreads();", "if (t == 0) signal[0] = 0;", "__syncthreads();"]
    start: Code = ["{", scope.rejoin(), _signal(scope), "u32 x = 0;"]
    return [*start, *body, keep(scope, "x"), *(reset if scope.loop_counters else []), "}"]


def lock(scope: Scope) -> Code:
    take, release = "atomicCAS((u32 *)signal, 0u, 1u)", "atomicExch((u32 *)signal, 0u);"
    guarded = ["__threadfence();", "*total = *total + x;", "__threadfence();", release]
    forms = (
        [f"while ({take} != 0) {{}}", *guarded],
        ["for (bool done = false; !done;) {", f"if ({take} == 0) {{", *guarded, "done = true;"],
    )
    form = scope.rng.randrange(2)
    return [
        f"if (t % {scope.plan.threads // 24 + 1} == 0 && {condition(scope)}) {{",
        _signal(scope),
        # Each lock guards its own total, in memory that is compared.
        f"volatile u32 *total = &global_signals[{2 * int(scope.fresh('')) % SIGNALS}];",
        f"u32 x = {value(scope)};",
        *forms[form],
        *["}"] * (2 * form + 1),
    ]
