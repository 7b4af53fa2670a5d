"""Copies of the built tree that need neither the checkout nor the cache."""

import errno
import gzip
import os
import shutil
import tarfile
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from . import conda, debian, libraries, pocl, portable_llvm, random_tables, tree
from .process import ROOT, Failure, progress
from .replace import link
from .steps import CACHE, files_under, locked
from .toolchain import Llvm

# Nobody else has files here, so it marks a prefix as ours and is replaced whole.
PRIVATE = "libexec/hipspv"

COMPRESSORS: dict[str, Callable[[Path], Any]] = {
    ".tar": lambda path: path.open("wb"),
    ".tar.gz": lambda path: gzip.GzipFile(path, "wb", compresslevel=6, mtime=0),
}
# The start of 2026. tar warns of a time of zero.
ARCHIVE_TIME = 1_767_225_600


def install(llvm: Llvm, prefix: Path) -> None:
    """Other files under `prefix` stay. An older tree there works until the new one is complete."""
    built = tree.build(llvm)
    if prefix.resolve().is_relative_to(built):
        raise Failure(f"{prefix} is the built tree; choose another prefix")
    prefix.mkdir(parents=True, exist_ok=True)
    with locked(prefix):
        scratch = prefix / ".hipspv-partial"
        if (scratch / "old").exists():
            # An upgrade was killed, perhaps just when it had moved the mark away.
            (prefix / PRIVATE).mkdir(exist_ok=True)
        if scratch.exists():
            shutil.rmtree(scratch)
        if not (prefix / PRIVATE).exists():
            _refuse_to_overwrite(built, prefix)
        new = scratch / "new"
        try:
            has_system_llvm = llvm.prefix.is_relative_to(debian.SYSTEM / "usr")
            _assemble(llvm, built, new, carry_llvm=not has_system_llvm)
            _move_into_place(new, prefix, scratch / "old")
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def archive(llvm: Llvm, output: Path) -> None:
    """The same tree gives the same bytes."""
    suffix = next((suffix for suffix in COMPRESSORS if output.name.endswith(suffix)), None)
    if not suffix:
        raise Failure(f"the archive's name must end in one of {', '.join(COMPRESSORS)}")
    if not output.parent.is_dir():
        raise Failure(f"{output.parent}: no such folder")
    with (
        whole_tree(llvm) as staged,
        tempfile.TemporaryDirectory(prefix=".hipspv-partial-", dir=output.parent) as beside,
    ):
        progress(f"writing {output}")
        partial = Path(beside, staged.name + suffix)
        with COMPRESSORS[suffix](partial) as file, tarfile.open(fileobj=file, mode="w") as tar:
            tar.add(staged, staged.name, filter=_without_local_detail)
        partial.replace(output)


def version() -> str:
    return str(tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"])


@contextmanager
def whole_tree(llvm: Llvm) -> Iterator[Path]:
    """A temporary copy that carries LLVM too."""
    built = tree.build(llvm)
    with tempfile.TemporaryDirectory(prefix="archive-", dir=CACHE) as staging:
        staged = Path(staging, f"hipspv-{version()}")
        _assemble(llvm, built, staged, carry_llvm=True)
        yield staged


def _without_local_detail(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.mtime = ARCHIVE_TIME
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member


def _assemble(llvm: Llvm, built: Path, destination: Path, *, carry_llvm: bool) -> None:
    carried = {f"{PRIVATE}/{name}": libraries.prefix(name) for name in libraries.folders()}
    carried[tree.POCL] = pocl.portable()
    if carry_llvm:
        carried[tree.LLVM] = portable_llvm.portable(llvm)
    shutil.copytree(built, destination, symlinks=True, ignore=shutil.ignore_patterns("*.partial"))
    for place, source in carried.items():
        (destination / place).unlink()
        shutil.copytree(source, destination / place, symlinks=True, copy_function=_link_or_copy)
    shutil.copytree(
        random_tables.published() / "licenses", destination / PRIVATE / "sobol/licenses"
    )
    for package in (*tree.CONDA_FILES, "openblas"):
        conda.copy_licences(conda.prefix(package), destination / PRIVATE / package / "licenses")
    manual = destination / "share/doc/hipspv"
    for name in ("docs", "examples"):
        shutil.copytree(ROOT / name, manual / name)
    for name in ("README.md", "CHANGELOG.md"):
        shutil.copy(ROOT / name, manual)


def _link_or_copy(source: str, destination: str) -> None:
    """For files in the cache, which are large and never change."""
    try:
        os.link(source, destination)
    except OSError as error:
        if error.errno not in (errno.EXDEV, errno.EPERM, errno.EMLINK, errno.ENOTSUP):
            raise
        shutil.copy2(source, destination)


def _refuse_to_overwrite(built: Path, prefix: Path) -> None:
    links = (
        path
        for part in ("include", "lib/cmake")
        for path in (built / part).iterdir()
        if path.is_symlink()
    )
    for file in (*files_under(built), *links):
        theirs = prefix / file.relative_to(built)
        if os.path.lexists(theirs):
            raise Failure(f"{theirs} is not hipspv's, and would be lost; choose another prefix")


def _move_into_place(new: Path, prefix: Path, old: Path) -> None:
    private = prefix / PRIVATE
    private.parent.mkdir(exist_ok=True)
    if private.exists():
        private.rename(old)
    (new / PRIVATE).rename(private)
    for path in sorted(new.rglob("*")):
        destination = prefix / path.relative_to(new)
        if path.is_dir() and not path.is_symlink():
            destination.mkdir(exist_ok=True)
        elif path.name == "lib64" and destination.exists():
            continue
        elif destination.is_symlink() and destination.is_dir():
            # `move` would put it inside.
            link(destination, path.readlink())
        else:
            shutil.move(path, destination)
