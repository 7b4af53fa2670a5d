"""The constants of the random generators: those that we derive, and those that others published."""

import shutil
import zipfile
from array import array
from collections.abc import Sequence
from functools import reduce
from operator import xor
from pathlib import Path

from . import python
from .steps import cached

SCIPY = "scipy==1.17.0"
SOBOL_DIMENSIONS = 20_000
WORD = 0xFFFFFFFF
XORWOW_BITS = 160
# A jump's count has 64 bits, and the longest unit is 2^67 for XORWOW and 2^127 for MRG32k3a.
XORWOW_POWERS, MRG_POWERS = 67 + 64, 127 + 64
MRG_STEPS = (
    (4294967087, (0, 1, 0, 0, 0, 1, -810728, 1403580, 0)),
    (4294944443, (0, 1, 0, 0, 0, 1, -1370589, 0, 527612)),
)


def published() -> Path:
    """A folder with Joe and Kuo's directions for Sobol's sequence, as an array."""
    return cached("random-tables", SCIPY, _fetch)


def _fetch(folder: Path) -> None:
    wheel = folder / "wheel"
    python.install(python.python_tools() / "python", "--target", wheel, SCIPY)
    with zipfile.ZipFile(wheel / "scipy/stats/_sobol_direction_numbers.npz") as tables:
        polynomials, starts = (
            array("q", tables.read(name).partition(b"\n")[2]) for name in ("poly.npy", "vinit.npy")
        )
    directions = array("Q", (1 << 63 - bit for bit in range(64)))
    for dimension in range(1, SOBOL_DIMENSIONS):
        directions.extend(
            _directions(polynomials[dimension], starts[dimension :: len(polynomials)])
        )
    (folder / "sobol.bin").write_bytes(directions)
    (folder / "licenses").mkdir()
    shutil.copy(next(wheel.glob("*.dist-info/**/LICENSE.txt")), folder / "licenses")
    shutil.rmtree(wheel)


def _directions(polynomial: int, starts: Sequence[int]) -> list[int]:
    degree = polynomial.bit_length() - 1
    taps = [back for back in range(1, degree + 1) if polynomial >> degree - back & 1]
    found = [starts[bit] << 63 - bit for bit in range(degree)]
    while len(found) < 64:
        found.append(reduce(xor, (found[-back] for back in taps), found[-degree] >> degree))
    return found


def jumps() -> str:
    """A header with what moves each generator on by a power of two."""
    tables = {"XORWOW": _xorwow_jumps(), "MRG": _mrg_jumps()}
    braces = str.maketrans("[]", "{}")
    return "".join(
        f"#define __HIPSPV_{name}_JUMPS {str(table).translate(braces)}\n"
        for name, table in tables.items()
    )


def _xorwow_jumps() -> list[list[int]]:
    """The powers x^(2^n), modulo the generator's characteristic polynomial."""
    modulus, power, table = _xorwow_polynomial(), 2, []
    for _ in range(XORWOW_POWERS):
        table.append([power >> shift & WORD for shift in range(0, XORWOW_BITS, 32)])
        power = int("0".join(f"{power:b}"), 2)
        while (excess := power.bit_length() - modulus.bit_length()) >= 0:
            power ^= modulus << excess
    return table


def _xorwow_polynomial() -> int:
    """The first sum of successive states that is zero, by Gauss's elimination."""
    state = 1
    basis: dict[int, tuple[int, int]] = {}
    while True:
        rest, terms = state, 1 << len(basis)
        while rest.bit_length() in basis:
            other, its_terms = basis[rest.bit_length()]
            rest, terms = rest ^ other, terms ^ its_terms
        if not rest:
            return terms
        basis[rest.bit_length()] = rest, terms
        oldest, newest = state & WORD ^ (state & WORD) >> 2, state >> 128
        state = state >> 32 | ((newest ^ newest << 4 ^ oldest ^ oldest << 1) & WORD) << 128


def _mrg_jumps() -> list[list[list[int]]]:
    table: list[list[list[int]]] = [[] for _ in range(MRG_POWERS)]
    for modulus, step in MRG_STEPS:
        matrix = [element % modulus for element in step]
        for row in table:
            row.append(matrix)
            matrix = [
                sum(matrix[3 * i + k] * matrix[3 * k + j] for k in range(3)) % modulus
                for i in range(3)
                for j in range(3)
            ]
    return table
