"""LLVM and the drivers. Each is set up on first use."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from . import conda, debian, level_zero, mesa, pocl
from .process import choice
from .steps import cached

LLVM_VERSIONS = ("19", "22")
OPENCL_DRIVERS = ("pocl", "intel")
DRIVERS = ("cpu", *OPENCL_DRIVERS, "rusticl", "zink", "level-zero")
# With these, conda-forge's Clang would use a C library and a linker of its own.
CONDA_TOOLCHAIN = ("x86_64-conda*", "bin/x86_64-conda*", "bin/*.cfg", "lib/gcc")


class Llvm(NamedTuple):
    version: str
    prefix: Path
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
    debian.require({"g++": "usr/bin/g++"})
    prefix = f"usr/lib/llvm-{version}"
    in_system = debian.has(
        {
            f"clang-{version}": f"{prefix}/bin/clang",
            f"clang-tools-{version}": f"{prefix}/bin/clang-offload-bundler",
            f"libclang-{version}-dev": f"{prefix}/include/clang/AST/Decl.h",
            f"libclang-common-{version}-dev": f"{prefix}/lib/clang/{version}/include/stddef.h",
            f"libclang-rt-{version}-dev": f"{prefix}/lib/clang/{version}/include/sanitizer",
            f"llvm-{version}": f"{prefix}/bin/opt",
            f"llvm-{version}-dev": f"{prefix}/include/llvm/Pass.h",
            f"llvm-{version}-runtime": f"{prefix}/bin/lli",
            f"llvm-{version}-tools": f"{prefix}/bin/FileCheck",
        },
    )
    translator = pocl.portable() / pocl.TRANSLATOR if version == "19" else None
    return Llvm(version, debian.SYSTEM / prefix if in_system else _conda_llvm(version), translator)


def _conda_llvm(version: str) -> Path:
    name = f"llvm-{version}"

    def fill(folder: Path) -> None:
        conda.install(name, folder, seen_as=folder)
        for path in {path for pattern in CONDA_TOOLCHAIN for path in folder.glob(pattern)}:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        for tool in folder.glob("libexec/llvm/*"):
            (folder / "bin" / tool.name).symlink_to(Path("../libexec/llvm", tool.name))

    return cached(name, (conda.pins(name), CONDA_TOOLCHAIN), fill)


def prepend(folders: list[Path], search_path: str | None) -> str:
    """`search_path` with `folders` in front, and nothing twice."""
    entries = [*map(str, folders), *(search_path or "").split(os.pathsep)]
    return os.pathsep.join(dict.fromkeys(filter(None, entries)))


def loader_folders() -> list[Path]:
    """Where the OpenCL ICD loader is, if not in the system's folders."""
    if debian.has({"ocl-icd-libopencl1": f"usr/{debian.LIBRARIES}/libOpenCL.so.1"}):
        return []
    loader = conda.prefix("pocl") / "lib/libOpenCL.so.1"
    return [cached("icd-loader", loader, lambda folder: (folder / loader.name).symlink_to(loader))]


def driver_variables(name: str) -> dict[str, str]:
    """The environment variables that make `name` run the kernels."""
    if name == "cpu":
        return {"HIPSPV_BACKEND": "cpu"}
    variables, folders = {"HIPSPV_BACKEND": "opencl"}, loader_folders()
    if name in ("rusticl", "zink"):
        variables |= mesa.variables(through_vulkan=name == "zink")
    else:
        prefix = conda.prefix("pocl" if name == "pocl" else "intel")
        variables["OCL_ICD_VENDORS"] = str(prefix / "etc/OpenCL/vendors")
        folders += [] if name == "pocl" else [prefix / "lib"]
    if name == "level-zero":
        variables |= level_zero.variables()
    folders += map(Path, filter(None, [variables.get("LD_LIBRARY_PATH")]))
    return variables | {"LD_LIBRARY_PATH": prepend(folders, os.environ.get("LD_LIBRARY_PATH"))}
