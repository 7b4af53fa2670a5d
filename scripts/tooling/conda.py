"""The packages from conda-forge, which conda.toml pins."""

import json
import shutil
import tomllib
from functools import cache
from pathlib import Path

from .process import call
from .python import python_tools
from .steps import CACHE, cached


@cache
def pins(name: str) -> list[str]:
    packages: list[str] = tomllib.loads(Path(__file__).with_name("conda.toml").read_text())[name]
    return packages


def prefix(name: str) -> Path:
    return cached(name, pins(name), lambda folder: install(name, folder, seen_as=folder))


def install(name: str, folder: Path, *, seen_as: Path) -> None:
    installer = Path(__file__).with_name("conda_install.py")
    call(python_tools() / "python", "-I", installer, folder, seen_as, CACHE / "conda", *pins(name))


def copy_licences(installed: Path, folder: Path) -> None:
    for record in installed.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        licences = Path(package["extracted_package_dir"], "info/licenses")
        if licences.exists():
            shutil.copytree(licences, folder / package["name"])
