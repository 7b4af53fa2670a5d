"""The options that several benchmarks take."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from .. import toolchain


def positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


def add_rounds(parser: ArgumentParser, default: int) -> None:
    meaning = f"timed runs of each (default: {default})"
    parser.add_argument("--rounds", type=positive, default=default, help=meaning)


def add_kernels(parser: ArgumentParser) -> None:
    meaning = "run this kernel; repeatable"
    parser.add_argument("--only", metavar="KERNEL", action="append", default=[], help=meaning)


def add_driver(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--driver", choices=toolchain.OPENCL_DRIVERS, help="run on just this driver"
    )


def add_clock(parser: ArgumentParser) -> None:
    meaning = "compare CPU time, which suffers less on a busy machine, instead of wall-clock time"
    parser.add_argument("--cpu-time", action="store_true", help=meaning)


def add_peer(parser: ArgumentParser) -> None:
    parser.add_argument("--peer", metavar="CHIPSTAR", type=Path, help="a chipStar installation")
