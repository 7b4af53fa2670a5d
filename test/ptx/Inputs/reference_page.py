"""Prints docs/reference/ptx.md."""

from described import instructions

INTRODUCTION = """\
# Inline PTX

An `asm` statement in device code may have these instructions and special registers, with `.reg` \
declarations, braces, guards, labels and `bra`. A label must be in the statement that branches to \
it. The constraints are `c`, `h`, `r`, `l`, `f`, `d` and `n`. Anything else is an error that names \
its line, if a kernel reaches it.

A modifier in brackets is optional, and one of those in braces is needed. Each form was run on an \
NVIDIA GPU, and gives the same bits here, with two exceptions that PTX allows: the last digits of \
an `.approx` result, and which NaN a result is. `mma` sums its floating-point products in another \
order than the GPU does.

This page is generated from `passes/target/td/ptx`: \
`scripts/env python3 test/ptx/Inputs/reference_page.py > docs/reference/ptx.md`.

| Instruction | Types | Operands |
|---|---|---|\
"""


def spelled(modifier):
    words = "\\|".join(f".{word}" for word in modifier.words)
    if not modifier.is_required:
        return f"[{words}]"
    return f"{{{words}}}" if len(modifier.words) > 1 else words


def written(operand):
    if operand.role == "Address":
        return f"[{operand.name}]"
    if operand.role == "Also":
        return f"[\\|{operand.name}]"
    return f"{{{operand.name} \u00d7{operand.count}}}" if operand.count else operand.name


print(INTRODUCTION)
registers = [it.name for it in instructions() if it.name.startswith("%")]
for it in instructions():
    if it.name not in registers:
        operands = ", ".join(written(each) for each in it.operands if "Carry" not in each.role)
        types = " ".join(".".join(each) for each in it.types)
        mnemonic = it.name + "".join(map(spelled, it.modifiers))
        operands = operands and f"`{operands}`".replace(", [\\", "[\\")
        print(f"| `{mnemonic}` | {types} | {operands} |")
print("\nThe special registers are " + ", ".join(f"`{it}`" for it in registers) + ".")
