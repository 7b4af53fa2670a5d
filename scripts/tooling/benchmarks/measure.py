"""Measuring commands side by side."""

import os
import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..process import Argument, Failure


class Cost(NamedTuple):
    cpu_seconds: float
    peak_bytes: int


def measure(command: Sequence[Argument], env: Mapping[str, str]) -> Cost:
    silent = subprocess.DEVNULL
    child = subprocess.Popen(command, env=env, stdin=silent, stdout=silent, stderr=silent)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        raise Failure(f"this command failed while being timed: {shlex.join(map(str, command))}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def turns(names: list[str], rounds: int) -> Iterator[str]:
    """They take turns, and take turns at going first, so a busy spell weighs on all alike."""
    for round_number in range(rounds):
        first = round_number % len(names)
        yield from names[first:] + names[:first]


def interleaved(
    commands: Mapping[str, Sequence[Argument]], env: Mapping[str, str], rounds: int
) -> dict[str, Cost]:
    """Each command's least cost, since noise only ever adds to it."""
    samples: dict[str, list[Cost]] = {name: [] for name in commands}
    for name in turns(list(commands), rounds):
        samples[name].append(measure(commands[name], env))
    return {
        name: Cost(min(cost.cpu_seconds for cost in costs), min(cost.peak_bytes for cost in costs))
        for name, costs in samples.items()
    }
