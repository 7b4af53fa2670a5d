"""Runs pieces of IR by lli as written, and lowered on an OpenCL driver, and compares the memory.

A case is the body of a function whose parameter `%cell` points to CELL bytes of global memory.
It runs on ROWS cells, one thread to a block, so it may use `@shared` freely. A cell holds seeded
random bytes, but starts with the operands, which are loaded as `%a`, `%b` and `%c` from slots of
SLOT bytes. The value `%r` is stored at RESULT.
"""

import math
import random
import struct
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from device_program import Program, lower

SUPPORT = Path(__file__).parent
ROWS, CELL, SLOT, RESULT = 200, 256, 32, 96
FORMATS = {"half": "e", "float": "f", "double": "d"}
FRACTION_BITS = {"half": 10, "float": 23, "double": 52}
HEAD = f"""
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-G1"
target triple = "spirv64"
@shared = internal addrspace(3) global [{CELL // 8} x i64] undef, align 16
"""


class Case(NamedTuple):
    operands: list
    result: str
    body: str
    # How far a floating-point result may be off. Any NaN is as good as another.
    ulps: int = 0


def scalar_and_lanes(ty):
    words = ty.strip("<>").split()
    return words[-1], int(words[0]) if len(words) > 1 else 1


def size_of(scalar):
    return struct.calcsize(FORMATS[scalar]) if scalar in FORMATS else int(scalar[1:]) // 8


def sample(rng, scalar):
    """The bytes of a value, more often than not one at an edge."""
    size = size_of(scalar)
    sign = 1 << (size * 8 - 1)
    if scalar in FORMATS:
        normal = 1 << FRACTION_BITS[scalar]
        infinity = sign - normal
        plain = struct.pack(FORMATS[scalar], rng.randrange(40) / 2 ** rng.randrange(3))
        edges = [0, 0, 1, normal - 1, normal, infinity - 1, infinity, infinity + normal // 2]
        choices = [rng.choice(edges), int.from_bytes(plain, "little"), rng.randrange(infinity)]
        bits = rng.choice(choices) | rng.choice([0, sign])
    else:
        edge = rng.choice([0, 1, -1, sign, sign - 1])
        bits = rng.choice([edge, rng.randrange(-40, 40), rng.randrange(2 * sign)]) % (2 * sign)
    return bits.to_bytes(size, "little")


def first_cells(cases):
    rng, memory = random.Random(1), bytearray()
    for case in cases:
        for _ in range(ROWS):
            cell = bytearray(rng.randbytes(CELL))
            for slot, (scalar, lanes) in enumerate(map(scalar_and_lanes, case.operands)):
                value = b"".join(sample(rng, scalar) for _ in range(lanes))
                cell[slot * SLOT : slot * SLOT + len(value)] = value
            memory += cell
    return bytes(memory)


def source(cases):
    """Defines `@row`, which runs every case on one of its cells."""
    lines, calls = [HEAD], []
    for index, case in enumerate(cases):
        lines.append(f"define internal spir_func void @case{index}(ptr addrspace(1) %cell) {{")
        for slot, (name, ty) in enumerate(zip("abc", case.operands, strict=False)):
            lines.append(
                f"%{name}.at = getelementptr i8, ptr addrspace(1) %cell, i64 {slot * SLOT}"
            )
            lines.append(f"%{name} = load {ty}, ptr addrspace(1) %{name}.at, align {SLOT}")
        lines.append(f"%r.at = getelementptr i8, ptr addrspace(1) %cell, i64 {RESULT}")
        lines.append(case.body)
        if case.result != "void":
            lines.append(f"store {case.result} %r, ptr addrspace(1) %r.at, align {SLOT}")
        lines.append("ret void\n}")
        calls.append(f"""
            %cell{index} = getelementptr i8, ptr addrspace(1) %first, i64 {index * ROWS * CELL}
            call spir_func void @case{index}(ptr addrspace(1) %cell{index}) noinline""")
    lines.append(f"""
        define internal spir_func void @row(ptr addrspace(1) %memory, i64 %row) {{
          %first = getelementptr [{CELL} x i8], ptr addrspace(1) %memory, i64 %row
          {"".join(calls)}
          ret void
        }}""")
    return "\n".join(lines)


def output(command, text):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout


def on_host(module, memory):
    size, text = len(memory), "\\" + memory.hex("\\")
    main = f"""
        @memory = addrspace(1) global [{size} x i8] c"{text}", align {CELL}
        declare i64 @write(i32, ptr addrspace(1), i64)
        define i32 @main() {{
        entry:
          br label %loop
        loop:
          %row = phi i64 [0, %entry], [%next, %loop]
          call spir_func void @row(ptr addrspace(1) @memory, i64 %row)
          %next = add i64 %row, 1
          %done = icmp eq i64 %next, {ROWS}
          br i1 %done, label %exit, label %loop
        exit:
          call i64 @write(i32 1, ptr addrspace(1) @memory, i64 {size})
          ret i32 0
        }}"""
    return output([SUPPORT / "host-lli", "-O1"], (module + main).encode())


def on_device(module, memory, options, stem):
    kernel = """
        declare spir_func i64 @_Z13get_global_idj(i32)
        define spir_kernel void @cases(ptr addrspace(1) %memory) !hipspv.max_threads !{i32 1} {
          %row = call spir_func i64 @_Z13get_global_idj(i32 0)
          call spir_func void @row(ptr addrspace(1) %memory, i64 %row)
          ret void
        }"""
    lowered = lower((module + kernel).encode(), options, stem)
    assert lowered.returncode == 0, lowered.stderr.decode()
    return Program(f"{stem}.spv").run("cases", ROWS, 1, memory)


def agree(case, wanted, got):
    scalar, lanes = scalar_and_lanes(case.result)
    if scalar not in FORMATS:
        return wanted == got
    size = size_of(scalar)
    end = RESULT + size * lanes
    for at in range(RESULT, end, size):
        parts = [cell[at : at + size] for cell in (wanted, got)]
        nans = [math.isnan(*struct.unpack(FORMATS[scalar], part)) for part in parts]
        first, second = (int.from_bytes(part, "little") for part in parts)
        if nans[0] != nans[1] or (not nans[0] and abs(first - second) > case.ulps):
            return False
    return wanted[:RESULT] + wanted[end:] == got[:RESULT] + got[end:]


def main(cases):
    """usage: SCRIPT STEM OPTIONS. Leaves the lowered module in STEM.ll and STEM.spv."""
    stem, options = sys.argv[1:]
    module, memory = source(cases), first_cells(cases)
    wanted, got = on_host(module, memory), on_device(module, memory, options, stem)
    assert len(wanted) == len(memory) and wanted != memory
    failures = 0
    for index, case in enumerate(cases):
        for at in range(index * ROWS * CELL, (index + 1) * ROWS * CELL, CELL):
            cells = [run[at : at + CELL] for run in (memory, wanted, got)]
            if cells[1] != cells[2] and not agree(case, *cells[1:]):
                failures += 1
                print(f"case {index}: {' '.join(case.body.split())}")
                for slot in range(0, CELL, 16):
                    before, host, device = (cell[slot : slot + 16][::-1].hex() for cell in cells)
                    if host != device:
                        print(f"  at {slot}: {before} became {device}, not {host}")
                    elif slot % SLOT == 0 and slot < len(case.operands) * SLOT:
                        print(f"  at {slot}: {before}")
                break
    sys.exit(f"{failures} of {len(cases)} cases differ" if failures else 0)
