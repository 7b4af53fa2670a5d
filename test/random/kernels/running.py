"""Builds a program of kernels, and gets a verdict on each even if another crashes or hangs."""

import os
import re
import resource
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

RIGHT = "right"
HEADERS = Path(__file__).parent
BUILD_SECONDS = 900


class Configuration(NamedTuple):
    level: str
    driver: str

    def __str__(self) -> str:
        return f"{self.level} {self.driver}"


Verdicts = dict[Configuration, dict[str, str]]
"""For each kernel's name, a word and perhaps a comma and details."""


@dataclass(frozen=True)
class Runner:
    compiler: Sequence[str]
    drivers: Mapping[str, Mapping[str, str]]
    """The environment variables that select each."""
    seconds: int

    def verdicts(self, source: str, names: list[str], wanted: list[Configuration]) -> Verdicts:
        verdicts = {}
        with tempfile.TemporaryDirectory(prefix="random-kernels-") as temporary:
            folder = Path(temporary)
            (folder / "program.cu").write_text(source)
            refusals = {it: self._build(folder, it) for it in {it.level for it in wanted}}
            for it in wanted:
                refusal = refusals[it.level]
                verdicts[it] = (
                    dict.fromkeys(names, refusal) if refusal else self._run(folder, it, names)
                )
        return verdicts

    def _build(self, folder: Path, level: str) -> str | None:
        """Gives a verdict if that fails."""
        command = [
            *self.compiler,
            "-w",
            level,
            f"-I{HEADERS}",
            "program.cu",
            "-o",
            f"program{level}",
        ]
        try:
            build = subprocess.run(
                command, cwd=folder, capture_output=True, text=True, timeout=BUILD_SECONDS
            )
        except subprocess.TimeoutExpired:
            return "unbuilt, the compiler hangs"
        errors = re.findall(r".*error.*", build.stderr) or [f"status {build.returncode}"]
        return f"unbuilt, {errors[0]}" if build.returncode else None

    def _run(self, folder: Path, configuration: Configuration, names: list[str]) -> dict[str, str]:
        caches = {"POCL_CACHE_DIR": str(folder / "pocl"), "HIPSPV_CACHE": str(folder / "hipspv")}
        env = {**os.environ, **self.drivers[configuration.driver], **caches}
        verdicts: dict[str, str] = {}
        while rest := [name for name in names if name not in verdicts]:
            command = [f"./program{configuration.level}", str(self.seconds), *rest]
            run = subprocess.run(
                command, cwd=folder, env=env, capture_output=True, text=True, errors="replace"
            )
            verdicts |= re.findall(r"^(\w+): (.+)\n", run.stdout, re.MULTILINE)
            if run.returncode < 0 or not verdicts.keys() & rest:
                # With all kernels done, the last is blamed for a crash on the way out.
                name = next((it for it in rest if it not in verdicts), rest[-1])
                hung = run.returncode == -signal.SIGALRM
                verdicts[name] = "hang" if hung else f"crash, status {run.returncode}"
        return verdicts


def forbid_core_dumps() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
