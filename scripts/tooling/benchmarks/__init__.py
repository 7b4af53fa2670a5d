"""The subcommands of scripts/bench. To add one, write a module and list it here."""

from argparse import ArgumentParser, Namespace
from typing import Protocol

from . import (
    calls,
    chart,
    compile,
    constructs,
    cpu,
    everything,
    kernels,
    libraries,
    modules,
    nvcc,
    printf,
    scaling,
    start,
)


class Benchmark(Protocol):
    def add_arguments(self, parser: ArgumentParser) -> None: ...

    def run(self, options: Namespace) -> int:
        """Prints the report, and gives the exit status."""


BENCHMARKS: dict[str, Benchmark] = {
    "all": everything,
    "chart": chart,
    "cpu": cpu,
    "kernels": kernels,
    "nvcc": nvcc,
    "libraries": libraries,
    "start": start,
    "calls": calls,
    "compile": compile,
    "modules": modules,
    "scaling": scaling,
    "printf": printf,
    "constructs": constructs,
}
