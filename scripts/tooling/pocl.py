"""The PoCL that a tree carries for machines with no driver of their own. It works from any path.

conda-forge's PoCL and ICD loader have the paths of their own files compiled in. In this copy those
start with SEEN_AS, and the runtime opens the folder under that number before it loads them.
"""

import shutil
from pathlib import Path

from . import conda
from .steps import cached, files_under

# shims/runtime/src/backend/opencl/own_driver.rs has the same number.
SEEN_AS = Path("/proc/self/fd/900")
TRANSLATOR = "bin/llvm-spirv-19"
KEPT = (TRANSLATOR, "etc/OpenCL/vendors/*.icd", "lib/**/*.so*", "share/pocl/**/*")

# The system's PoCL may be in the process already, having turned out not to take SPIR-V, and would
# be taken for ours if they had the same names. A name must keep its length.
RENAMED = {
    b"libpocl.so.2\0": b"libpocl.so.H\0",
    b"libpocl-devices-basic.so\0": b"libpocl-devices-basic.H\0\0",
}

# PoCL links each kernel, and looks here before it looks on PATH, which may be unset.
LINKER = '#!/bin/sh\nexec /usr/bin/ld "$@"\n'


def portable() -> Path:
    """PoCL, with the loader and the llvm-spirv that come with it."""
    return cached("portable-pocl", (conda.pins("pocl"), SEEN_AS, KEPT, RENAMED, LINKER), _fill)


def _fill(folder: Path) -> None:
    whole = folder / "whole"
    conda.install("pocl", whole, seen_as=SEEN_AS)
    kept = {file for pattern in KEPT for file in whole.glob(pattern)}
    for file in kept.intersection(files_under(whole)):
        destination = folder / file.relative_to(whole)
        destination.parent.mkdir(parents=True, exist_ok=True)
        file.rename(destination)
    conda.copy_licences(whole, folder / "licenses")
    shutil.rmtree(whole)

    for library in list(folder.glob("lib/**/libpocl*")):
        if not library.is_symlink():
            _rename_libraries_in(library)
    (folder / "bin/ld").write_text(LINKER)
    (folder / "bin/ld").chmod(0o755)


def _rename_libraries_in(library: Path) -> None:
    content = library.read_bytes()
    for old, new in RENAMED.items():
        content = content.replace(old, new)
    # The old file may be a hard link to the downloaded one.
    library.unlink()
    library.write_bytes(content)
