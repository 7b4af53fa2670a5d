"""Wraps modules from llvm-stress as kernels. Each must become valid SPIR-V or a located error."""

import argparse
import collections
import re
import subprocess
import sys
import tempfile

from device_program import LIBRARIES, PLUGIN
from run_kernel import HEADER

SECONDS = 300
GENERIC = "ptr addrspace(4)"
LOCATED_ERROR = re.compile(r"^stress\.ll:\d+:\d+: error: (.*)", re.MULTILINE)
DEBUG_INFO = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: LineTablesOnly)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "stress.ll", directory: "")
!3 = distinct !DISubprogram(name: "run", file: !2, line: 1, type: !DISubroutineType(types: !{}),
  spFlags: DISPFlagDefinition, unit: !0)
"""
TYPE = r"<\d+ x [^>]+>|ptr addrspace\(4\)|\w+"


def run(*command, text=""):
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=SECONDS)


def result_type(opcode, operands):
    types = re.findall(rf"(?:^|, | to )({TYPE})", re.sub(r"<[^>x]*>", "_", operands))
    vector = re.match(r"<(\d+) x (.*)>", types[0])
    if opcode in ("icmp", "fcmp"):
        return f"<{vector[1]} x i1>" if vector else "i1"
    if opcode == "extractelement":
        return vector[2]
    return types[1] if opcode == "select" or " to " in operands else types[0]


def kernel_from(seed):
    """Every pointer becomes generic, and every result is stored, so that none is dead code."""
    text = run("llvm-stress", f"-seed={seed}", f"-size={(20, 50, 100, 200)[seed % 4]}").stdout
    parameters, body = re.search(r"@\w+\((.*)\) \{\nBB:\n((?s:.*))\n\}", text).groups()
    parameters = re.sub(r"%(\d)", r"%in\1", parameters).replace("ptr", "ptr addrspace(1)")
    body = re.sub(r"%(\d)\b", r"%in\1", re.sub(r" *;.*", "", body)).replace(" ptr", f" {GENERIC}")
    lines = []
    for pointer in re.findall(r"\) (%in\d)", parameters):
        body = body.replace(pointer, f"{pointer}.generic")
        lines.append(f"  {pointer}.generic = addrspacecast ptr addrspace(1) {pointer} to {GENERIC}")
    for line in body.splitlines():
        match = re.match(r"  (%\w+) = (?:(.cmp) \w+|(\w+)) (.*)", line)
        if not match:
            lines.append(line)
            continue
        name, opcode, operands = match[1], match[2] or match[3], match[4]
        if opcode == "alloca":
            cast = f"  {name} = addrspacecast ptr {name}.slot to {GENERIC}"
            lines += [f"  {name}.slot = alloca {operands}", cast]
        else:
            value = f"{result_type(opcode, operands)} {name}"
            lines += [line, f"  store volatile {value}, ptr addrspace(1) %sink"]
    located = (
        f"{line}, !dbg !DILocation(line: {number}, column: 1, scope: !3)" * line.startswith(" ")
        or line
        for number, line in enumerate(lines, 2)
    )
    kernel = f"define spir_kernel void @run({parameters}, ptr addrspace(1) %sink) !dbg !3 {{\nBB:"
    return "\n".join([HEADER, kernel, *located, "}", DEBUG_INFO])


def outcome(seed, folder):
    module, binary = f"{folder}/module.bc", f"{folder}/module.spv"
    options = [f"-load-pass-plugin={PLUGIN}", "-passes=hip-post-link-passes"]
    step = run("opt", *options, "-o", module, text=kernel_from(seed))
    if step.returncode == 1 and (error := LOCATED_ERROR.search(step.stderr)):
        return f"refused: {error[1]}"
    if step.returncode == 0:
        step = run(LIBRARIES.parent / "libexec/hipspv/llvm-spirv", module, "-o", binary)
    if step.returncode == 0:
        step = run("spirv-val", binary)
    if step.returncode == 0:
        return "valid"
    print(f"seed {seed}: {step.args[0]} gave {step.returncode}: {step.stderr[-500:]}", flush=True)
    return "failed"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="the number of modules")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first")
    parser.add_argument("--print", action="store_true", help="only print the first module")
    options = parser.parse_args()
    if options.print:
        return print(kernel_from(options.first))
    seeds = range(options.first, options.first + options.count)
    with tempfile.TemporaryDirectory() as folder:
        outcomes = collections.Counter(outcome(seed, folder) for seed in seeds)
    for name, count in sorted(outcomes.items()):
        print(count, name)
    sys.exit("failed" in outcomes)


if __name__ == "__main__":
    main()
