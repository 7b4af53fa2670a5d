"""The runtime and the driver API for the other processors that HIPSPV_TARGETS lists."""

import os
from pathlib import Path

from . import conda, debian
from .process import ROOT, Failure, call
from .replace import copy
from .steps import cached

RUST_TARGETS = {"aarch64": "aarch64-unknown-linux-gnu", "riscv64": "riscv64gc-unknown-linux-gnu"}
# Debian 12's, which needs no newer glibc than the cross compiler has. It has none for RISC-V.
OPENMP = (["bookworm"], ["libomp5-16"])


def chosen() -> list[str]:
    names = list(filter(None, os.environ.get("HIPSPV_TARGETS", "").split(",")))
    for name in names:
        if name not in RUST_TARGETS:
            raise Failure(f"HIPSPV_TARGETS has '{name}'; it takes {' and '.join(RUST_TARGETS)}")
        debian.require({f"g++-{name}-linux-gnu": f"usr/bin/{name}-linux-gnu-g++"})
    return names


def openmp_for_aarch64() -> Path:
    def fill(root: Path) -> None:
        debian.unpack(*OPENMP, root, alone=True, architecture="arm64")

    return cached("openmp-aarch64", OPENMP, fill) / "usr/lib/llvm-16/lib/libomp.so.5"


def build_runtime(processor: str, work: Path, output: Path, env: dict[str, str]) -> None:
    """With conda-forge's Rust, which has a library for AArch64 and the source of one for RISC-V."""
    tools, target = conda.prefix("cross-rust") / "bin", RUST_TARGETS[processor]
    linker = f"CARGO_TARGET_{target.upper().replace('-', '_')}_LINKER"
    env = env | {"RUSTC": str(tools / "rustc"), linker: f"{processor}-linux-gnu-gcc"}
    env["CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER"] = "cc"
    command = ["build", "--release", "--locked", "--package=hipspv-runtime", f"--target={target}"]
    if processor == "riscv64":
        command, env = [*command, "-Zbuild-std"], env | {"RUSTC_BOOTSTRAP": "1"}
    call(tools / "cargo", *command, "--target-dir", work, env=env, cwd=ROOT)
    copy(work / target / "release" / output.name, output)
