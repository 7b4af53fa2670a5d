"""The forms of PTX that passes/target/td/ptx describes."""

import itertools
import json
import subprocess
from pathlib import Path
from typing import NamedTuple

DESCRIPTION = Path(__file__).resolve().parents[3] / "passes/target/td/ptx"


class Operand(NamedTuple):
    name: str
    role: str
    type: str
    count: int


class Modifier(NamedTuple):
    words: list
    is_required: bool
    is_hint: bool


class Instruction(NamedTuple):
    name: str
    modifiers: list
    types: list
    operands: list


class Form(NamedTuple):
    name: str
    words: tuple
    types: tuple
    operands: tuple

    @property
    def mnemonic(self):
        return ".".join([self.name, *self.words, *self.types])

    def __str__(self):
        written = (f"{it.name}{it.count or ''}" for it in self.operands)
        return f"{self.mnemonic}({','.join(written)})"


def instructions():
    command = ["llvm-tblgen", "--dump-json", "-I", DESCRIPTION.parent, DESCRIPTION / "Ptx.td"]
    records = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    def modifier(reference):
        it = records[reference["def"]]
        is_required = bool(it["IsRequired"])
        return Modifier(it["Words"].split(), is_required, not is_required and not it["Variable"])

    def operand(reference, name):
        it = records[reference["def"]]
        return Operand(name, it["Role"], it["Type"], it["Count"])

    found = [
        Instruction(
            it["Name"],
            [modifier(each) for each in it["Modifiers"]],
            [tuple(filter(None, each.split("."))) for each in it["Types"].split(" ")],
            [operand(*each) for each in it["Operands"]["args"]],
        )
        for it in map(records.get, records["!instanceof"]["PtxInstruction"])
    ]
    return sorted(found)


def spellings(modifiers):
    """Every choice among the modifiers that have a meaning. Then each hint, and all of them."""
    choices = [[None] * (not it.is_required) + it.words * (not it.is_hint) for it in modifiers]
    yield from itertools.product(*choices)
    plain = [it[0] for it in choices]
    for place, modifier in enumerate(modifiers):
        for word in modifier.words * modifier.is_hint:
            yield [*plain[:place], word, *plain[place + 1 :]]
    if sum(it.is_hint for it in modifiers) > 1:
        yield [
            it.words[0] if it.is_hint else word for it, word in zip(modifiers, plain, strict=True)
        ]


def families():
    """Lists of the forms that differ only in their modifiers."""
    for instruction in instructions():
        for types in instruction.types:
            own = dict(zip("TUV", types, strict=False))
            operands = tuple(
                it._replace(type=own.get(it.type, it.type)) for it in instruction.operands
            )
            yield [
                Form(instruction.name, tuple(filter(None, words)), types, operands)
                for words in spellings(instruction.modifiers)
            ]
