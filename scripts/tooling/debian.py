"""Debian's packages: the system's if present, installed for root, else unpacked in the cache."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from .process import Failure, call, progress
from .steps import CACHE, cached, files_under, locked

SYSTEM = Path("/")
LIBRARIES = "lib/x86_64-linux-gnu"
APT_LOCK = CACHE / "stamps/apt.lock"


def provide(name: str, packages: Mapping[str, str], *, relocatable: bool = True) -> Path:
    """The root folder that holds `packages`, each given with a pattern for a file it brings.

    Packages that are not `relocatable` work only where Debian puts them.
    """
    missing = [package for package, file in packages.items() if not any(SYSTEM.glob(file))]
    if not missing:
        return SYSTEM
    if not shutil.which("apt-get"):
        raise Failure(f"install what Debian packages as {' '.join(missing)}")
    if os.geteuid() == 0:
        _install(missing)
        return SYSTEM
    if not relocatable:
        line = f"sudo apt-get update && sudo apt-get install {' '.join(missing)}"
        raise Failure(f"run this first: {line}")
    return cached(name, list(packages), lambda root: _unpack(list(packages), root))


def library_folders(root: Path) -> list[Path]:
    """Where the linker and the loader must be told to look, for packages under `root`."""
    return [] if root == SYSTEM else [root / "usr" / LIBRARIES, root / LIBRARIES]


def _install(packages: list[str]) -> None:
    with locked(APT_LOCK):
        progress(f"installing {' '.join(packages)}")
        apt = ["apt-get", "-q", "-o", "DPkg::Lock::Timeout=600"]
        env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        # apt-get refuses to work after an interrupted installation until this has been run.
        if any(SYSTEM.glob("var/lib/dpkg/updates/[0-9]*")):
            subprocess.call(["dpkg", "--configure", "--pending"], env=env, stdout=sys.stderr)
        call(*apt, "update")
        call(*apt, "install", "-y", "--no-install-recommends", *packages, env=env)


def unpack_alone(package: str, root: Path) -> None:
    """Without what it depends on, and whether or not the system has it."""
    apt = _private_apt(root / "downloads")
    with locked(APT_LOCK):
        call(*apt, "update")
        call(*apt, "-o", "APT::Sandbox::User=root", "download", package, cwd=root / "downloads")
    call("dpkg", "-x", *root.glob("downloads/*.deb"), root)
    shutil.rmtree(root / "downloads")


def _private_apt(downloads: Path) -> list[str]:
    """A command that any user can run."""
    lists = CACHE / "apt-lists"
    for folder in (lists, downloads / "archives"):
        (folder / "partial").mkdir(parents=True, exist_ok=True)
    return [
        *("apt-get", "-q", "-o", "Debug::NoLocking=1", "-o", "Acquire::Languages=none"),
        *("-o", f"Dir::State::Lists={lists}", "-o", f"Dir::Cache={downloads}"),
    ]


def _unpack(packages: list[str], root: Path) -> None:
    """Unpacks `packages`, and those of their dependencies that the system lacks."""
    # The downloads outlive an interruption, so that the next run resumes.
    downloads = root.with_name(f"{root.name}-downloads")
    apt = _private_apt(downloads)
    download = ["install", "-y", "--download-only", "--reinstall", "--no-install-recommends"]
    with locked(APT_LOCK):
        call(*apt, "update")
        call(*apt, *download, "patchelf", *packages)
    progress(f"unpacking {' '.join(packages)}")
    for archive in sorted(downloads.glob("archives/*.deb")):
        call("dpkg", "-x", archive, root)
    _point_at_own_libraries(root)
    shutil.rmtree(downloads)


def _point_at_own_libraries(root: Path) -> None:
    """Lets the programs under `root` run with no LD_LIBRARY_PATH."""
    patchelf = root / "usr/bin/patchelf"
    search_path = os.pathsep.join(map(str, library_folders(root)))
    for file in files_under(root):
        if file != patchelf and not file.is_symlink() and _is_linked_elf(file):
            call(patchelf, "--add-rpath", search_path, file)


def _is_linked_elf(file: Path) -> bool:
    with file.open("rb") as stream:
        header = stream.read(18)
    executable, shared_object = b"\2\0", b"\3\0"
    return header.startswith(b"\x7fELF") and header[16:] in (executable, shared_object)
