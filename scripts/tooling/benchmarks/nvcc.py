"""Kernel time on an NVIDIA GPU, beside nvcc. Sets nothing up: the caller selects the driver."""

import os
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..process import call
from . import kernels, programs
from .arguments import add_rounds
from .programs import OURS, SOURCES, Program
from .report import RATIO_HEADING, print_table, print_times, ratio_row

NVCC = "nvcc"
SOURCE = SOURCES / "kernels/kernels.hip"


def add_arguments(parser: ArgumentParser) -> None:
    meaning = "scripts/benchmarks/kernels/kernels.hip, as hipcc has built it for the GPU"
    parser.add_argument("executable", metavar="EXECUTABLE", type=Path, help=meaning)
    kernels.add_selection(parser, side=16384)
    add_rounds(parser, 2)


def run(options: Namespace) -> int:
    with tempfile.TemporaryDirectory() as folder:
        reference = Path(folder, NVCC)
        flags = ("-x", "cu", "-O3", "-std=c++17", "-arch=native", "--extended-lambda")
        call(NVCC, *flags, SOURCE, "-o", reference)
        built = {
            OURS: Program(options.executable.absolute(), Path.cwd()),
            NVCC: Program(reference, Path.cwd()),
        }
        arguments = [str(options.side), *options.only]
        times = programs.least_times(built, arguments, os.environ, options.rounds)
    print_times("GPU, ms", times, 1e3)
    title = "Kernel time on an NVIDIA GPU / nvcc"
    print_table(RATIO_HEADING, [ratio_row(title, times[OURS], times[NVCC], 1.05)])
    return 0
