"""The CPU back end beside plain OpenMP loops, an empty C++ program and PoCL's launches."""

import math
import os
import tempfile
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from .. import toolchain
from ..environment import chosen_tools
from ..process import Argument, Failure, call, progress
from . import programs
from .arguments import add_kernels, add_rounds
from .measure import turns
from .programs import OPENCL, OURS, SOURCES, Program, Times
from .report import RATIO_HEADING, print_table, print_times, ratio_row

LOOPS = SOURCES / "loops"
TWIN_FLAGS = ["-O3", "-march=native", "-ffast-math", "-fopenmp"]
# How each compiles the loops, and what the link then needs.
TWIN_COMPILERS = {
    "GCC": (["g++"], "-l:libgomp.so.1"),
    "Clang": (["hipcc", "-fveclib=libmvec", "-Wno-pass-failed", "-x", "c++"], "-fopenmp"),
}
STARTS_PER_ROUND = 10


def add_arguments(parser: ArgumentParser) -> None:
    add_kernels(parser)
    add_rounds(parser, 5)
    meaning = "also give the speed-up from one core to all"
    parser.add_argument("--scaling", action="store_true", help=meaning)


def run(options: Namespace) -> int:
    env = chosen_tools() | toolchain.driver_variables("cpu")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        built = {twin: _build_loops(twin, folder, env) for twin in TWIN_COMPILERS}
        times = _time_loops(built, options, env)
        print_times("ms", times, 1e3)
        if options.scaling:
            _print_scaling(times, built, options, env)
        rows = [
            ratio_row(f"Kernel time on the CPU / {twin}'s loops", times[OURS], times[twin], 1.25)
            for twin in built
        ]
        rows += [_start(folder, options.rounds, env), _launch(folder, options.rounds, env)]
    print_table(RATIO_HEADING, rows)
    return 0


def _build_loops(twin: str, folder: Path, env: dict[str, str]) -> Program:
    progress(f"building the kernels, and their loops with {twin}")
    (compiler, library), kernels = TWIN_COMPILERS[twin], folder / "kernels.o"
    if not kernels.exists():
        call("hipcc", "-O3", "-std=c++17", "-c", LOOPS / "loops.hip", "-o", kernels, env=env)
    loops = folder / f"{twin}.o"
    call(*compiler, *TWIN_FLAGS, "-c", LOOPS / "loops.cpp", "-o", loops, env=env)
    call("hipcc", kernels, loops, library, "-o", folder / twin, env=env)
    return Program(folder / twin, LOOPS)


def _time_loops(built: dict[str, Program], options: Namespace, env: dict[str, str]) -> Times:
    times: Times = {name: {} for name in (OURS, *built)}
    for twin in turns(list(built), options.rounds):
        output, succeeded = built[twin].run(options.only, env)
        if not succeeded:
            raise Failure(f"the program with {twin}'s loops failed")
        for case, *both in map(str.split, output.splitlines()):
            for name, seconds in zip((OURS, twin), both, strict=True):
                times[name][case] = min(float(seconds), times[name].get(case, math.inf))
    return times


def _print_scaling(
    times: Times, built: dict[str, Program], options: Namespace, env: dict[str, str]
) -> None:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    alone = _time_loops(built, options, env)
    os.sched_setaffinity(0, cores)
    rows = [
        [case, *(f"{alone[name][case] / each[case]:.1f}" for name, each in times.items())]
        for case in times[OURS]
    ]
    print_table([f"Speed-up on {len(cores)} cores", *times], rows)


def _start(folder: Path, rounds: int, env: dict[str, str]) -> list[str]:
    """The back end keeps nothing between runs, so each is like the first."""
    (folder / "empty.cpp").write_text("#include <iostream>\nint main() {}\n")
    commands: dict[str, list[Argument]] = {
        "vector_add": ["hipcc", SOURCES / "vector_add/vector_add.hip"],
        "empty": ["g++", folder / "empty.cpp"],
    }
    for name, command in commands.items():
        call(*command, "-O3", "-std=c++17", "-o", folder / name, env=env)
    least = dict.fromkeys(commands, math.inf)
    for name in turns(list(commands), STARTS_PER_ROUND * rounds):
        start = time.perf_counter()
        call(folder / name, env=env)
        least[name] = min(least[name], time.perf_counter() - start)
    ours, empty = ({"vector_add": seconds} for seconds in least.values())
    print_times("Start to exit, ms", {OURS: ours, "an empty program": empty}, 1e3)
    return ratio_row("Start to exit on the CPU / an empty C++ program", ours, empty, 3)


def _launch(folder: Path, rounds: int, env: dict[str, str]) -> list[str]:
    built = programs.build("calls", folder)
    built[OPENCL] = built[OPENCL]._replace(variables=toolchain.driver_variables("pocl"))
    times = programs.least_times(built, [], env, rounds)
    print_times("Calls, µs", times, 1e6)
    queued = {case: seconds for case, seconds in times[OURS].items() if "queued" in case}
    return ratio_row("Queued launch on the CPU / PoCL", queued, times[OPENCL], 0.25)
