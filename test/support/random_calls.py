"""Seeded C programs full of calls, and a comparison of what they print before and after passes.

Each `kernel_N` folds what happens into `trace`. `main` runs them in turn and prints the trace and
whether the kernel aborted: by `longjmp` in the reference, and through chipStar's flag once lowered.
"""

import argparse
import random
import re
import subprocess
from pathlib import Path

from device_program import PLUGIN

PRELUDE = """
typedef struct { unsigned a[3]; unsigned long b; } Box;
__attribute__((address_space(1))) unsigned trace;
_Noreturn void abort(void);
static unsigned note(unsigned x) { return trace = trace * 31 + x; }
"""


class Program:
    def __init__(self, rng, number, recursion, aborts):
        self.rng, self.number, self.recursion, self.aborts = rng, number, recursion, aborts
        self.names = [f"f{number}_{index}" for index in range(rng.randint(1, 4))]

    def value(self):
        return self.rng.choice(
            ["x", "y", "z", "*up", "box.a[x % 3]", "own[y % 2]", "(unsigned)box.b"]
        )

    def call(self, caller):
        callees = self.names if self.recursion else self.names[caller + 1 :]
        if not callees:
            return self.value()
        callee, other = self.rng.choice(callees), self.rng.choice(callees)
        if self.recursion and self.rng.random() < 0.3:
            callee = f"(x & 1 ? {callee} : {other})"
        pointer = self.rng.choice(["up", "own", "own + 1"])
        return f"{callee}(depth - 1, {self.value()} + 1, {pointer}, box)"

    def statement(self, caller, nesting):
        target, value = self.rng.choice(["x", "y", "z", "*up", "box.a[1]"]), self.value()
        kinds = ["assign", "call", "call", "note"] + ["if", "loop", "return"] * (nesting < 2)
        kind = self.rng.choice(kinds + ["abort"] * self.aborts + ["array"] * self.recursion)
        if kind in ("if", "loop", "array"):
            body = " ".join(self.statement(caller, nesting + 1) for _ in range(2 - (nesting > 1)))
            if kind == "array":
                array = "volatile unsigned *v = __builtin_alloca(x % 3 * 4 + 4); v[x % 3] = *v = y;"
                return f"{{ {array} {body} z += *v; }}"
            head = f"if ({value} & 2)" if kind == "if" else "for (unsigned i = y % 3; i; i--)"
            return f"{head} {{ {body} }}"
        return {
            "assign": f"{target} = {value} * 3 + {self.value()};",
            "call": f"{{ unsigned h = {value}, r = {self.call(caller)}; {target} = h ^ r; }}",
            "note": f"note({value});",
            "return": f"if ({value} % 3 == 0) return {self.call(caller)};",
            "abort": f"if (note({value}) % 7 == 0) abort();",
        }[kind]

    def source(self):
        signature = "static unsigned {}(int depth, unsigned x, unsigned *up, Box box)".format
        lines = [f"__attribute__((noinline)) {signature(name)};" for name in self.names]
        for index, name in enumerate(self.names):
            body = " ".join(self.statement(index, 0) for _ in range(self.rng.randint(2, 5)))
            lines.append(
                f"{signature(name)} {{ unsigned y = x * 5, z = {index}, own[2] = {{x, 9}};"
                f" if (depth <= 0) return note(x); {body}"
                " return note(x + y + z + own[0] + own[1]); }"
            )
        lines.append(
            f"void kernel_{self.number}(void) {{ unsigned top = 1;"
            f" note({self.names[0]}(3, trace % 97, &top, (Box){{{{1, 2, 3}}, 4}})); note(top); }}"
        )
        return "\n".join(lines)


def harness(count):
    """IR text, since C cannot call a kernel."""
    calls = "".join(
        f"  %landed{n} = call i32 @_setjmp(ptr @landing) returns_twice\n"
        f"  %fresh{n} = icmp eq i32 %landed{n}, 0\n"
        f"  br i1 %fresh{n}, label %run{n}, label %report{n}\n"
        f"run{n}:\n  call spir_kernel void @kernel_{n}()\n  br label %report{n}\n"
        f"report{n}:\n  call void @report()\n"
        for n in range(count)
    )
    return f"""
@landing = global [64 x i64] zeroinitializer, align 16
@line = constant [7 x i8] c"%u %d\\0A\\00"
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32)
declare i32 @printf(ptr, ...)
define void @jump_out() {{
  store i32 1, ptr addrspace(1) @__chipspv_abort_called
  call void @_longjmp(ptr @landing, i32 1)
  unreachable
}}
define void @report() {{
  %trace = load i32, ptr addrspace(1) @trace
  %flag = atomicrmw xchg ptr addrspace(1) @__chipspv_abort_called, i32 0 monotonic
  call i32 (ptr, ...) @printf(ptr @line, i32 %trace, i32 %flag)
  ret void
}}
define i32 @main() {{
{calls}  ret i32 0
}}
"""


def run(command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def execute(module):
    if not re.search(r"^@__chipspv_abort_called", module, re.M):
        module += "@__chipspv_abort_called = addrspace(1) global i32 0\n"
    count = len(re.findall(r"^define .*@kernel_", module, re.M))
    return run([str(Path(__file__).with_name("host-lli")), "-O0"], module + harness(count))


def compare(source, level, passes):
    flags = ["--target=spirv64", level, "-fno-vectorize", "-fno-slp-vectorize", "-Wno-everything"]
    module = run(["clang", *flags, "-S", "-emit-llvm", source, "-o", "-"])
    module = re.sub(
        r"^define .*?void @kernel_", "define spir_kernel void @kernel_", module, flags=re.M
    )
    lowered = run(
        ["opt", f"-load-pass-plugin={PLUGIN}", "-verify-each", f"-passes={passes}", "-S"], module
    )
    reference = re.sub(r"^declare .*@abort\(.*$", "", module, flags=re.M).replace(
        "@abort(", "@jump_out("
    )
    expected, actual = execute(reference).splitlines(), execute(lowered).splitlines()
    assert len(set(expected)) > 10, "the programs do too little to prove anything"
    assert "@abort(" not in module or {line[-1] for line in expected} == {"0", "1"}
    for number, (wanted, got) in enumerate(zip(expected, actual, strict=True)):
        assert wanted == got, f"kernel_{number} gave {got}, not {wanted}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--programs", type=int)
    parser.add_argument("--recursion", action="store_true")
    parser.add_argument("--aborts", action="store_true")
    parser.add_argument("--compare", nargs=3, metavar=("SOURCE", "LEVEL", "PASSES"))
    arguments = parser.parse_args()
    if arguments.compare:
        source, level, passes = arguments.compare
        return compare(source, f"-{level}", passes)
    rng = random.Random(arguments.seed)
    print(PRELUDE)
    for number in range(arguments.programs):
        print(Program(rng, number, arguments.recursion, arguments.aborts).source())


if __name__ == "__main__":
    main()
