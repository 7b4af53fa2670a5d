"""The source of libcuda's functions that only call the runtime, derived from cuda.h."""

import re

from . import headers

# The names under which NVIDIA's library has these too, and by which programs look them up.
SECOND_VERSIONS = re.compile(
    r"""cu(DeviceTotalMem | Ctx(Create|Destroy|(Push|Pop)Current) | DevicePrimaryCtx(Release|Reset
    |SetFlags) | ModuleGetGlobal | Mem(GetInfo|Alloc|AllocPitch|Free|GetAddressRange|AllocHost
    |HostGetDevicePointer|HostRegister) | Memcpy([ADH]to|[23]D).* | MemsetD\d+ | Array(3D)?Create
    | (Stream|Event)Destroy | Link(Create|AddData) | StreamBeginCapture | GetProcAddress)""",
    re.VERBOSE,
)


def source() -> str:
    lines = ['#include <cuda.h>\n#include "calls.h"\n']
    for found in headers.DECLARATION.finditer(headers.sources()["cuda.h"].read_text()):
        name, parameters = found["name"], " ".join(found["parameters"].split())
        arguments = ", ".join(re.findall(r"[ *](\w+)(?:,|$)", parameters))
        is_adapted = found["remark"] == "adapted"
        callee = f"adapted_{name}" if is_adapted else found["remark"] or f"hip{name[2:]}"
        lines.append(f'extern __typeof__({name}) for_{name} __asm__("{callee}");')
        forms = {name: 0} | ({f"{name}_ptsz": 1} if headers.uses_null_stream(found) else {})
        for symbol, per_thread in forms.items():
            own = headers.DRIVER_PREFIX + symbol
            body = f"CALL({per_thread}, for_{name}({arguments}))"
            lines.append(f"CUresult {own}({parameters}) {{ {body} }}")
            lines.append(f"PLAIN_NAME({symbol}, {own})")
        if SECOND_VERSIONS.fullmatch(name):
            lines.append(f"PLAIN_NAME({name}_v2, {headers.DRIVER_PREFIX}{name})")
    return "\n".join(lines) + "\n"
