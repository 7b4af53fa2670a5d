"""Replacing a file in one step, so that programs which are using it carry on."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives the path at which to make the new file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    yield partial
    partial.replace(path)


def link(path: Path, target: Path) -> None:
    if not (path.is_symlink() and path.readlink() == target):
        with replacing(path) as partial:
            partial.symlink_to(target)


def copy(source: Path, destination: Path) -> None:
    with replacing(destination) as partial:
        shutil.copy2(source, partial, follow_symlinks=False)
