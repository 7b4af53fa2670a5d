"""Debian's packages, on a system that has `apt`."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from .process import Failure, call, progress
from .steps import CACHE, locked

SYSTEM = Path("/")
LIBRARIES = "lib/x86_64-linux-gnu"
APT_LOCK = CACHE / "stamps/apt.lock"
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def has(packages: Mapping[str, str]) -> bool:
    """Each package comes with a pattern for one of its files. Root installs those that it can."""
    missing = _missing(packages)
    return not missing or (
        os.geteuid() == 0 and bool(shutil.which("apt-get")) and _install(tuple(missing))
    )


def require(packages: Mapping[str, str]) -> None:
    """For packages that work only where the system puts them."""
    if not has(packages):
        names = " ".join(_missing(packages))
        if shutil.which("apt-get"):
            raise Failure(f"run this first: sudo apt-get update && sudo apt-get install {names}")
        raise Failure(f"install what Debian packages as {names}")


def _missing(packages: Mapping[str, str]) -> list[str]:
    return [package for package, file in packages.items() if not any(SYSTEM.glob(file))]


@cache
def _install(packages: tuple[str, ...]) -> bool:
    """False if this release lacks one of them."""
    with locked(APT_LOCK):
        apt = ["apt-get", "-q", "-o", "DPkg::Lock::Timeout=600"]
        env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        # apt-get refuses to work after an interrupted installation until this has been run.
        if any(SYSTEM.glob("var/lib/dpkg/updates/[0-9]*")):
            subprocess.call(["dpkg", "--configure", "--pending"], env=env, stdout=sys.stderr)
        call(*apt, "update")
        install = [*apt, "install", "-y", "--no-install-recommends", *packages]
        if subprocess.run([*install, "--simulate"], capture_output=True, check=False).returncode:
            return False
        progress(f"installing {' '.join(packages)}")
        call(*install, env=env)
    return True


def is_system() -> bool:
    """Whether this is Debian, with what it takes to fetch from its archive."""
    has_apt = bool(shutil.which("apt-get")) and KEYRING.exists()
    return has_apt and platform.freedesktop_os_release()["ID"] == "debian"


@cache
def _mirror() -> str:
    """The address from which this system takes Debian's archive."""
    ask = ["apt-get", "indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)"]
    sources = (line.split() for line in subprocess.check_output(ask, text=True).splitlines())
    release = platform.freedesktop_os_release().get("VERSION_CODENAME")
    for suite, address in sources:
        if suite == release:
            return address
    raise Failure(f"apt's sources do not name Debian's release '{release}'")


def unpack(
    suites: Sequence[str],
    packages: Sequence[str],
    root: Path,
    *,
    alone: bool = False,
    architecture: str = "amd64",
) -> None:
    """From the given releases, whichever one this system is, and as any user. Unless `alone`, with
    all that they depend on. The system must be Debian."""
    work, lists = root / "downloads", CACHE / "apt-lists" / "+".join([*suites, architecture])
    for folder in (lists, work / "archives"):
        (folder / "partial").mkdir(parents=True, exist_ok=True)
    lines = (
        f"deb [arch={architecture} signed-by={KEYRING}] {_mirror()} {suite} main\n"
        for suite in suites
    )
    (work / "sources.list").write_text("".join(lines))
    (work / "status").touch()
    settings = {
        "Debug::NoLocking": 1,
        "APT::Architecture": architecture,
        "APT::Architectures": architecture,
        "Acquire::Languages": "none",
        "APT::Sandbox::User": "root",
        "APT::Default-Release": "",
        "Dir::Etc::SourceList": work / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": lists,
        "Dir::State::Status": work / "status",
        "Dir::Cache": work,
    }
    apt = ["apt-get", "-q", *(f"-o{name}={value}" for name, value in settings.items())]
    with_dependencies = ["install", "-y", "--download-only", "--no-install-recommends"]
    with locked(APT_LOCK):
        call(*apt, "update")
        call(
            *apt, *(["download"] if alone else with_dependencies), *packages, cwd=work / "archives"
        )
    for archive in sorted(work.glob("archives/*.deb")):
        call("dpkg", "-x", archive, root)
    shutil.rmtree(work)
