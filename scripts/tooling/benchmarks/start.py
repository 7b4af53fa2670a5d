"""Start to exit of a vector addition, with caches cold and warm, beside plain OpenCL."""

import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from ..process import Failure, progress
from . import programs
from .arguments import add_driver, add_rounds
from .measure import turns
from .programs import OPENCL, OURS, Program, Times
from .report import RATIO_HEADING, print_table, print_times, ratio_row

WARM_RUNS = 3


def add_arguments(parser: ArgumentParser) -> None:
    add_rounds(parser, 3)
    add_driver(parser)


def run(options: Namespace) -> int:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        built = programs.build("vector_add", Path(folder))
        for driver, env in programs.on_drivers(options.driver).items():
            progress(f"start to exit on {driver}")
            times = _measure(built, env, options.rounds)
            print_times(f"{driver}, ms", times, 1e3)
            title = f"Start to exit on {driver} / OpenCL"
            rows.append(ratio_row(title, times[OURS], times[OPENCL], 1.1, for_each=True))
    print_table(RATIO_HEADING, rows)
    return 0


def _measure(built: Mapping[str, Program], env: dict[str, str], rounds: int) -> Times:
    runs: dict[str, list[list[float]]] = {name: [] for name in built}
    for name in turns(list(built), rounds):
        with tempfile.TemporaryDirectory() as cache:
            caches = {"POCL_CACHE_DIR": f"{cache}/pocl", "HIPSPV_CACHE": f"{cache}/hipspv"}
            runs[name].append([_seconds(built[name], env | caches) for _ in range(1 + WARM_RUNS)])
    return {
        name: {"cold": min(run[0] for run in each), "warm": min(min(run[1:]) for run in each)}
        for name, each in runs.items()
    }


def _seconds(program: Program, env: Mapping[str, str]) -> float:
    start = time.perf_counter()
    _, succeeded = program.run([], env)
    if not succeeded:
        raise Failure(f"the program built for {program.executable.name} failed")
    return time.perf_counter() - start
