"""Floating-point variables. They hold small integers, so every operation on them is exact."""

from .code import Code
from .expressions import condition, value
from .scope import Scope

VARIABLES = {"f0": "float", "f1": "float", "f2": "double"}


def _operand(scope: Scope, type: str) -> str:
    return f"({type}){scope.rng.choice((*VARIABLES, f'(i8){value(scope, depth=1)}'))}"


def assignment(scope: Scope) -> Code:
    name, type = scope.rng.choice(list(VARIABLES.items()))
    a, b, c = (_operand(scope, type) for _ in range(3))
    forms = (
        f"-{a}",
        f"{a} * -1",
        f"fabs({a})",
        f"floor({a} / 4)",
        f"rint({a} * 3 / 8)",
        f"{scope.rng.choice(('fmin', 'fmax'))}({a}, -{b})",
        f"trunc(({a} - {b}) / 2)",
        f"fmod({c} - {a} * {b}, ({type})251)",
        f"{condition(scope)} ? -{a} : {b}",
        f"{a} < {b} ? {c} : -fabs({c})",
    )
    return [f"{name} = {scope.rng.choice(forms)};"]


def observation(scope: Scope) -> Code:
    return [f"h = h * 33 + (i64){scope.rng.choice(list(VARIABLES))};"]
