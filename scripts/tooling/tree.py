"""Builds the tree that HIP_PATH names, one per LLVM version, redoing only what is stale."""

import functools
import os
import shutil
from pathlib import Path

from . import (
    compiled_headers,
    compiled_libraries,
    conda,
    cross,
    cuda_driver,
    debian,
    emulation,
    headers,
    libraries,
    pocl,
)
from .process import ROOT, call, progress
from .replace import copy, link, replacing
from .steps import files_under, refresh, versions_of
from .toolchain import Llvm

TARGET = ROOT / "target"
LLVM = "libexec/hipspv/llvm"
POCL = "libexec/hipspv/pocl"
CMAKE_FILES = ROOT / "shims/compiler/cmake"
PROGRAMS = ROOT / "test/programs"
# What `hipconfig --report` runs.
REFERENCE_PROGRAMS = ("*.*", "devices/*.*", "meaning/*.*")
CLANG_PLUGIN_SOURCES = ROOT / "shims/clang"
# It links against nothing of LLVM's: the Clang that loads it has every symbol.
CLANG_PLUGIN_FLAGS = (
    *("-std=c++17", "-O1", "-DNDEBUG", "-fno-exceptions", "-fno-rtti"),
    *("-Wall", "-Wextra", "-Werror", "-fvisibility-inlines-hidden"),
    *("-fPIC", "-shared", "-s", "-Wl,-Bsymbolic-functions"),
)

CUDA_DRIVER_SOURCES = ROOT / "shims/cuda-driver"
CUDA_DRIVER_FLAGS = (
    *("-std=gnu23", "-O2", "-Wall", "-Wextra", "-Werror", "-fPIC", "-shared", "-s"),
    *("-lhipspv_runtime", "-Wl,-rpath,$ORIGIN,-z,defs,-Bsymbolic"),
)
CUDA_DRIVERS = {"libhipspv_driver.so": [], "libhipspv_cuda.so": ["-DPLAIN_NAMES"]}

# What programs link and open. They record our own names, so no other toolkit can come in between.
LIBRARY_NAMES = {
    "libhipspv_runtime.so": """libamdhip64.so libamdhip64.so.6 libhiprtc.so libhiprtc.so.6
        libcudart.so libcudart.so.12 libcudart_static.so libcudadevrt.so
        libnvrtc.so libnvrtc.so.12 libculibos.so libnvToolsExt.so libnvidia-ml.so""",
    "libhipspv_cuda.so": "libcuda.so libcuda.so.1",
}

# Debian's packages of OpenMP conflict, so that only one version of Clang could have them.
CONDA_FILES = {"openmp": ("include/omp.h", "lib/libomp.so"), "sleef": ("lib/libsleef.so",)}
DEVICE_LIBRARY_SOURCES = ROOT / "shims/hip/lib"
DEVICE_LIBRARY_FLAGS = ("-x", "cl", "-cl-std=CL2.0", "-target", "spirv64", "-O2", "-emit-llvm")


def work_folder(llvm: Llvm) -> Path:
    """Holds everything that depends on the LLVM version."""
    return TARGET / f"llvm{llvm.version}"


def build_environment(llvm: Llvm) -> dict[str, str]:
    """The caller's environment, with what it takes to build against this LLVM."""
    return {**os.environ, "LLVM_CONFIG": str(llvm.tool("llvm-config"))}


def build(llvm: Llvm) -> Path:
    tree = work_folder(llvm) / "hip"
    _build_package(llvm, "hipspv", work_folder(llvm) / "cargo", tree / "lib/libhipspv.so")
    _build_package(llvm, "hipspv-runtime", TARGET, tree / "lib/libhipspv_runtime.so")
    _build_package(llvm, "hipspv-compiler", TARGET, tree / "bin/hipcc")
    _build_clang_plugin(llvm, tree / "lib/libhipspv_clang.so")
    _write_headers(llvm, tree / "include")
    _build_cuda_driver(llvm, tree, tree / "lib")
    for processor in cross.chosen():
        _build_for(processor, llvm, tree)
    _copy_reference_programs(llvm, tree / "share/hipspv/reference")
    _copy_cmake_files(llvm, tree / "lib/cmake")
    _build_device_library(llvm, tree / "lib/hip-device-lib/hipspv-spirv64.bc")
    for package in CONDA_FILES:
        _copy_from_conda(llvm, package, tree / "libexec/hipspv" / package)
    link(tree / "lib/libLLVMHipSpvPasses.so", Path("libhipspv.so"))
    link(tree / "bin/hipconfig", Path("hipcc"))
    _link_vendors_names(tree / "lib")
    link(tree / "bin/cucc", Path("hipcc"))
    link(tree / "bin/nvcc", Path("hipcc"))
    # Makefiles for CUDA name this folder.
    link(tree / "lib64", Path("lib"))
    # CMake's HIP language refuses a compiler named hipcc.
    link(tree / "libexec/hipspv/cmake/clang++", Path("../../../bin/hipcc"))
    link(tree / LLVM, llvm.prefix)
    link(tree / POCL, pocl.portable())
    for library, folders in libraries.folders().items():
        link(tree / "libexec/hipspv" / library, libraries.prefix(library))
        for name in folders:
            link(tree / "include" / name, Path("../libexec/hipspv", library, "include", name))
    for name in libraries.CMAKE_PACKAGES:
        link(tree / "lib/cmake" / name, Path("../../libexec/hipspv/cccl/lib/cmake", name))
    # hipcc takes over these steps by answering to the names that Clang looks for.
    for name in ("clang-offload-bundler", "llvm-link", "llvm-spirv", f"llvm-spirv-{llvm.version}"):
        link(tree / "libexec/hipspv" / name, Path("../../bin/hipcc"))
    if llvm.translator:
        link(tree / "libexec/hipspv/translator", Path("pocl", pocl.TRANSLATOR))
    emulation.build(llvm, tree, _stamp(llvm, "emulation"))
    fft_archive = work_folder(llvm) / "libhipspv_fft.a"
    _build_package(llvm, "hipspv-fft", TARGET, fft_archive)
    compiled_libraries.build(tree, work_folder(llvm) / "libraries", fft_archive)
    return tree


def _stamp(llvm: Llvm, name: str) -> Path:
    return work_folder(llvm) / "stamps" / name


def _link_vendors_names(folder: Path) -> None:
    for library, names in LIBRARY_NAMES.items():
        for name in names.split():
            link(folder / name, Path(library))


def _build_for(processor: str, llvm: Llvm, tree: Path) -> None:
    folder = tree / "libexec/hipspv" / processor
    runtime = folder / "libhipspv_runtime.so"
    make = functools.partial(
        cross.build_runtime, processor, TARGET / "cross", runtime, build_environment(llvm)
    )
    refresh(_stamp(llvm, processor), _rust_sources(llvm), [runtime], make)
    _build_cuda_driver(llvm, tree, folder, f"--target={processor}-linux-gnu")
    _link_vendors_names(folder)
    if processor == "aarch64" and debian.is_system():
        copy(cross.openmp_for_aarch64(), folder / "libomp.so.5")
        link(folder / "libomp.so", Path("libomp.so.5"))
    link(folder / Path(emulation.FILE).name, Path("../../..", emulation.FILE))


def _copy_reference_programs(llvm: Llvm, folder: Path) -> None:
    files = [file for part in REFERENCE_PROGRAMS for file in sorted(PROGRAMS.glob(part))]

    def make() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        for file in files:
            copy(file, folder / file.relative_to(PROGRAMS))

    refresh(_stamp(llvm, "reference"), versions_of(files), [folder], make)


def _rust_sources(llvm: Llvm) -> object:
    """Cargo decides what to rebuild. This only saves starting it when nothing has changed."""
    sources = [ROOT / "Cargo.toml", ROOT / "Cargo.lock", llvm.tool("llvm-config")]
    for name in (".cargo", "plugin", "passes", "shims", "libraries/fft/cores"):
        sources += files_under(ROOT / name)
    settings = sorted(
        item for item in os.environ.items() if item[0].startswith(("CARGO_PROFILE_", "RUSTFLAGS"))
    )
    return versions_of(sources), settings


def _build_package(llvm: Llvm, package: str, target: Path, output: Path) -> None:
    def make() -> None:
        call(
            *("cargo", "build", "--release", "--package", package, "--target-dir", target),
            env=build_environment(llvm),
            cwd=ROOT,
        )
        copy(target / "release" / output.name, output)

    refresh(_stamp(llvm, package), _rust_sources(llvm), [output], make)


def _build_clang_plugin(llvm: Llvm, plugin: Path) -> None:
    files = files_under(CLANG_PLUGIN_SOURCES)

    def make() -> None:
        progress(f"building the Clang plugin with LLVM {llvm.version}")
        # As one unit, since most of the time goes to reading Clang's headers.
        sources = [f"--include={file}" for file in files if file.suffix == ".cpp"]
        flags = [*CLANG_PLUGIN_FLAGS, f"-isystem{llvm.prefix / 'include'}", *sources]
        with replacing(plugin) as partial:
            call(llvm.tool("clang++"), *flags, "-x", "c++", os.devnull, "-o", partial)

    inputs = (CLANG_PLUGIN_FLAGS, versions_of([llvm.tool("clang"), *files]))
    refresh(_stamp(llvm, "clang-plugin"), inputs, [plugin], make)


def _write_headers(llvm: Llvm, include: Path) -> None:
    def make() -> None:
        named = headers.texts() | libraries.wrappers()
        texts = {include / name: text for name, text in named.items()}
        for removed in set(files_under(include)) - texts.keys():
            removed.unlink()
        for file, text in texts.items():
            with replacing(file) as partial:
                partial.write_text(text)

    scripts = sorted(Path(__file__).parent.glob("*.py"))
    written = [*headers.sources().values(), *compiled_headers.sources().values()]
    inputs = (versions_of([*written, *scripts]), conda.pins("cccl"))
    refresh(_stamp(llvm, "headers"), inputs, [include / name for name in headers.sources()], make)


def _build_cuda_driver(llvm: Llvm, tree: Path, folder: Path, *target: str) -> None:
    files = files_under(CUDA_DRIVER_SOURCES)

    def make() -> None:
        generated = work_folder(llvm) / "cuda-driver.c"
        generated.write_text(cuda_driver.source())
        sources = [generated, *(file for file in files if file.suffix == ".c")]
        folders = [f"-I{CUDA_DRIVER_SOURCES}", f"-I{tree / 'include'}", f"-L{folder}"]
        for name, macros in CUDA_DRIVERS.items():
            flags = [*target, *folders, *macros, *CUDA_DRIVER_FLAGS, f"-Wl,-soname,{name}"]
            with replacing(folder / name) as partial:
                call(llvm.tool("clang"), *sources, *flags, "-o", partial)

    outputs = [folder / name for name in CUDA_DRIVERS]
    inputs = versions_of([*files, *headers.sources().values(), Path(cuda_driver.__file__)])
    refresh(_stamp(llvm, f"cuda-driver-{folder.name}"), (CUDA_DRIVER_FLAGS, inputs), outputs, make)


def _copy_cmake_files(llvm: Llvm, folder: Path) -> None:
    sources = {folder / file.relative_to(CMAKE_FILES): file for file in files_under(CMAKE_FILES)}

    def make() -> None:
        for destination, source in sources.items():
            copy(source, destination)

    refresh(_stamp(llvm, "cmake"), versions_of(sources.values()), list(sources), make)


def _copy_from_conda(llvm: Llvm, package: str, folder: Path) -> None:
    sources = {folder / Path(name).name: name for name in CONDA_FILES[package]}

    def make() -> None:
        for destination, name in sources.items():
            copy((conda.prefix(package) / name).resolve(), destination)

    refresh(_stamp(llvm, package), conda.pins(package), list(sources), make)


def _build_device_library(llvm: Llvm, library: Path) -> None:
    files = files_under(DEVICE_LIBRARY_SOURCES)
    sources = [file for file in files if file.suffix == ".cl"]
    shared = [llvm.tool("clang"), *(file for file in files if file.suffix != ".cl")]
    shared_inputs = (DEVICE_LIBRARY_FLAGS, versions_of(shared))

    def compile_source(source: Path) -> Path:
        module = work_folder(llvm) / "device-library" / f"{source.stem}.bc"
        module.parent.mkdir(exist_ok=True)
        command = (llvm.tool("clang"), *DEVICE_LIBRARY_FLAGS, "-c", source, "-o", module)
        refresh(
            _stamp(llvm, source.name),
            (shared_inputs, versions_of([source])),
            [module],
            lambda: call(*command),
        )
        return module

    def make() -> None:
        progress(f"building the device library with LLVM {llvm.version}")
        modules = [compile_source(source) for source in sources]
        with replacing(library) as partial:
            call(llvm.tool("llvm-link"), *modules, "-o", partial)

    refresh(_stamp(llvm, "device-library"), (shared_inputs, versions_of(sources)), [library], make)
