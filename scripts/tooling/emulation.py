"""Builds the functions that the runtime links in place of what a driver lacks."""

import os
import tempfile
from pathlib import Path

from .process import ROOT, call
from .replace import replacing
from .steps import files_under, refresh, versions_of
from .toolchain import Llvm

SOURCES = ROOT / "shims/emulation"
FILE = "lib/libhipspv_emulation.spv"
FLAGS = ("-x", "cl", "-cl-std=CL1.2", "-target", "spirv64", "-Wall", "-Werror", "-emit-llvm", "-c")
# The drivers optimise it. LLVM's optimiser would bring in what not all of them take.
UNOPTIMISED = ("-O1", "-Xclang", "-disable-llvm-passes")
PASSES = "always-inline,function(sroa,early-cse,simplifycfg),globaldce,hip-memory-intrinsics,\
hip-intrinsics,hip-control-flow,hip-drop-hints,hip-clean-up,hip-producer-faults"
OPTIONS = "device=generic;features=-spirv1.2,-no-integer-wrap,-direct-forms"


def build(llvm: Llvm, tree: Path, stamp: Path) -> None:
    files, plugin = files_under(SOURCES), tree / "lib/libhipspv.so"
    env = {**os.environ, "HIPSPV_OPTIONS": OPTIONS}

    def make() -> None:
        with tempfile.TemporaryDirectory() as folder, replacing(tree / FILE) as partial:
            sources = [file for file in files if file.suffix == ".cl"]
            call(llvm.tool("clang"), *FLAGS, *UNOPTIMISED, *sources, cwd=Path(folder))
            modules, linked = sorted(Path(folder).iterdir()), Path(folder, "linked.bc")
            call(llvm.tool("llvm-link"), *modules, "-o", linked)
            passes = (f"-load-pass-plugin={plugin}", f"-passes={PASSES}")
            call(llvm.tool("opt"), *passes, linked, "-o", linked, env=env)
            call(tree / "libexec/hipspv/llvm-spirv", linked, "-o", partial, env=env)

    refresh(stamp, versions_of([*files, plugin, Path(__file__)]), [tree / FILE], make)
