"""Empty launches and small copies, beside the same calls in plain OpenCL."""

import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..process import progress
from . import programs
from .arguments import add_clock, add_driver, add_rounds
from .programs import OPENCL, OURS
from .report import RATIO_HEADING, print_table, print_times, ratio_row


def add_arguments(parser: ArgumentParser) -> None:
    add_rounds(parser, 11)
    add_driver(parser)
    add_clock(parser)


def run(options: Namespace) -> int:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        built = programs.build("calls", Path(folder))
        for driver, env in programs.on_drivers(options.driver).items():
            progress(f"calls on {driver}")
            times = programs.least_times(built, [], env, options.rounds, options.cpu_time)
            print_times(f"{driver}, µs", times, 1e6)
            for title, word in (("Empty launch", "launch"), ("Small copy", "copy")):
                ours = {case: seconds for case, seconds in times[OURS].items() if word in case}
                title = f"{title} on {driver} / OpenCL"
                rows.append(ratio_row(title, ours, times[OPENCL], 1.1, for_each=True))
    print_table(RATIO_HEADING, rows)
    return 0
