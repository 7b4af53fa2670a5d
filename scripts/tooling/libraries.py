"""Other projects' libraries of headers, and the wrappers through which HIP sources read them."""

import shutil
from pathlib import Path

from . import conda, debian, python
from .steps import cached, files_under

ROCPRIM = "librocprim-dev=5.3.3-4"
# Later ones come under a licence that is not free.
NVTX = "nvidia-nvtx-cu12==12.9.79"
FOLDERS = {"cccl": ("cub", "cuda", "nv", "thrust"), "rocprim": ("rocprim",), "nvtx": ("nvtx3",)}
CMAKE_PACKAGES = ("cccl", "cub", "libcudacxx", "thrust")

CCCL_WRAPPER = """\
#if defined(__HIP__) && !defined(__NVCC__)
#include <hip/detail/libraries/before_cccl.h>
#include_next <{0}>
#include <hip/detail/libraries/after_cccl.h>
#else
#include_next <{0}>
#endif
"""
ROCPRIM_WRAPPER = "#include <hip/detail/libraries/before_rocprim.h>\n#include_next <{0}>\n"


def folders() -> dict[str, tuple[str, ...]]:
    """The folders of each that go on the include path. Only Debian's archive has rocPRIM."""
    return {name: its for name, its in FOLDERS.items() if name != "rocprim" or debian.is_system()}


def prefix(name: str) -> Path:
    """A folder with `include` and the licence, which does not depend on where it is."""
    if name == "cccl":
        return cached("cccl-headers", conda.pins(name), _fetch_cccl)
    if name == "nvtx":
        return cached("nvtx-headers", NVTX, _fetch_nvtx)
    return cached("rocprim-headers", ROCPRIM, _fetch_rocprim)


def _fetch_cccl(folder: Path) -> None:
    for part in ("include", "lib"):
        shutil.copytree(conda.prefix("cccl") / part, folder / part)
    conda.copy_licences(conda.prefix("cccl"), folder / "licenses")


def _fetch_rocprim(folder: Path) -> None:
    # Installing it would bring AMD's own headers of HIP.
    debian.unpack(["bookworm"], [ROCPRIM], folder, alone=True)
    (folder / "usr/include").rename(folder / "include")
    (folder / "usr/share/doc/librocprim-dev").rename(folder / "licenses")
    shutil.rmtree(folder / "usr")


def _fetch_nvtx(folder: Path) -> None:
    wheel = folder / "wheel"
    python.install(python.python_tools() / "python", "--target", wheel, NVTX)
    (wheel / "nvidia/nvtx/include").rename(folder / "include")
    next(wheel.glob("*.dist-info/licenses")).rename(folder / "licenses")
    shutil.rmtree(wheel)


def _public(library: str, folder: str) -> list[str]:
    root = prefix(library) / "include"
    names = (str(file.relative_to(root)) for file in files_under(root / folder))
    return [name for name in names if "/detail/" not in name and "/__" not in name]


def wrappers() -> dict[str, str]:
    """By their names under the tree's `include`."""
    thrust, cub = _public("cccl", "thrust"), _public("cccl", "cub")
    made = {name: CCCL_WRAPPER.format(name) for name in thrust + cub}
    if "rocprim" in folders():
        made |= {name: ROCPRIM_WRAPPER.format(name) for name in _public("rocprim", "rocprim")}
    made |= {
        name.replace("/cuda/", "/hip/"): f"#include <{name}>\n"
        for name in thrust
        if "/cuda/" in name
    }
    made |= {f"hip{name.replace('.cuh', '.hpp')}": "#include <hipcub/hipcub.hpp>\n" for name in cub}
    return {f"hip/wrappers/{name}": f"#pragma once\n{text}" for name, text in made.items()}
