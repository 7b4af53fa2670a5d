"""Lowers a module, and runs its kernel `@run(input, output)` under lli or on the chosen driver."""

import ctypes
import os
import subprocess
from pathlib import Path

SUPPORT = Path(__file__).resolve().parent
LIB = Path(os.environ["HIP_PATH"], "lib")
HEADER = """\
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-\
v1024:1024-G1"
target triple = "spirv64"
"""
KERNEL = "define spir_kernel void @run(ptr addrspace(1) %in, ptr addrspace(1) %out)"
# What the output holds where the kernel writes nothing.
UNTOUCHED = 0xA5


def output_of(command, text):
    return subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout


def lower(module, passes="hip-post-link-passes"):
    command = ["opt", f"-load-pass-plugin={LIB}/libhipspv.so", f"-passes={passes}", "-S"]
    return output_of(command, module).decode()


def spirv(module):
    """Fails unless the result is valid."""
    command = f'out=$(mktemp) && "{SUPPORT}/valid-spirv" -o "$out" && cat "$out" && rm "$out"'
    return output_of(["bash", "-c", command], module)


def on_host(module, inputs, size, *, fold=False):
    """The `size` bytes that the kernel leaves, for each of `inputs`.

    With `fold`, LLVM's constant folder does the arithmetic instead of lli's code generator.
    """
    lines = [
        module,
        f"@host.output = addrspace(1) global [{size} x i8] zeroinitializer, align 128",
        "declare i64 @write(i32, ptr addrspace(1), i64)",
        "declare ptr @memset(ptr addrspace(1), i32, i64)",
    ]
    body = []
    for index, data in enumerate(inputs):
        text = "".join(f"\\{byte:02x}" for byte in data)
        array = f'[{len(data)} x i8] c"{text}"'
        lines.append(f"@host.input{index} = addrspace(1) constant {array}, align 128")
        output = "ptr addrspace(1) @host.output"
        body += [
            f"call ptr @memset({output}, i32 {UNTOUCHED}, i64 {size})",
            f"call spir_kernel void @run(ptr addrspace(1) @host.input{index}, {output})",
            f"call i64 @write(i32 1, {output}, i64 {size})",
        ]
    lines += ["define i32 @main() {", *body, "ret i32 0", "}"]
    program = "\n".join(lines)
    if fold:
        program = program.replace("spir_kernel", "spir_func").replace(" noinline", "")
        passes = "-passes=cgscc(inline),function(sroa,instsimplify,early-cse,sccp)"
        command = ["opt", f"-load-pass-plugin={LIB}/libhipspv.so", "-inline-threshold=1000000"]
        program = output_of([*command, passes, "-S"], program).decode()
    written = output_of([SUPPORT / "host-lli", "-O0"], program)
    assert len(written) == size * len(inputs)
    return [written[start : start + size] for start in range(0, len(written), size)]


def on_device(module, inputs, size):
    """The same, from a lowered module."""
    runtime = ctypes.CDLL(str(LIB / "libhipspv_runtime.so"))
    pointer, length = ctypes.c_void_p, ctypes.c_size_t

    def hip(name, *arguments):
        status = getattr(runtime, f"hip{name}")(*arguments)
        assert status == 0, f"hip{name} gave error {status}"

    def made_by(name, *arguments):
        handle = pointer()
        hip(name, ctypes.byref(handle), *arguments)
        return handle

    kernel = made_by("ModuleGetFunction", made_by("ModuleLoadData", spirv(module)), b"run")
    source, target = made_by("Malloc", length(len(inputs[0]))), made_by("Malloc", length(size))
    arguments = (pointer * 2)(ctypes.addressof(source), ctypes.addressof(target))
    outputs = []
    for data in inputs:
        output = ctypes.create_string_buffer(size)
        hip("MemcpyHtoD", source, data, length(len(data)))
        hip("Memset", target, UNTOUCHED, length(size))
        hip("ModuleLaunchKernel", kernel, 1, 1, 1, 1, 1, 1, 0, None, arguments, None)
        hip("MemcpyDtoH", output, target, length(size))
        outputs.append(output.raw)
    return outputs
