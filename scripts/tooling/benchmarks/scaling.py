"""Time and memory of lowering generated modules, at one size and at ten times that."""

import subprocess
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from .. import toolchain
from ..environment import chosen_tools
from ..process import Argument, progress
from . import large_modules
from .arguments import add_peer, add_rounds, positive
from .measure import Cost, interleaved
from .modules import FLOOR, PEER, lowering_flags
from .report import RATIO_HEADING, print_table, ratio_row

CONTRACTS = ("hipspv", "chipstar")
GROWTH = 10
# The peer takes quadratic time on variables, so it meets a size in between.
PEER_GROWTH = 3
PEER_SHAPES = ("kernels", "kernels-with-shared-memory", "variables", "printf-calls")

Flags = Mapping[str, Sequence[str]]
Costs = dict[str, dict[str, Cost]]
"""By shape, then by contender."""


def add_arguments(parser: ArgumentParser) -> None:
    add_peer(parser)
    parser.add_argument(
        "--size", type=positive, default=1000, help="the smaller size (default: 1000)"
    )
    add_rounds(parser, 3)
    parser.add_argument(
        "--only", metavar="SHAPE", choices=large_modules.SHAPES, action="append", help="%(choices)s"
    )


def run(options: Namespace) -> int:
    peer = {PEER: lowering_flags(options.peer)} if options.peer else {}
    env = chosen_tools()
    ours = {name: lowering_flags(Path(env["HIP_PATH"]), f"<contract={name}>") for name in CONTRACTS}
    contenders = {FLOOR: ["-passes=verify"], **ours}
    shapes = options.only or list(large_modules.SHAPES)

    def measure(shapes: Sequence[str], growth: int, flags: Flags) -> Costs:
        size = options.size * growth
        costs = {shape: _measure(shape, size, flags, env, options.rounds) for shape in shapes}
        _print_costs(size, list(flags), costs)
        return costs

    print(f"LLVM {toolchain.chosen_llvm()}. Rounds: {options.rounds}.\n")
    rows = _growth_rows(measure(shapes, 1, contenders), measure(shapes, GROWTH, contenders))
    if peer:
        compared = [shape for shape in shapes if shape in PEER_SHAPES]
        rows += _peer_rows(measure(compared, PEER_GROWTH, {**contenders, **peer}))
    print_table(RATIO_HEADING, rows)
    return 0


def _measure(
    shape: str, size: int, contenders: Flags, env: Mapping[str, str], rounds: int
) -> dict[str, Cost]:
    progress(f"{shape}, {size}")
    with tempfile.TemporaryDirectory() as folder:
        module, lowered = Path(folder, "module.bc"), Path(folder, "lowered.bc")
        text = large_modules.module(shape, size)
        subprocess.run(["llvm-as", "-o", module], input=text, text=True, env=env, check=True)
        commands: dict[str, list[Argument]] = {
            name: ["opt", *flags, module, "-o", lowered] for name, flags in contenders.items()
        }
        return interleaved(commands, env, rounds)


def _print_costs(size: int, names: Sequence[str], costs: Costs) -> None:
    def cell(cost: Cost) -> str:
        return f"{cost.cpu_seconds * 1000:.0f} ms, {cost.peak_bytes / 2**20:.0f} MiB"

    rows = [[shape, *map(cell, each.values())] for shape, each in costs.items()]
    print_table([f"Size {size}", *names], rows)


def _figures(costs: Costs, field: str, contender: str | None = None) -> dict[str, float]:
    """A figure for each shape under each contract: ours, or else that of `contender`."""
    return {
        f"{shape}, contract={contract}": getattr(each[contender or contract], field)
        for shape, each in costs.items()
        for contract in CONTRACTS
    }


def _growth_rows(small: Costs, large: Costs) -> list[list[str]]:
    return [
        ratio_row(title, _figures(large, field), _figures(small, field), 12, for_each=True)
        for title, field in (
            ("opt time at ten times the size / smaller module", "cpu_seconds"),
            ("opt memory at ten times the size / smaller module", "peak_bytes"),
        )
    ]


def _peer_rows(costs: Costs) -> list[list[str]]:
    ours, floor, peer = (_figures(costs, "cpu_seconds", name) for name in (None, FLOOR, PEER))
    return [
        ratio_row("opt time on large modules / chipStar", ours, peer, 0.5),
        ratio_row("The floor on those / chipStar", floor, peer),
    ]
