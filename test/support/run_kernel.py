"""Lowers a module, and runs its kernel `@run(input, output)` under lli or on the chosen driver."""

import subprocess
import tempfile
from pathlib import Path

from device_program import PLUGIN, Program

SUPPORT = Path(__file__).resolve().parent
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
    command = ["opt", f"-load-pass-plugin={PLUGIN}", f"-passes={passes}", "-S"]
    return output_of(command, module).decode()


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
        command = ["opt", f"-load-pass-plugin={PLUGIN}", "-inline-threshold=1000000"]
        program = output_of([*command, passes, "-S"], program).decode()
    written = output_of([SUPPORT / "host-lli", "-O0"], program)
    assert len(written) == size * len(inputs)
    return [written[start : start + size] for start in range(0, len(written), size)]


def on_device(module, inputs, size):
    """The same, from a lowered module."""
    with tempfile.NamedTemporaryFile() as spirv:
        output_of([SUPPORT / "valid-spirv", "-o", spirv.name], module)
        program = Program(spirv.name)
    outputs = []
    for data in inputs:
        buffers = [program.upload(data), program.upload(bytes([UNTOUCHED]) * size)]
        program.launch("run", 1, 1, buffers)
        outputs.append(program.download(buffers[1], size))
    return outputs
