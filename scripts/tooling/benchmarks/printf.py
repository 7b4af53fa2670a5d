"""Times 65,536 threads that each print a line, through our buffer and through the driver."""

import subprocess
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ..environment import chosen_environment
from ..process import Failure, call
from .arguments import add_rounds
from .programs import SOURCES
from .report import print_table

THREADS = 65536
CONTRACTS = {"buffer": "hipspv", "driver's printf": "chipstar"}
SOURCE = SOURCES / "printf/printf.hip"


def add_arguments(parser: ArgumentParser) -> None:
    add_rounds(parser, 5)


def run_once(program: Path, env: Mapping[str, str]) -> tuple[float, int]:
    """The launch's milliseconds, and how many lines arrived once and whole."""
    printed, timed = program.with_suffix(".out"), program.with_suffix(".time")
    with printed.open("wb") as output:
        done = subprocess.run([program, str(THREADS), timed], env=env, stdout=output, check=False)
    if done.returncode != 0:
        raise Failure(f"the program for contract={program.name} failed")
    counts = Counter(printed.read_text(errors="replace").splitlines())
    whole = sum(counts[f"thread {n} holds {n / 4:.2f}"] == 1 for n in range(THREADS))
    return float(timed.read_text()), whole


def run(options: Namespace) -> int:
    env = chosen_environment()
    samples: dict[str, list[tuple[float, int]]] = {name: [] for name in CONTRACTS}
    with tempfile.TemporaryDirectory() as folder:
        for contract in CONTRACTS.values():
            build_env = env | {"HIPSPV_OPTIONS": f"contract={contract}"}
            call("hipcc", "-O2", SOURCE, "-o", Path(folder, contract), env=build_env)
        for _ in range(options.rounds):
            for name, contract in CONTRACTS.items():
                samples[name].append(run_once(Path(folder, contract), env))
    times = {name: min(time for time, _ in runs) for name, runs in samples.items()}
    lines = {name: min(whole for _, whole in runs) for name, runs in samples.items()}
    reference = times["driver's printf"]
    rows = [
        [name, f"{time:.1f}", f"{time / reference:.3f}", f"{lines[name]} of {THREADS}"]
        for name, time in times.items()
    ]
    print_table(("Through", "Milliseconds", "Ratio", "Lines once and whole"), rows)
    return 0 if lines["buffer"] == THREADS else 1
