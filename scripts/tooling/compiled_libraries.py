"""Builds BLAS and the other compiled libraries, with a tree's own compiler."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from . import compiled_headers, conda, random_tables
from .process import ROOT, Argument, call, progress
from .replace import link, replacing
from .steps import files_under, refresh, versions_of

SOURCES = ROOT / "libraries"
FLAGS = ("-std=c++20", "-O2", "--extended-lambda", "-Xcompiler=-fPIC,-Wall,-Wextra,-Werror")
# For each folder: the prefix of its symbols, and the names under which programs link and open it.
LIBRARIES = {
    "blas": ("cublas", "cublas.so.12 cublasLt.so.12 hipblas.so.2 hipblaslt.so.0"),
    "fft": ("cufft", "cufft.so.11 hipfft.so.0"),
    "nccl": ("nccl", "nccl.so.2 rccl.so.1"),
    "rand": ("curand", "curand.so.10 hiprand.so.1"),
    "sparse": ("cusparse", "cusparse.so.12 hipsparse.so.1"),
}


def build(tree: Path, work: Path, fft_archive: Path) -> None:
    """`work` holds the objects, and `fft_archive` is the crate that transforms on the CPU."""
    openblas = conda.prefix("openblas")
    archives: dict[str, list[Argument]] = {
        "blas": [openblas / "lib/libopenblas.a", "-Wl,--wrap=openblas_num_threads_env"],
        "fft": [fft_archive],
    }
    folders = [f"-I{work}", f"-I{random_tables.published()}", f"-I{openblas / 'include'}"]
    tools = [tree / "bin/hipcc", tree / "lib/libhipspv.so", tree / "lib/libhipspv_clang.so"]
    tools += [
        tree / "lib/hip-device-lib/hipspv-spirv64.bc",
        tree / "include/cuda_runtime.h",
        Path(__file__),
    ]
    shared = (FLAGS, folders, versions_of([*tools, *files_under(SOURCES / "common")]))
    env = {**os.environ, "HIP_PATH": str(tree), "HIPSPV_CACHE": str(work / "cache")}
    # These kernels have every barrier that they need.
    env["HIPSPV_OPTIONS"] = "lockstep=volatile"

    def compile_source(source: Path) -> Path:
        output = work / f"{source.parent.name}-{source.stem}.o"
        command: list[Argument] = [tree / "bin/cucc", *FLAGS]
        if source.suffix == ".S":
            command = [tree / "libexec/hipspv/llvm/bin/clang"]
        command += [*folders, "-c", source, "-o", output]
        inputs = (shared, versions_of([source, *sorted(source.parent.glob("*.h"))]))
        refresh(output.with_suffix(".stamp"), inputs, [output], partial(call, *command, env=env))
        return output

    def link_library(name: str, objects: list[Path]) -> None:
        library, exports = tree / f"lib/libhipspv_{name}.so", work / f"{name}.exports"
        exports.write_text(f"{{ global: {LIBRARIES[name][0]}*; local: *; }};\n")
        options = (f"--version-script={exports}", f"-soname={library.name}", "-rpath=$ORIGIN")
        with replacing(library) as unfinished:
            call(
                *(tree / "libexec/hipspv/llvm/bin/clang++", "-shared", "-s"),
                *objects,
                *archives.get(name, []),
                *(word for option in options for word in ("-Xlinker", option)),
                *("-Wl,-z,defs,-z,nodelete,-Bsymbolic,--gc-sections", f"-L{tree / 'lib'}"),
                *("-lhipspv_runtime", "-o", unfinished),
            )

    def make() -> None:
        progress("building BLAS and the other libraries")
        (work / "definitions").mkdir(exist_ok=True)
        for name, text in compiled_headers.definitions().items():
            (work / "definitions" / name).write_text(text)
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            objects = {name: pool.map(compile_source, _sources(name)) for name in LIBRARIES}
            for name, its_objects in objects.items():
                link_library(name, list(its_objects))

    outputs = [tree / f"lib/libhipspv_{name}.so" for name in LIBRARIES]
    inputs = (shared, versions_of([*files_under(SOURCES), fft_archive]))
    refresh(work / "stamp", inputs, outputs, make)
    for library, (_, names) in zip(outputs, LIBRARIES.values(), strict=True):
        for name in names.split():
            stem = name.partition(".")[0]
            for alias in (name, f"{stem}.so", f"{stem}_static.so"):
                link(tree / f"lib/lib{alias}", Path(library.name))


def _sources(name: str) -> list[Path]:
    return sorted(
        file for file in (SOURCES / name).iterdir() if file.suffix in (".cu", ".cpp", ".S")
    )
