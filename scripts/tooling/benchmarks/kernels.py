"""Kernel time on the CPU drivers, beside the same kernels in OpenCL C and under chipStar."""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..process import progress
from . import programs
from .arguments import add_clock, add_driver, add_kernels, add_peer, add_rounds, positive
from .programs import OPENCL, OURS, PEER, Times
from .report import RATIO_HEADING, print_table, print_times, ratio_row


def add_selection(parser: ArgumentParser, side: int) -> None:
    meaning = f"a multiple of 256; the largest arrays hold its square (default: {side})"
    parser.add_argument("--side", type=positive, default=side, help=meaning)
    add_kernels(parser)


def add_arguments(parser: ArgumentParser) -> None:
    add_peer(parser)
    add_selection(parser, side=1536)
    add_rounds(parser, 7)
    add_driver(parser)
    add_clock(parser)


def run(options: Namespace) -> int:
    arguments = [str(options.side), *options.only]
    rows: list[list[str]] = []
    with tempfile.TemporaryDirectory() as folder:
        built = programs.build("kernels", Path(folder), options.peer)
        for driver, env in programs.on_drivers(options.driver).items():
            progress(f"kernels on {driver}")
            times = programs.least_times(built, arguments, env, options.rounds, options.cpu_time)
            print_times(f"{driver}, ms", times, 1e3)
            rows += _ratios(driver, times)
    print_table(RATIO_HEADING, rows)
    return 0


def _ratios(driver: str, times: Times) -> Iterator[list[str]]:
    title = f"Kernel time on {driver}"
    yield ratio_row(f"{title} / OpenCL C", times[OURS], times[OPENCL], 1.02)
    if PEER in times:
        yield ratio_row(f"{title} / {PEER}", times[OURS], times[PEER], 1, for_each=True)
