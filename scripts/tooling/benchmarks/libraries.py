"""Products and transforms, beside OpenBLAS and FFTW, or beside NVIDIA's libraries."""

import os
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from .. import conda
from ..environment import chosen_tools
from ..process import call
from . import programs
from .arguments import add_rounds
from .programs import OURS, SOURCES, Program
from .report import RATIO_HEADING, print_table, print_times, ratio_row

SOURCE = SOURCES / "libraries.cpp"
CUDA_FLAGS = ("-O2", "-std=c++17", SOURCE, "-lcublas", "-lcufft")
REFERENCE = "reference"
FOLDERS = (("-I", "include"), ("-L", "lib"), ("-Wl,-rpath,", "lib"))


def add_arguments(parser: ArgumentParser) -> None:
    meaning = "scripts/benchmarks/libraries.cpp as cucc has built it; the caller selects the driver"
    parser.add_argument("--gpu", metavar="EXECUTABLE", type=Path, help=meaning)
    add_rounds(parser, 3)


def run(options: Namespace) -> int:
    with tempfile.TemporaryDirectory() as folder:
        ours, peer = (options.gpu or Path(folder, OURS)).absolute(), Path(folder, REFERENCE)
        env = dict(os.environ) if options.gpu else chosen_tools() | {"HIPSPV_BACKEND": "cpu"}
        call("nvcc", *CUDA_FLAGS, "-o", peer if options.gpu else ours, env=env)
        if not options.gpu:
            _build_peer(peer)
        built = {OURS: Program(ours, Path.cwd()), REFERENCE: Program(peer, Path.cwd())}
        side = "4096" if options.gpu else "2048"
        times = programs.least_times(built, [side], env, options.rounds)

    def only(*parts: str) -> Mapping[str, float]:
        return {case: time for case, time in times[OURS].items() if case.startswith(parts)}

    transforms = only("C2C", "R2C", "Z2Z", "D2Z")
    reference = times[REFERENCE]
    if options.gpu:
        rows = [
            ratio_row("Sgemm on an NVIDIA GPU / cuBLAS", only("Sgemm"), reference, 1.5),
            ratio_row("Transforms on an NVIDIA GPU / cuFFT", transforms, reference),
        ]
    else:
        products = only("Sgemm", "Dgemm")
        rows = [
            ratio_row("Products on the CPU / OpenBLAS", products, reference, 1.1, for_each=True),
            ratio_row("Transforms on the CPU / FFTW", transforms, reference, 1.5, for_each=True),
        ]
    print_times("Milliseconds", times, 1e3)
    print_table(RATIO_HEADING, rows)
    return 0


def _build_peer(output: Path) -> None:
    prefixes = [conda.prefix("openblas"), conda.prefix("fftw")]
    folders = [f"{option}{prefix}/{part}" for prefix in prefixes for option, part in FOLDERS]
    libraries = ("-lopenblas", "-lfftw3", "-lfftw3f", "-lfftw3_threads", "-lfftw3f_threads")
    call("g++", "-O2", "-DPEER", SOURCE, *folders, *libraries, "-o", output)
