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
        os.geteuid() == 0 and bool(shutil.which("apt-get")) and _install(missing)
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


def _install(packages: list[str]) -> bool:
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


@cache
def mirror() -> str | None:
    """The address from which this system takes Debian's archive."""
    if not shutil.which("apt-get") or not KEYRING.exists():
        return None
    ask = ["apt-get", "indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)"]
    sources = (line.split() for line in subprocess.check_output(ask, text=True).splitlines())
    release = platform.freedesktop_os_release()
    is_debian = release["ID"] == "debian"
    return next(
        (uri for suite, uri in sources if is_debian and suite == release.get("VERSION_CODENAME")),
        None,
    )


def unpack(
    suites: Sequence[str], packages: Sequence[str], root: Path, *, alone: bool = False
) -> None:
    """From the given releases, whichever one this system is, and as any user. Unless `alone`, with
    all that they depend on. There must be a `mirror`."""
    work, lists = root / "downloads", CACHE / "apt-lists" / "+".join(suites)
    for folder in (lists, work / "archives"):
        (folder / "partial").mkdir(parents=True, exist_ok=True)
    lines = (f"deb [arch=amd64 signed-by={KEYRING}] {mirror()} {suite} main\n" for suite in suites)
    (work / "sources.list").write_text("".join(lines))
    (work / "status").touch()
    settings = {
        "Debug::NoLocking": 1,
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
