"""Level Zero's loader and validation layer over the tests' driver, and Intel's GPU compiler."""

import os
import shutil
from pathlib import Path

from . import conda, debian
from .process import ROOT, Failure, call
from .steps import cached, files_under

SOURCES = ROOT / "test/support/level_zero"
FLAGS = (
    "-std=c++17",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-fPIC",
    "-shared",
    "-pthread",
    "-Wl,-z,nodelete",
)
# Debian 13 has none of these.
OCLOC_PACKAGES = (
    *("intel-opencl-icd", "libigc1", "libigdfcl1", "libigdgmm12", "libopencl-clang14"),
    *("libllvmspirvlib14", "libllvm14", "libclang-cpp14"),
    *("libedit2", "libxml2", "libicu72", "libz3-4", "libbsd0"),
)
OCLOC_SCRIPT = """\
#!/bin/sh
root=$(dirname "$0")/usr
LD_LIBRARY_PATH=$root/{0}:$root/{0}/intel-opencl exec "$root/bin/ocloc" "$@"
"""


def variables() -> dict[str, str]:
    """The tests' driver also needs an OpenCL driver for the CPU."""
    sources = [file.read_bytes() for file in files_under(SOURCES)]
    folder = cached("level-zero-driver", (sources, FLAGS, conda.pins("level-zero")), _build)
    return {
        "HIPSPV_BACKEND": "level-zero",
        "LD_LIBRARY_PATH": str(folder),
        "ZE_ENABLE_ALT_DRIVERS": "libze_test_gpu.so",
        "ZE_ENABLE_VALIDATION_LAYER": "1",
        "ZE_ENABLE_PARAMETER_VALIDATION": "1",
    }


def _build(folder: Path) -> None:
    for library in conda.prefix("level-zero").glob("lib/libze_*.so.1"):
        (folder / library.name).symlink_to(library)
    (folder / "libstdc++.so.6").symlink_to(conda.prefix("level-zero") / "lib/libstdc++.so.6")
    if debian.is_system():
        debian.unpack(["bookworm"], ["libze-dev"], folder, alone=True)
    else:
        debian.require({"libze-dev": "usr/include/level_zero/ze_ddi.h"})
    opencl = conda.prefix("pocl")
    headers = (f"-isystem{folder / 'usr/include'}", f"-idirafter{opencl / 'include'}")
    inputs = (*sorted(SOURCES.glob("*.cpp")), opencl / "lib/libOpenCL.so.1")
    call("g++", *FLAGS, *headers, *inputs, "-o", folder / "libze_test_gpu.so")


def ocloc() -> Path:
    if debian.is_system():
        return cached("ocloc", (OCLOC_PACKAGES, OCLOC_SCRIPT), _unpack_ocloc) / "ocloc"
    if not (found := shutil.which("ocloc")):
        raise Failure("install ocloc, which comes with Intel's compute runtime")
    return Path(found)


def _unpack_ocloc(root: Path) -> None:
    debian.unpack(["bookworm"], OCLOC_PACKAGES, root, alone=True)
    (root / "ocloc").write_text(OCLOC_SCRIPT.format(debian.LIBRARIES))
    os.chmod(root / "ocloc", 0o755)
