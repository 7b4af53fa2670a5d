"""The headers of the compiled libraries. They are written once, with CUDA's names."""

import re
from pathlib import Path

from . import families, random_tables
from .process import ROOT
from .steps import files_under

FOLDER = ROOT / "libraries/include"
HIP_NAMES = {
    "cublas_api.h": "hipblas/hipblas.h",
    "cublasLt.h": "hipblaslt/hipblaslt.h",
    "cufft.h": "hipfft/hipfft.h",
    "cufftXt.h": "hipfft/hipfftXt.h",
    "curand.h": "hiprand/hiprand.h",
    "curand_kernel.h": "hiprand/hiprand_kernel.h",
    "cusparse.h": "hipsparse/hipsparse.h",
    "nccl.h": "rccl/rccl.h",
}
HIP_INCLUDES = HIP_NAMES | {
    "cuComplex.h": "hip/hip_complex.h",
    "cuda_bf16.h": "hip/hip_bf16.h",
    "cuda_fp16.h": "hip/hip_fp16.h",
    "cuda_runtime.h": "hip/hip_runtime.h",
    "cuda_runtime_api.h": "hip/hip_runtime_api.h",
    "library_types.h": "hip/library_types.h",
}
HIP_WORDS = {
    r"(?<![A-Za-z])cu(?=blas|fft|rand|sparse|Complex|DoubleComplex)|\bcuda(?=[A-Z])": "hip",
    r"(?<![A-Za-z])CU(?=BLAS|FFT|RAND|SPARSE)|\bCUDA(?=_[RC]_)": "HIP",
    r"\blibraryPropertyType": "hipLibraryPropertyType",
    r"\b(MAJOR_VERSION|MINOR_VERSION|PATCH_LEVEL)": r"HIP_LIBRARY_\1",
    r"\b__half(?= \*)": "hipblasHalf",
    r"__LIBRARY_TYPES_H__": "HIP_LIBRARY_TYPES_H",
    r"_v2(?=(_64)?\()": "",
}
# What programs include for a part of another header.
STAND_INS = {
    **{Path(name).name: name for name in HIP_NAMES.values()},
    **{f"curand_{part}.h": "curand_kernel.h" for part in ("normal", "uniform", "philox4x32_x")},
    **{f"nvToolsExt{part}.h": f"nvtx3/nvToolsExt{part}.h" for part in ("", "Cuda", "CudaRt")},
    "cusparse_v2.h": "cusparse.h",
}
HIP_ONLY = re.compile(r"/\* HIP only\n(.*?)\*/\n", re.DOTALL)
FUNCTION = re.compile(r"^((?:const )?\w+ \*?(cu\w+)\([^{\n]*\));$", re.MULTILINE)
SECTION = re.compile(r"^/\* ([\w ]+) \*/$", re.MULTILINE)


def sources() -> dict[str, Path]:
    return {str(file.relative_to(FOLDER)): file for file in files_under(FOLDER)}


def texts(library_types: str) -> dict[str, str]:
    """By their names for #include."""
    written = {name: file.read_text() for name, file in sources().items()}
    whole = {
        name: text if "/" in name else families.expanded(text) for name, text in written.items()
    }
    made = {name: HIP_ONLY.sub("", text) for name, text in whole.items()}
    made |= {HIP_NAMES[name]: _in_hip(whole[name]) for name in HIP_NAMES}
    versioned = re.findall(r" (\w+)_v2(_64|)\(", made["cublas_api.h"])
    made["cublas_v2.h"] = '#pragma once\n#define CUBLAS_V2_H_\n#include "cublas_api.h"\n' + "".join(
        f"#define {name}{width} {name}_v2{width}\n" for name, width in versioned
    )
    made["hip/library_types.h"] = _in_hip(library_types)
    made["hip/detail/random/jumps.h"] = random_tables.jumps()
    return made


def stand_ins() -> dict[str, str]:
    return {name: f"#pragma once\n#include <{whole}>\n" for name, whole in STAND_INS.items()}


def definitions() -> dict[str, str]:
    """The exported functions under each heading, by the name of a file that a library includes."""
    made = {}
    for file in sources().values():
        parts = SECTION.split(file.read_text())
        for heading, text in zip(parts[1::2], parts[2::2], strict=True):
            made[f"{heading.lower().replace(' ', '-')}.h"] = families.definitions(text)
    return made


def _in_hip(text: str) -> str:
    """HIP's functions have CUDA's symbols, and its constants have CUDA's values."""
    symbols = iter(it[2] for it in FUNCTION.finditer(text))
    text = FUNCTION.sub(r"\1 __asm__(@);", HIP_ONLY.sub(r"\1", text))
    text = re.sub(
        r'#include "(.*)"', lambda it: f"#include <{HIP_INCLUDES.get(it[1], it[1])}>", text
    )
    for pattern, replacement in HIP_WORDS.items():
        text = re.sub(pattern, replacement, text)
    return re.sub("@", lambda _: f'"{next(symbols)}"', text)
