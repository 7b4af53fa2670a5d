"""LLVM and the OpenCL drivers. Each is set up on first use."""

import os
from pathlib import Path
from typing import NamedTuple

from . import conda, debian, pocl
from .process import choice

LLVM_VERSIONS = ("19", "22")
OPENCL_DRIVERS = ("pocl", "intel")
DRIVERS = ("cpu", *OPENCL_DRIVERS)


class Llvm(NamedTuple):
    version: str
    prefix: Path
    library_folders: list[Path]
    """Where the linker finds LLVM's dependencies, if not in the system's folders."""
    translator: Path | None
    """llvm-spirv, for the versions that have no usable SPIR-V back end."""

    def tool(self, name: str) -> Path:
        return self.prefix / "bin" / name


def chosen_llvm() -> str:
    return choice("HIPSPV_LLVM", LLVM_VERSIONS)


def chosen_driver() -> str:
    return choice("HIPSPV_DRIVER", DRIVERS)


def llvm(version: str) -> Llvm:
    # Cargo links through the system's compiler, and Clang takes its C++ library.
    debian.provide("compiler", {"g++": "usr/bin/g++"}, relocatable=False)
    prefix = f"usr/lib/llvm-{version}"
    root = debian.provide(
        f"llvm-{version}",
        {
            f"clang-{version}": f"{prefix}/bin/clang",
            f"clang-tools-{version}": f"{prefix}/bin/clang-offload-bundler",
            f"libclang-{version}-dev": f"{prefix}/include/clang/AST/Decl.h",
            f"libclang-common-{version}-dev": f"{prefix}/lib/clang/{version}/include/stddef.h",
            f"llvm-{version}": f"{prefix}/bin/opt",
            f"llvm-{version}-dev": f"{prefix}/include/llvm/Pass.h",
            f"llvm-{version}-runtime": f"{prefix}/bin/lli",
            f"llvm-{version}-tools": f"{prefix}/bin/FileCheck",
        },
    )
    translator = pocl.portable() / pocl.TRANSLATOR if version == "19" else None
    return Llvm(version, root / prefix, debian.library_folders(root), translator)


def prepend(folders: list[Path], search_path: str | None) -> str:
    """`search_path` with `folders` in front, and nothing twice."""
    entries = [*map(str, folders), *(search_path or "").split(os.pathsep)]
    return os.pathsep.join(dict.fromkeys(filter(None, entries)))


def loader_folders() -> list[Path]:
    """Where the OpenCL ICD loader is, if not in the system's folders."""
    loader = debian.provide(
        "icd-loader", {"ocl-icd-libopencl1": f"usr/{debian.LIBRARIES}/libOpenCL.so.1"}
    )
    return debian.library_folders(loader)


def driver_variables(name: str) -> dict[str, str]:
    """The environment variables that make `name` run the kernels."""
    if name == "cpu":
        return {"HIPSPV_BACKEND": "cpu"}
    prefix = conda.prefix(name)
    folders = loader_folders()
    if name == "intel":
        folders.append(prefix / "lib")
    return {
        "HIPSPV_BACKEND": "opencl",
        "OCL_ICD_VENDORS": str(prefix / "etc/OpenCL/vendors"),
        "LD_LIBRARY_PATH": prepend(folders, os.environ.get("LD_LIBRARY_PATH")),
    }
