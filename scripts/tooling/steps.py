"""Work that is done once, and again only when its inputs change."""

import fcntl
import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .process import progress

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "hipspv"


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def files_under(folder: Path) -> list[Path]:
    return sorted(Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


def versions_of(files: Iterable[Path]) -> list[tuple[str, int, int]]:
    """A value that changes whenever one of the files does."""
    return [(str(file), (stat := file.stat()).st_mtime_ns, stat.st_size) for file in files]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other runs away from a folder, or from whatever a lock file stands for."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = os.open(path, os.O_RDONLY if path.is_dir() else os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            progress(f"waiting for another run, which holds {path}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        os.set_inheritable(lock, True)
        yield
    finally:
        # Closing alone would leave it with any server that a step started.
        fcntl.flock(lock, fcntl.LOCK_UN)
        os.close(lock)


def refresh(stamp: Path, inputs: object, outputs: list[Path], make: Callable[[], None]) -> None:
    """Calls `make` unless it has finished before with the same inputs.

    The stamp is written last, so an interrupted step is done again.
    """
    key = digest(inputs)

    def is_fresh() -> bool:
        try:
            return stamp.read_text() == key and all(output.exists() for output in outputs)
        except FileNotFoundError:
            return False

    if is_fresh():
        return
    with locked(stamp.with_name(f"{stamp.name}.lock")):
        if not is_fresh():
            stamp.unlink(missing_ok=True)
            make()
            stamp.write_text(key)


def cached(name: str, pins: object, fill: Callable[[Path], None]) -> Path:
    """A folder in the user's cache. Checkouts with other pins get folders of their own."""
    folder = CACHE / f"{name}-{digest(pins)}"

    def make() -> None:
        progress(f"setting up {name} in {folder}")
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir()
        fill(folder)

    refresh(CACHE / "stamps" / folder.name, pins, [folder], make)
    return folder
