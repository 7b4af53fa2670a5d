"""Kernel time of constructs that SPIR-V lacks, each beside a hand-written equivalent."""

import subprocess
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from .. import toolchain
from ..environment import chosen_tools
from ..process import ROOT, Failure, call, progress
from .report import print_table

PROGRAMS = {path.stem: path for path in sorted((ROOT / "scripts/benchmarks").glob("*.hip"))}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--only", choices=PROGRAMS, help="run just this program")


def run(options: Namespace) -> int:
    names = [options.only] if options.only else list(PROGRAMS)
    rows = [row for name in names for row in _measure(PROGRAMS[name])]
    print_table(("Kernel time", "Driver", "Lowered, ms", "By hand, ms", "Ratio"), rows)
    return 0


def _measure(source: Path) -> Iterator[list[str]]:
    env = chosen_tools()
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, source.stem)
        call("hipcc", "-O3", source, "-o", program, env=env)
        for driver in toolchain.OPENCL_DRIVERS:
            progress(f"{source.stem} on {driver}")
            on_driver = env | toolchain.driver_variables(driver)
            result = subprocess.run([program], env=on_driver, stdout=subprocess.PIPE, text=True)
            if result.returncode != 0:
                raise Failure(f"{source.name} failed on {driver}")
            for line in result.stdout.splitlines():
                title, *times = line.split("\t")
                lowered, by_hand = (1000 * float(seconds) for seconds in times)
                figures = (lowered, by_hand, lowered / by_hand)
                yield [title, driver, *(f"{figure:.2f}" for figure in figures)]
