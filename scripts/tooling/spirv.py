"""How the tests and benchmarks turn lowered bitcode into SPIR-V."""

from pathlib import Path

from .process import Argument


def producer_command(llvm_version: str, bitcode: Path, output: Path) -> list[Argument]:
    if llvm_version == "19":
        return ["llvm-spirv", "--spirv-max-version=1.3", bitcode, "-o", output]
    return ["llc", "-mtriple=spirv64v1.3-unknown-unknown", "-filetype=obj", bitcode, "-o", output]
