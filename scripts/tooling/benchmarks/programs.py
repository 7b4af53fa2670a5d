"""Building and running the programs that scripts/benchmarks has in both HIP and OpenCL."""

import math
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from .. import conda, toolchain
from ..environment import chosen_tools
from ..process import ROOT, Argument, Failure, call, progress
from .measure import turns

SOURCES = ROOT / "scripts/benchmarks"
OURS, OPENCL, PEER = "hipspv", "OpenCL", "chipStar"
DRIVER_NAMES = {"pocl": "PoCL", "intel": "Intel"}

Times = dict[str, dict[str, float]]
"""Seconds, by contender and then by case."""


class Program(NamedTuple):
    executable: Path
    source_folder: Path
    variables: Mapping[str, str] = {}

    def run(self, arguments: Sequence[str], env: Mapping[str, str]) -> tuple[str, bool]:
        """What it printed, and whether it succeeded. Its complaints go to the user."""
        result = subprocess.run(
            [self.executable, *arguments],
            env={**env, **self.variables},
            cwd=self.source_folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        return result.stdout, result.returncode == 0


def build(name: str, folder: Path, peer: Path | None = None) -> dict[str, Program]:
    """Builds scripts/benchmarks/NAME into `folder`, for each contender."""
    env = chosen_tools()
    sources = SOURCES / name
    hip: list[Argument] = ["-O3", "-std=c++17", sources / f"{name}.hip", "-o"]
    programs = {each: Program(folder / each, sources) for each in (OURS, OPENCL)}
    progress(f"building {name}")
    if peer:
        # chipStar looks only for GPUs unless told otherwise.
        variables = {"CHIP_BE": "opencl", "CHIP_DEVICE_TYPE": "cpu", "CHIP_LOGLEVEL": "err"}
        programs[PEER] = Program(folder / PEER, sources, variables)
        peer = peer.absolute()
        call(peer / "bin/hipcc", *hip, folder / PEER, env=env | {"HIP_PATH": str(peer)})
    call("hipcc", *hip, folder / OURS, env=env)

    headers = conda.prefix("pocl") / "include"
    flags = ["-O3", "-std=c++17", f"-idirafter{headers}", "-l:libOpenCL.so.1"]
    flags += [f"-L{path}" for path in toolchain.loader_folders()]
    call("clang++", sources / f"{name}.cpp", *flags, "-o", folder / OPENCL, env=env)
    return programs


def on_drivers(only: str | None) -> dict[str, dict[str, str]]:
    """The environment for each driver, by the name that reports give it."""
    env = chosen_tools()
    drivers = [only] if only else toolchain.OPENCL_DRIVERS
    return {DRIVER_NAMES[name]: env | toolchain.driver_variables(name) for name in drivers}


def least_times(
    programs: Mapping[str, Program],
    arguments: Sequence[str],
    env: Mapping[str, str],
    rounds: int,
    cpu_time: bool = False,
) -> Times:
    """Runs programs that print as api/timing.h does. Only the peer may get a case wrong."""
    times: Times = {name: {} for name in programs}
    for name in turns(list(programs), rounds):
        output, succeeded = programs[name].run(arguments, env)
        if not succeeded and not (name == PEER and output):
            raise Failure(f"the program built for {name} failed")
        for line in output.splitlines():
            case, wall, cpu = line.split("\t")
            seconds = float(cpu if cpu_time else wall)
            times[name][case] = min(seconds, times[name].get(case, math.inf))
    return times
