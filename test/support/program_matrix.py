"""The configurations in which a whole program is built and run."""

import itertools
import re
import zlib
from typing import NamedTuple

LEVELS = ("-O0", "-O1", "-O2", "-O3")
OPTIONS = ("default", "inline=off", "contract=chipstar")
DRIVERS = ("cpu", "pocl", "intel")
# What stands in for GPUs gets only the commonest build. Intel's compiler does not run it.
COMPILED_FOR = ("dg2", "pvc", "tgllp")
STAND_INS = ("rusticl", "zink", "level-zero", *COMPILED_FOR)
VERSIONS = ("llvm19", "llvm22")
# That contract has no native code.
ALWAYS_EXCLUDED = {"cpu", "contract=chipstar"}


class Cell(NamedTuple):
    level: str
    options: str
    driver: str


def directive(name, source):
    """The text after each `// NAME:` comment, joined."""
    return " ".join(re.findall(rf"^// {name}:(.*)", source, re.MULTILINE))


def all_cells(source, version):
    """Every cell but those that the program excludes.

    `// EXCLUDE: contract=chipstar -O0+intel` drops one option, and one level on one driver.
    """
    excluded = [set(term.split("+")) for term in directive("EXCLUDE", source).split()]
    unknown = set().union(*excluded) - {*LEVELS, *OPTIONS, *DRIVERS, *STAND_INS, *VERSIONS}
    if unknown:
        raise ValueError(f"EXCLUDE names unknown values: {', '.join(sorted(unknown))}")
    excluded.append(ALWAYS_EXCLUDED)
    cells = list(itertools.starmap(Cell, itertools.product(LEVELS, OPTIONS, DRIVERS)))
    cells = sorted([*cells, *(Cell("-O2", "default", driver) for driver in STAND_INS)])
    return [cell for cell in cells if not any(term <= {*cell, version} for term in excluded)]


def is_left_to_full_run(source, name, version):
    """LLVM 22 runs one program in two, and each that LLVM 19 leaves something of."""
    return version == "llvm22" and "llvm19" not in source and zlib.crc32(name.encode()) % 2 == 1


def covering_cells(cells, seed, version):
    """The commonest build on each driver, then this LLVM version's share of the fewest cells that
    show every other value.

    -O1 is left to the full matrix. `seed` varies the pairing from one program to the next.
    One program in two also meets one of the stand-ins.
    """
    turn = zlib.crc32(f"{seed}{version}".encode()) % (2 * len(STAND_INS))
    stand_ins = [cell for cell in cells if cell.driver in STAND_INS[turn : turn + 1]]
    cells = [cell for cell in cells if cell.driver not in STAND_INS]
    cells = [cell for cell in cells if cell.level != "-O1"] or cells
    chosen = [cell for cell in cells if (cell.level, cell.options) == ("-O2", "default")]

    def merit(cell):
        new_values = len(set(cell).difference(*chosen))
        # Intel's driver builds a module several times faster than PoCL.
        return new_values, cell.driver == "intel", zlib.crc32(f"{seed}{cell}".encode())

    common = len(chosen)
    while set().union(*cells).difference(*chosen):
        chosen.append(max(cells, key=merit))
    share = chosen[common + VERSIONS.index(version) :: len(VERSIONS)]
    chosen = chosen[:common] + share or chosen
    # The OpenCL drivers are slow to build, so the LLVM versions take turns with them.
    spared = ("pocl", "intel")[(zlib.crc32(seed.encode()) + VERSIONS.index(version)) % 2]
    chosen = [cell for cell in chosen if cell != ("-O2", "default", spared)] or chosen
    # Native code starts at once, so every build that has it runs it.
    native = [cell._replace(driver="cpu") for cell in chosen]
    return sorted({*chosen, *stand_ins, *(cell for cell in native if cell in cells)})
