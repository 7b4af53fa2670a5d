"""Running programs, and reporting to the user. Standard output is left to the user's program."""

import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]

Argument = str | Path


class Failure(Exception):
    """Something went wrong that the message explains in full."""


def progress(message: str) -> None:
    print(f"hipspv: {message}", file=sys.stderr, flush=True)


def call(*command: Argument, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> None:
    """Runs a step that must succeed, with its output on standard error."""
    # The step shares our locks, so that it keeps other runs out even if we are killed first.
    status = subprocess.call(
        command, env=env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=sys.stderr, close_fds=False
    )
    if status != 0:
        raise Failure(f"this command failed with status {status}: {shlex.join(map(str, command))}")


def shell_status(status: int) -> int:
    """The exit status as a shell gives it: 128 + N for death by signal N."""
    return 128 - status if status < 0 else status


def choice(variable: str, values: tuple[str, ...]) -> str:
    """The value of an environment variable, which defaults to the first of `values`."""
    value = os.environ.get(variable) or values[0]
    if value not in values:
        raise Failure(f"{variable} is '{value}'; it must be {' or '.join(values)}")
    return value


def usage(text: str | None, arguments: list[str]) -> int:
    """Shows how a command is used, and gives the status to exit with."""
    asked = arguments in (["-h"], ["--help"])
    print(text, end="", file=sys.stdout if asked else sys.stderr)
    return 0 if asked else 2


def run_main(main: Callable[[list[str]], int]) -> NoReturn:
    try:
        sys.exit(main(sys.argv[1:]))
    except (Failure, OSError) as error:
        progress(f"error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
