"""The part of LLVM that hipcc needs, laid out to run from any path."""

import re
import shutil
import subprocess
from pathlib import Path

from . import conda, debian
from .process import call
from .steps import cached, versions_of
from .toolchain import Llvm

SANITIZERS = ("asan", "ubsan_standalone")
# Whichever of these this LLVM has.
PARTS = (
    *("bin/clang", "bin/clang++", "bin/clang-offload-bundler", "bin/clang-linker-wrapper"),
    *("bin/llc", "bin/opt", "bin/llvm-link", "bin/llvm-mc", "bin/llvm-as", "bin/llvm-dis"),
    *("bin/llvm-ar", "bin/llvm-ranlib", "bin/llvm-nm", "bin/llvm-objcopy", "bin/llvm-split"),
    "lib/clang/*/include/**/*",
    *(f"lib/clang/*/lib/linux/libclang_rt.{name}*-x86_64.a*" for name in SANITIZERS),
    *(f"lib/clang/*/lib/x86_64*/libclang_rt.{name}*.a*" for name in SANITIZERS),
)

# Every system that has g++ has these, but its C++ library may be older than conda-forge's.
SYSTEM_LIBRARIES = re.compile(r"/(usr/)?lib.*/lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so")


def portable(llvm: Llvm) -> Path:
    parts = sorted(file for part in PARTS for file in llvm.prefix.glob(part) if file.is_file())
    libraries = _libraries_of(llvm.tool("clang"))

    def fill(folder: Path) -> None:
        first_names: dict[Path, str] = {}
        for file in parts:
            copy = folder / file.relative_to(llvm.prefix)
            copy.parent.mkdir(parents=True, exist_ok=True)
            # A program's other names stay links.
            first_name = first_names.setdefault(file.resolve(), file.name)
            if file.parent.name == "bin" and first_name != file.name:
                copy.symlink_to(first_name)
            else:
                shutil.copy(file, copy)
        patchelf = conda.prefix("patchelf") / "bin/patchelf"
        for library in libraries:
            copy = Path(shutil.copy(library, folder / "lib"))
            # LLVM's own libraries look beside themselves already.
            if not library.name.startswith(("libLLVM", "libclang")):
                call(patchelf, "--set-rpath", "$ORIGIN", copy)
        _copy_licences(llvm, libraries, folder / "licenses")

    inputs = versions_of([*parts, *libraries, Path(__file__)])
    return cached(f"portable-llvm-{llvm.version}", inputs, fill)


def _libraries_of(program: Path) -> list[Path]:
    listing = subprocess.check_output(["ldd", program], text=True)
    found = re.findall(r"^\tlib\S+ => (.+) \(0x", listing, re.MULTILINE)
    return [Path(path) for path in found if not SYSTEM_LIBRARIES.match(path)]


def _copy_licences(llvm: Llvm, libraries: list[Path], folder: Path) -> None:
    folder.mkdir()
    if (llvm.prefix / "conda-meta").exists():
        conda.copy_licences(llvm.prefix, folder)
        return
    patterns = [f"*/{debian.LIBRARIES}/{library.name}" for library in libraries]
    owners = subprocess.check_output(["dpkg", "--search", *patterns], text=True)
    for package in re.findall(r"^[^: ]+(?=:)", owners, re.MULTILINE):
        shutil.copy(debian.SYSTEM / "usr/share/doc" / package / "copyright", folder / package)
