"""Measuring commands side by side."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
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


def interleaved(
    commands: Mapping[str, Sequence[Argument]], env: Mapping[str, str], rounds: int
) -> dict[str, Cost]:
    """Each command's least cost, since noise only ever adds to it.

    The commands take turns, and take turns at going first, so a busy spell weighs on all alike.
    """
    names = list(commands)
    samples: dict[str, list[Cost]] = {name: [] for name in names}
    for round_number in range(rounds):
        first = round_number % len(names)
        for name in names[first:] + names[:first]:
            samples[name].append(measure(commands[name], env))
    return {
        name: Cost(min(cost.cpu_seconds for cost in costs), min(cost.peak_bytes for cost in costs))
        for name, costs in samples.items()
    }
