"""Kernel time on the CPU drivers, beside the same kernels in OpenCL C and under chipStar."""

import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..process import progress
from . import programs
from .programs import OPENCL, OURS, PEER
from .report import RATIO_HEADING, print_table, print_times, ratio_row


def add_selection(parser: ArgumentParser, side: int) -> None:
    meaning = f"a multiple of 256; the largest arrays hold its square (default: {side})"
    parser.add_argument("--side", type=programs.positive, default=side, help=meaning)
    parser.add_argument(
        "--only", metavar="KERNEL", action="append", default=[], help="run this kernel; repeatable"
    )


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--peer", metavar="CHIPSTAR", type=Path, help="a chipStar installation")
    add_selection(parser, side=1536)
    programs.add_rounds(parser, 7)
    programs.add_driver(parser)
    programs.add_clock(parser)


def run(options: Namespace) -> int:
    arguments = [str(options.side), *options.only]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        built = programs.build("kernels", Path(folder), options.peer)
        for driver, env in programs.on_drivers(options.driver).items():
            progress(f"kernels on {driver}")
            times = programs.least_times(built, arguments, env, options.rounds, options.cpu_time)
            print_times(f"{driver}, ms", times, 1e3)
            title = f"Kernel time on {driver}"
            rows.append(ratio_row(f"{title} / OpenCL C", times[OURS], times[OPENCL], 1.02))
            if PEER in times:
                row = ratio_row(f"{title} / chipStar", times[OURS], times[PEER], 1, for_each=True)
                rows.append(row)
    print_table(RATIO_HEADING, rows)
    return 0
