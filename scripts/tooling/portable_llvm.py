"""The part of Debian's LLVM that hipcc needs, laid out to run from any path."""

import re
import shutil
import subprocess
from pathlib import Path

from . import debian
from .process import call
from .steps import cached, versions_of
from .toolchain import Llvm

# Whichever of these this LLVM has.
PARTS = (
    *("bin/clang", "bin/clang++", "bin/clang-offload-bundler", "bin/clang-linker-wrapper"),
    *("bin/llc", "bin/opt", "bin/llvm-link", "bin/llvm-mc", "bin/llvm-as", "bin/llvm-dis"),
    *("bin/llvm-ar", "bin/llvm-ranlib", "bin/llvm-nm", "bin/llvm-objcopy", "bin/llvm-split"),
    "lib/clang/*/include/**/*",
)

# Every Debian that has g++ has these.
SYSTEM_LIBRARIES = re.compile(r"lib(c|m|gcc_s|stdc\+\+|z|zstd|lzma|ffi|tinfo|md)\.so")

# The packages of the other libraries that LLVM loads, for their licences.
LIBRARY_PACKAGES = ("libbsd0", "libedit2", "libicu72", "libxml2", "libz3-4")


def portable(llvm: Llvm) -> Path:
    parts = sorted(file for part in PARTS for file in llvm.prefix.glob(part) if file.is_file())
    libraries = _libraries_of(llvm.tool("clang"))

    def fill(folder: Path) -> None:
        for file in parts:
            copy = folder / file.relative_to(llvm.prefix)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # A program's other names stay links.
            shutil.copy(file, copy, follow_symlinks=file.parent.name != "bin")
        patchelf = debian.provide("patchelf", {"patchelf": "usr/bin/patchelf"}) / "usr/bin/patchelf"
        for library in libraries:
            copy = Path(shutil.copy(library, folder / "lib"))
            # LLVM's own libraries look beside themselves already.
            if not library.name.startswith(("libLLVM", "libclang")):
                call(patchelf, "--set-rpath", "$ORIGIN", copy)
        _copy_licences(llvm, folder / "licenses")

    inputs = (versions_of([*parts, *libraries]), LIBRARY_PACKAGES)
    return cached(f"portable-llvm-{llvm.version}", inputs, fill)


def _libraries_of(program: Path) -> list[Path]:
    listing = subprocess.check_output(["ldd", program], text=True)
    found = re.findall(r"^\t(lib\S+) => (.+) \(0x", listing, re.MULTILINE)
    return [Path(path) for name, path in found if not SYSTEM_LIBRARIES.match(name)]


def _copy_licences(llvm: Llvm, folder: Path) -> None:
    folder.mkdir()
    for package in (f"llvm-{llvm.version}", *LIBRARY_PACKAGES):
        for usr in (llvm.prefix.parents[1], debian.SYSTEM / "usr"):
            licence = usr / "share/doc" / package / "copyright"
            if licence.exists():
                shutil.copy(licence, folder / package)
