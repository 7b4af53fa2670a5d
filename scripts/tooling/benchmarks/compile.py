"""CPU time of building an empty program, and wall-clock time of building whole ones."""

import math
import shutil
import subprocess
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from .. import toolchain
from ..environment import chosen_tools
from ..process import Argument, Failure, progress
from . import programs
from .arguments import add_peer, add_rounds
from .cpu import LOOPS
from .measure import measure, turns
from .programs import OURS, PEER, Times
from .report import RATIO_HEADING, print_table, print_times, ratio_row

EMPTY_PROGRAM = "#include <hip/hip_runtime.h>\nint main() {}\n"
WARM, COLD = "empty program", "the same, header cache cold"

Environments = Mapping[str, Mapping[str, str]]
"""By contender. In each, `hipcc` is that contender's."""


def add_arguments(parser: ArgumentParser) -> None:
    meaning = "a program's folder, whose Makefile runs hipcc (default: our benchmark programs)"
    parser.add_argument("programs", metavar="PROGRAM", nargs="*", type=Path, help=meaning)
    add_peer(parser)
    add_rounds(parser, 3)


def run(options: Namespace) -> int:
    for program in options.programs:
        if not (program / "Makefile").is_file():
            raise Failure(f"{program} has no Makefile")
    if options.peer and not (options.peer / "bin/hipcc").exists():
        raise Failure(f"{options.peer} has no bin/hipcc")
    cases = [program.resolve() for program in options.programs]
    # That one does not link without its loops.
    cases = cases or sorted({*programs.SOURCES.glob("*/*.hip")} - {LOOPS / "loops.hip"})

    env = chosen_tools()
    with tempfile.TemporaryDirectory() as cache:
        contenders = {OURS: env | {"HIPSPV_CACHE": cache}}
        if options.peer:
            peer = options.peer.absolute()
            path = toolchain.prepend([peer / "bin"], env["PATH"])
            contenders[PEER] = env | {"HIP_PATH": str(peer), "PATH": path}
        empty = _time_empty_program(contenders, options.rounds)
        whole = _time_programs(cases, contenders, options.rounds)

    print_times("CPU time, s", empty, 1)
    print_times("Wall-clock time, s", whole, 1)
    if options.peer:
        title = f"hipcc on an empty program / {PEER}"
        rows = [
            ratio_row(title, {WARM: empty[OURS][WARM]}, empty[PEER], 0.333),
            ratio_row(f"Building programs / {PEER}", whole[OURS], whole[PEER], 0.5),
        ]
        print_table(RATIO_HEADING, rows)
    failed = [case.name for case in cases if case.name not in whole[OURS]]
    for name in failed:
        print(f"- {OURS} could not build {name}")
    return 1 if failed else 0


def _time_empty_program(contenders: Environments, rounds: int) -> Times:
    times: Times = {name: {WARM: math.inf, COLD: math.inf} for name in contenders}
    for name in turns(list(contenders), rounds):
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "empty.hip")
            source.write_text(EMPTY_PROGRAM)
            command: list[Argument] = ["hipcc", "-O2", source, "-o", source.with_suffix("")]
            env = {**contenders[name], "HIPSPV_CACHE": folder}
            for case in (COLD, WARM):
                times[name][case] = min(times[name][case], measure(command, env).cpu_seconds)
    return times


def _time_programs(cases: list[Path], contenders: Environments, rounds: int) -> Times:
    times: Times = {name: {} for name in contenders}
    for number, case in enumerate(cases, 1):
        progress(f"{number}/{len(cases)} {case.name}")
        for name in turns(list(contenders), rounds):
            with _fresh_build(case) as (command, folder):
                start = time.perf_counter()
                result = subprocess.run(
                    command,
                    env=contenders[name],
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                )
                seconds = time.perf_counter() - start
            if result.returncode == 0:
                times[name][case.name] = min(seconds, times[name].get(case.name, math.inf))
    return times


@contextmanager
def _fresh_build(case: Path) -> Iterator[tuple[list[Argument], Path]]:
    """The command that builds a source or a folder, and a scratch folder to run it in."""
    with tempfile.TemporaryDirectory() as scratch:
        if case.is_file():
            yield ["hipcc", "-O3", "-std=c++17", case], Path(scratch)
            return
        # Makefiles reach into the folders beside their own.
        for neighbour in case.parent.iterdir():
            if neighbour != case:
                Path(scratch, neighbour.name).symlink_to(neighbour)
        copy = Path(scratch, case.name)
        shutil.copytree(case, copy, symlinks=True)
        yield ["make", "--always-make"], copy
