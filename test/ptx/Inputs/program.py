"""Writes a CUDA program that runs forms on the table of values, and prints their results' bytes."""

from values import KINDS, ROWS, SLOTS, kind_of

FORMS_IN_KERNEL = 24
REGISTERS = {
    "h": ("unsigned short", "{}", "{}"),
    "r": ("unsigned", "{}", "{}"),
    "l": ("u64", "{}", "{}"),
    "f": ("float", "__uint_as_float({})", "__float_as_uint({})"),
    "d": ("double", "__longlong_as_double({})", "__double_as_longlong({})"),
}
# The operands that must be constants, or that have few right values.
FIXED = {"members": "0xffffffff", "number": "1", "threads": "64", "groups": "0", "time": "10"}
FIXED |= {"table": "0xca", "size": "16"}

HEAD = f"""
#include <cstdio>
#include <vector>
typedef unsigned long long u64;
#define IN(kind, slot) in[(kind * {SLOTS} + slot) * {ROWS} + row]
#define OUT(column) out[(column) * {ROWS} + row]
#define KERNEL(name) __global__ void name(const u64 *in, u64 *out, ulonglong2 *cells)
#define START __shared__ ulonglong2 shared[64]; ulonglong2 local; \\
  const unsigned thread = threadIdx.x, row = blockIdx.x * 64 + thread;
#define SHARED(pointer) unsigned(__cvta_generic_to_shared(pointer))
__constant__ ulonglong2 constant[2] = {{
  {{0x8091a2b3c4d5e6f7, 0x123}}, {{0x7f6e5d4c3b2a1908, ~0ull << 9}}}};
"""

MAIN = """
int main() {{
  std::vector<u64> values({values}), results({results});
  if (fread(values.data(), 8, values.size(), stdin) != values.size()) return 1;
  u64 *in, *out;
  ulonglong2 *cells;
  cudaMalloc(&in, 8 * values.size()), cudaMalloc(&out, 8 * results.size());
  cudaMalloc(&cells, 16 * {rows});
  cudaMemcpy(in, values.data(), 8 * values.size(), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, 8 * results.size());
  for (auto kernel : {{{kernels}}}) {{
    kernel<<<{rows} / 64, 64, 48>>>(in, out, cells);
    if (cudaPeekAtLastError()) break;
  }}
  cudaMemcpy(results.data(), out, 8 * results.size(), cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError())
    return fprintf(stderr, "%s\\n", cudaGetErrorName(error));
  fwrite(results.data(), 8, results.size(), stdout);
}}
"""

# Two phases of an mbarrier. A form takes the place of the step that it can stand for.
PHASES = """
  u64 state, other; unsigned a = 0, b = 0, c, d, e;
  __syncthreads();
  if (!thread) INIT("[%0], 66;" :: AT : "memory");
  __syncthreads();
  ARRIVE("%0, [%1]" COUNT ";" : "=l"(state) : AT : "memory");
  __syncthreads();
  TEST("p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(a) : AT, "l"(state) : "memory");
  __syncthreads();
  if (!thread) {
    asm volatile("mbarrier.arrive.noComplete.b64 %0, [%1], 1;"
      : "=l"(other) : "l"(shared) : "memory");
    PENDING("%0, %1;" : "=r"(b) : "l"(other));
    COPIES("[%0];" :: AT : "memory");
    if (INCREMENTS) asm volatile("mbarrier.arrive.b64 _, [%0];" :: "l"(shared) : "memory");
  }
  do PARITY("p, [%1], 0; selp.u32 %0, 1, 0, p; }" : "=r"(c) : AT : "memory"); while (!c);
  TEST("p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(d) : AT, "l"(state) : "memory");
  __syncthreads();
  if (thread < 2) asm volatile("mbarrier.arrive.b64 _, [%0];" :: "l"(shared) : "memory");
  __syncthreads();
  PARITY("p, [%1], 1; selp.u32 %0, 1, 0, p; }" : "=r"(e) : AT : "memory");
  __syncthreads();
  if (!thread) END("[%0];" :: AT : "memory");
  __syncthreads();
"""
STEPS = {
    "COPIES": ("async", "cp.async.mbarrier.arrive.noinc.b64"),
    "INIT": ("init", "mbarrier.init.b64"),
    "PARITY": ("parity", "mbarrier.test_wait.parity.b64"),
    "TEST": ("test_wait", "mbarrier.test_wait.b64"),
    "PENDING": ("pending_count", "mbarrier.pending_count.b64"),
    "END": ("inval", "mbarrier.inval.b64"),
    "ARRIVE": ("mbarrier", "mbarrier.arrive.b64"),
}


def constraint(type_word):
    widths = {"pred": "r", "f32": "f", "f64": "d", "f16x2": "r", "bf16x2": "r"}
    return widths.get(type_word) or {"64": "l", "32": "r"}.get(type_word[-2:], "h")


def value(kind, slot):
    return f"IN({KINDS.index(kind)}, {slot})"


def space_of(form):
    spaces = ("global", "shared", "local", "const")
    return next((it[:6] for it in form.words if it.startswith(spaces)), None)


def address(space, pointer):
    if space == "shared":
        return f'"r"(SHARED({pointer}))'
    name = {"const": "constant"}.get(space, space)
    return f'"l"(__cvta_generic_to_{name}({pointer}))' if space else f'"l"({pointer})'


class Case:
    """The code for one form. `kinds` has the kind of each column of results, from `first` on."""

    def __init__(self, form, first):
        self.form, self.first, self.kinds = form, first, []
        if "mbarrier" in (form.name, *form.words):
            self.code = self.phases()
        elif form.name in ("bar", "barrier") and "red" not in form.words:
            self.code = self.barrier()
        elif form.name == "cp":
            self.code = self.copy()
        elif form.name.startswith(("%clock", "%globaltimer", "%warpid", "%nwarpid")):
            self.code = self.varying_register()
        elif form.name in ("cvta", "isspacep", "exit"):
            self.code = getattr(self, form.name)()
        elif any(it.role == "Address" for it in form.operands):
            self.code = self.access()
        else:
            self.code = self.statement()

    def result(self, expression, kind="i64"):
        self.kinds.append(kind)
        return f"OUT({self.first + len(self.kinds) - 1}) = {expression};"

    def input_kind(self, operand):
        if self.form.name != "mma" or self.form.types[0] == "s32":
            return kind_of(operand.type)
        element = self.form.types[3 if operand.name == "c" else 1]
        return "exact " + {"f16": "f16x2", "bf16": "bf16x2", "tf32": "f32"}.get(element, element)

    def statement(self, addresses=(), given=None):
        """Predicates, bytes in a list and the carry pass through other instructions."""
        form, addresses, given = self.form, list(addresses), given or {}
        results = sum(
            max(it.count, 1) for it in form.operands if it.role in ("Out", "Also", "CarryOut")
        )
        outputs, inputs, written, before, after, declared, stored = [], [], [], "", "", "", ""
        for operand in form.operands:
            if operand.role == "Address":
                written.append(f"[%{results + len(inputs)}]")
                inputs.append(addresses.pop(0))
                continue
            if operand.name in FIXED:
                written.append(FIXED[operand.name])
                continue
            names, letter = [], constraint(operand.type)
            holder, from_bits, to_bits = REGISTERS[letter]
            for _ in range(max(operand.count, 1)):
                is_input = operand.role in ("In", "CarryIn")
                number = results + len(inputs) if is_input else len(outputs)
                if is_input:
                    bits = given.get(operand.name) or value(self.input_kind(operand), len(inputs))
                    inputs.append(f'"{letter}"(({holder}){from_bits.format(bits)})')
                else:
                    outputs.append(f'"={letter}"(r{number})')
                    declared += f"{holder} r{number}; "
                    stored += self.result(to_bits.format(f"r{number}"), kind_of(operand.type))
                name, own = f"%{number}", f"own{number}"
                if operand.role == "CarryIn":
                    before += f".reg .u32 {own}; add.cc.u32 {own}, {name}, 0xffffffff; "
                elif operand.role == "CarryOut":
                    after += f" addc.u32 {name}, 0, 0;"
                elif operand.type == "pred":
                    before += f".reg .pred {own}; " + f"setp.ne.u32 {own}, {name}, 0; " * is_input
                    after += f" selp.u32 {name}, 1, 0, {own};" * (not is_input)
                    names.append(own)
                elif operand.type == "b8" and form.name == "mov":
                    before += f".reg .b8 {own}; " + f"cvt.u8.u16 {own}, {name}; " * is_input
                    after += f" cvt.u16.u8 {name}, {own};" * (not is_input)
                    names.append(own)
                else:
                    names.append(name)
            if operand.role == "Also":
                written[-1] += f"|{names[0]}"
            elif names:
                written.append(f"{{{', '.join(names)}}}" if operand.count else names[0])
        text = f"{form.mnemonic} {', '.join(written)};"
        if form.name.startswith("%"):
            text = f"mov.{form.operands[0].type} %0, %{form.name};"
        clobbers = ' : "memory"' * (
            not outputs or any(it.role == "Address" for it in form.operands)
        )
        operands = f"{', '.join(outputs)} : {', '.join(inputs)}{clobbers}"
        return f'{declared}asm volatile("{{ {before}{text}{after} }}" : {operands}); {stored}'

    def access(self):
        form, space = self.form, space_of(self.form)
        kind = kind_of(form.types[0]) if form.name in ("atom", "red") else "i64"
        place = space or ("shared" if form.name == "ldmatrix" or len(str(form)) % 2 else "global")
        if form.name == "ldu" or "nc" in form.words:
            return self.statement(
                [address(space, f"in + {KINDS.index('i64') * SLOTS * ROWS + 400}")]
            )
        if place == "const":
            return self.statement([address(space, "constant + row % 2")])
        cell = {"shared": "shared[thread ^ 3]", "global": "cells[row]", "local": "local"}[place]
        # The operand after the address is in the second slot.
        code = f"{cell} = {{{value(kind, 0)}, {value('i64', 9)}}}; __syncwarp(); "
        code += self.statement([address(space, f"&{cell}")]) + " __syncwarp(); "
        return code + self.result(f"{cell}.x", kind) + self.result(f"{cell}.y")

    def barrier(self):
        code = f"shared[thread].x = {value('i64', 2)}; "
        if "arrive" in self.form.words:
            code += f"if (thread < 32) {{ {self.statement()} }} else {{ "
            code += 'asm volatile("bar.sync 1, 64;" ::: "memory");'
            return code + self.result("shared[thread - 32].x") + "} __syncthreads();"
        partner = "thread ^ 9" if "warp" in self.form.words else "63 - thread"
        return f"{code} {self.statement()} {self.result(f'shared[{partner}].x')} __syncthreads();"

    def copy(self):
        ends = [address("shared", "shared + thread"), address("global", "cells + row")]
        code = f"cells[row] = {{{value('i64', 2)}, {value('i64', 3)}}}; "
        code += "shared[thread] = {1, 1}; __syncthreads(); "
        if len(self.form.operands) < 3:
            copy = "cp.async.ca.shared.global [%0], [%1], 8;"
            code += f'asm volatile("{copy}" :: {", ".join(ends)} : "memory");'
        code += (
            self.statement(ends, {"present": "(row % 17)"})
            + 'asm volatile("cp.async.wait_all;" ::: "memory");'
        )
        return code + self.result("shared[thread].x") + self.result("shared[thread].y")

    def phases(self):
        form, words = self.form, (self.form.name, *self.form.words)
        ours = next(step for step, (word, _) in STEPS.items() if word in words)
        code = PHASES.replace("COUNT", '", 1"' * ("noComplete" in words))
        code = code.replace("INCREMENTS", str(int(ours == "COPIES" and "noinc" not in words)))
        lines = code.splitlines()
        for step, (_, usual) in STEPS.items():
            start = "{ .reg .pred p; " * (step in ("TEST", "PARITY")) + (
                form.mnemonic if step == ours else usual
            )
            at = address(space_of(form) if step == ours else None, "shared")
            lines = [
                it.replace("AT", at).replace(f"{step}(", f'asm volatile("{start} " ')
                if f"{step}(" in it
                else it
                for it in lines
            ]
        return " ".join(lines) + self.result("a | b << 4 | c << 8 | d << 12 | e << 16")

    def varying_register(self):
        name, letter = self.form.name, constraint(self.form.operands[0].type)
        whole = "%clock64" if name.startswith("%clock") else "%globaltimer"
        code = f'u64 first; asm volatile("mov.u64 %0, %{whole};" : "=l"(first)); '
        code += f"{REGISTERS[letter][0]} r; "
        code += f'asm volatile("mov.{self.form.operands[0].type} %0, %{name};" : "={letter}"(r)); '
        if "warpid" in name:
            return code + self.result("r < 64" if name == "%warpid" else "r == 32 || r == 64")
        return code + self.result(
            "r - (first >> 32) < 2" if "_hi" in name else "decltype(r)(r - first) < 1u << 31"
        )

    def cvta(self):
        space = next(it for it in self.form.words if it != "to")
        pointer = {"global": "cells + row", "local": "&local", "const": "constant + 1"}.get(
            space, "shared + thread"
        )
        there_and_back = f"cvta.to.{space}.u64 %0, %1; add.u64 %0, %0, 8; cvta.{space}.u64 %0, %0;"
        code = f'char *r; asm volatile("{there_and_back}" : "=l"(r) : "l"({pointer})); '
        return code + self.result(f"r - (const char *)({pointer})")

    def isspacep(self):
        pointers = ("cells + row", "&local", "shared + thread")
        return " ".join(f"{{ {self.statement(given={'a': f'({it})'})} }}" for it in pointers)

    def exit(self):
        return f"{self.result(1)} if (row % 3) {{ {self.statement()} }} {self.result(2)}"


def write(forms):
    """Gives the source, in which each case has a line, and the cases."""
    cases, columns = [], 0
    for form in forms:
        cases.append(Case(form, columns))
        columns += len(cases[-1].kinds)
    lasting = [it for it in cases if it.form.name != "exit"]
    groups = [lasting[at : at + FORMS_IN_KERNEL] for at in range(0, len(lasting), FORMS_IN_KERNEL)]
    groups += [[it] for it in cases if it.form.name == "exit"]
    source = HEAD
    for number, group in enumerate(groups):
        body = "".join(f"  {{ {it.code} }} // {it.form}\n" for it in group)
        source += f"KERNEL(forms{number}) {{\n  START\n{body}}}\n"
    kernels = ", ".join(f"forms{number}" for number in range(len(groups)))
    sizes = {"values": len(KINDS) * SLOTS * ROWS, "results": columns * ROWS + 1, "rows": ROWS}
    return source + MAIN.format(kernels=kernels, **sizes), cases
