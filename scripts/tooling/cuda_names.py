"""Derives CUDA's names from the HIP headers, so that what HIP gains, CUDA gains too.

`hipX` becomes `cudaX`, but for the exceptions here. Where more than the name differs,
cuda_runtime_api.h has a definition of its own.
"""

import re
from pathlib import Path

# HIP's own names, and those it took from CUDA's driver API. Programs are free to use the `cuda`
# forms of these, and do: `cudaInit` is a common name.
NOT_IN_CUDA = re.compile(
    r"""hip(
        Init | Device_t | Deviceptr_t | DeviceGet(Name|Uuid|P2PAttribute_t)? | DeviceTotalMem
        | DeviceComputeCapability | DevicePrimaryCtx.* | Ctx.* | Drv.* | Ext[A-Z].* | Jit.*
        | Module.* | Link.* | Function_attribute | FuncGetAttribute | KernelNameRef.*
        | HostMalloc.* | HostFree | DeviceMalloc.* | MemAllocHost | MemAllocPitch | MemPtrGetInfo
        | MemGetAddressRange | PointerGetAttribute | Pointer_attribute | Array(3D)?Create
        | ArrayDestroy | Array(3D)?GetDescriptor | Array_Format
        | Memcpy[ADH]to[ADH].* | MemcpyParam2D.* | MemcpyWithStream | MemsetD\d.*
        | Stream(Wait|Write)Value.* | StreamGetDevice | EventReleaseTo.* | EventDisableSystemFence
        | ConfigureCall | SetupArgument | LaunchByPtr | LaunchKernelGGL | DeviceArch_t | .*_spt
        | Error(OutOfMemory|NotInitialized|InvalidHandle|Runtime.*|Tbd)
    )""",
    re.VERBOSE,
)

# cuda_runtime_api.h defines these.
DIFFERENT = {
    "hipDriverGetVersion",
    "hipGetErrorName",
    "hipGetErrorString",
    "hipGraphInstantiate",
    "hipRuntimeGetVersion",
}

# Without their prefixes.
RENAMED = {
    "DeviceAttribute_t": "DeviceAttr",
    "DeviceProp_t": "DeviceProp",
    "Error_t": "Error",
    "FuncCache_t": "FuncCache",
    "Limit_t": "Limit",
    "PointerAttribute_t": "PointerAttributes",
    "UUID": "UUID_t",
    "ErrorContextAlreadyInUse": "ErrorDeviceAlreadyInUse",
    "ErrorDeinitialized": "ErrorCudartUnloading",
    "ErrorECCNotCorrectable": "ErrorECCUncorrectable",
    "ErrorInvalidContext": "ErrorDeviceUninitialized",
    "ErrorInvalidImage": "ErrorInvalidKernelImage",
    "ErrorInvalidKernelFile": "ErrorInvalidPtx",
    "ErrorLaunchTimeOut": "ErrorLaunchTimeout",
    "ErrorMapFailed": "ErrorMapBufferObjectFailed",
    "ErrorNoBinaryForGpu": "ErrorNoKernelImageForDevice",
    "ErrorNotFound": "ErrorSymbolNotFound",
    "ErrorUnmapFailed": "ErrorUnmapBufferObjectFailed",
    "DevAttrDeviceOverlap": "DevAttrGpuOverlap",
    "DevAttrMaxBlocksPerMultiProcessor": "DevAttrMaxBlocksPerMultiprocessor",
    "DevAttrMaxTexture1DLinear": "DevAttrMaxTexture1DLinearWidth",
    "DevAttrMemoryBusWidth": "DevAttrGlobalMemoryBusWidth",
    "DevAttrMultiprocessorCount": "DevAttrMultiProcessorCount",
    "DevAttrPciDomainID": "DevAttrPciDomainId",
    "DevAttrPersistingL2CacheMaxSize": "DevAttrMaxPersistingL2CacheSize",
    "DevAttrReservedSharedMemPerBlock": "DevAttrReservedSharedMemoryPerBlock",
    "DevAttrSharedMemPerBlockOptin": "DevAttrMaxSharedMemoryPerBlockOptin",
}


def headers(include: dict[str, Path]) -> dict[str, str]:
    """The text of each header to generate, given the others by their names for #include."""
    api = _code(include, "hip/hip_runtime_api.h", set())
    names = {
        _in_cuda(name): name
        for name in re.findall(r"\b(?:make_)?hip[A-Z]\w*", api)
        if name not in DIFFERENT and not NOT_IN_CUDA.fullmatch(name)
    }
    errors = " ".join(f"X({name})" for name in names if re.match("cuda(Success|Error[A-Z])", name))
    constants = re.findall(
        r"^#define HIP_(\w+)", _code(include, "hip/hip_math_constants.h", set()), re.MULTILINE
    )
    return {
        "hip/detail/cuda_names.h": _defining(names | {"__HIPSPV_CUDA_ERRORS(X)": errors}),
        "hip/detail/cuda_constants.h": _defining({f"CUDART_{c}": f"HIP_{c}" for c in constants}),
    }


def _in_cuda(name: str) -> str:
    before, _, rest = name.partition("hip")
    rest = re.sub("^DeviceAttribute(?=[A-Z])", "DevAttr", rest)
    return f"{before}cuda{RENAMED.get(rest, rest)}"


def _code(include: dict[str, Path], name: str, seen: set[str]) -> str:
    """A header without its comments, followed by those of ours that it includes."""
    if name in seen or name not in include:
        return ""
    seen.add(name)
    code = re.sub(r"/\*.*?\*/|//[^\n]*", " ", include[name].read_text(), flags=re.DOTALL)
    included = (
        inner if mark == "<" else str(Path(name).parent / inner)
        for mark, inner in re.findall(r'^#include ([<"])(.+)[>"]', code, re.MULTILINE)
    )
    return code + "".join(_code(include, inner, seen) for inner in included)


def _defining(macros: dict[str, str]) -> str:
    lines = (f"#define {name} {value}\n" for name, value in macros.items())
    return "/* Generated from the HIP headers. */\n#pragma once\n\n" + "".join(lines)
