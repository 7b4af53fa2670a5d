"""Mesa's rusticl, on its software renderer and through zink on its software Vulkan driver.

Buffers with device addresses need Mesa 25.2. On Debian that is in the backports of release 13,
whose libraries are changed here to load on release 12 too. Elsewhere it is the system's.
"""

import re
import struct
import subprocess
from pathlib import Path

from . import conda, debian
from .process import Failure, call
from .steps import cached

SUITES = ("trixie", "trixie-backports")
PACKAGES = ("mesa-opencl-icd/trixie-backports", "mesa-vulkan-drivers/trixie-backports")
RUSTICL, LAVAPIPE = "libRusticlOpenCL.so.1", "libvulkan_lvp.so"
# The program has loaded its own copies of these already.
SYSTEM_LIBRARIES = re.compile(r"lib(c|m|gcc_s|stdc\+\+)\.so|ld-linux")

# The path of its maths library is compiled in, with no room for a longer one.
BUILT_INS, BUILT_INS_DESCRIPTOR = "usr/lib/clc/spirv64-mesa3d-.spv", 901
OPENER = """
#include <fcntl.h>
#include <unistd.h>
__attribute__((constructor)) static void open_built_ins(void) {
  int file = open(PATH, O_RDONLY);
  dup2(file, DESCRIPTOR);
  close(file);
}
"""


def variables(*, through_vulkan: bool) -> dict[str, str]:
    if debian.is_system():
        root = cached("mesa", (SUITES, PACKAGES, OPENER), _fill)
        found = {"OCL_ICD_VENDORS": str(root / "vendors"), "LD_LIBRARY_PATH": str(root / "c++")}
        vulkan_drivers = [root / "lavapipe.json"]
    else:
        found = {"OCL_ICD_VENDORS": "/etc/OpenCL/vendors/rusticl.icd"}
        vulkan_drivers = sorted(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
        if not Path(found["OCL_ICD_VENDORS"]).exists() or not vulkan_drivers:
            raise Failure("install Mesa's OpenCL and Vulkan drivers, of version 25.2 or later")
    if not through_vulkan:
        return found | {"RUSTICL_ENABLE": "llvmpipe"}
    return found | {
        "RUSTICL_ENABLE": "swrast",
        "GALLIUM_DRIVER": "zink",
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "VK_DRIVER_FILES": ":".join(map(str, vulkan_drivers)),
    }


def _fill(root: Path) -> None:
    debian.unpack(SUITES, PACKAGES, root)
    folder = root / "usr" / debian.LIBRARIES
    patchelf = conda.prefix("patchelf") / "bin/patchelf"
    waiting, done = [RUSTICL, LAVAPIPE, "libvulkan.so.1"], set()
    while waiting:
        if (name := waiting.pop()) not in done and not SYSTEM_LIBRARIES.match(name):
            done.add(name)
            library = (folder / name).resolve()
            waiting += subprocess.check_output(
                [patchelf, "--print-needed", library], text=True
            ).split()
            _allow_older_glibc(patchelf, library)
            call(patchelf, "--set-rpath", "$ORIGIN", library)
    for file in folder.iterdir():
        if SYSTEM_LIBRARIES.match(file.name):
            file.unlink()

    rusticl = (folder / RUSTICL).resolve()
    old, new = f"/{BUILT_INS}".encode(), f"/proc/self/fd/{BUILT_INS_DESCRIPTOR}".encode()
    rusticl.write_bytes(rusticl.read_bytes().replace(old, new.ljust(len(old), b"\0")))
    (root / "opener.c").write_text(OPENER)
    path = "".join(f"\\{byte:03o}" for byte in bytes(root / BUILT_INS))
    macros = (f'-DPATH="{path}"', f"-DDESCRIPTOR={BUILT_INS_DESCRIPTOR}")
    call("cc", "-shared", "-fPIC", *macros, root / "opener.c", "-o", folder / "libopener.so")
    call(patchelf, "--add-needed", "libopener.so", rusticl)

    for name in ("vendors", "c++"):
        (root / name).mkdir()
    (root / "vendors/rusticl.icd").write_text(f"{rusticl}\n")
    (root / "c++/libstdc++.so.6").symlink_to(conda.prefix("pocl") / "lib/libstdc++.so.6")
    manifest = next(root.glob("usr/share/vulkan/icd.d/lvp_icd*.json")).read_text()
    (root / "lavapipe.json").write_text(
        manifest.replace(LAVAPIPE, f"usr/{debian.LIBRARIES}/{LAVAPIPE}")
    )


def _allow_older_glibc(patchelf: Path, library: Path) -> None:
    """What they take from glibc 2.38 are new editions of old functions, such as `strtol`."""
    symbols = subprocess.check_output(["nm", "--dynamic", "--undefined-only", library], text=True)
    names = re.findall(r"(\w+)@GLIBC_2\.38\b", symbols)
    if not names:
        return
    renamed = library.with_name("renamed-symbols")
    renamed.write_text("".join(f"{name} {name.removeprefix('__isoc23_')}\n" for name in names))
    call(patchelf, *(word for name in names for word in ("--clear-symbol-version", name)), library)
    call(patchelf, "--rename-dynamic-symbols", renamed, library)
    content = library.read_bytes().replace(b"\0GLIBC_2.38\0", b"\0GLIBC_2.29\0")
    # A required version starts with the hash of its name, and no flags.
    old, new = (struct.pack("<IH", number, 0) for number in (0x069691B8, 0x06969189))
    library.write_bytes(content.replace(old, new))
