"""Expands the lines of a library's header that each stand for a family of declarations.

`{a,b}` and `{0..9}` repeat a line as a shell would. `<S,D,C,Z,H>` in a function's name repeats it
for each type that has a letter, with `T` for the type and `R` for its real part. `<>` is for no
type. A function with `I` for its integers also gets a twin for 64 bits.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

TYPES = (
    ("float", "float"),
    ("double", "double"),
    ("cuComplex", "float"),
    ("cuDoubleComplex", "double"),
    ("__half", "__half"),
)
BRACES = re.compile(r"\{(?:(\d+)\.\.(\d+)|(\w*(?:,\w*)+))\}")
FAMILY = re.compile(r"(\w+) (\w+)<([\w,]*)>(\w+)\((.*)\);")


@dataclass(frozen=True)
class Member:
    result: str
    name: str
    parameters: str
    # The C++ function that does the work of the whole family.
    routine: str

    def head(self) -> str:
        return f"{self.result} {self.name}({self.parameters})"

    def definition(self) -> str:
        handle, *rest = (re.findall(r"\w+", part)[-1] for part in self.parameters.split(","))
        work = f"{self.routine}({', '.join(['call', *rest])})"
        return f"{self.head()} {{ return entry({handle}, [&](Call &call) {{ {work}; }}); }}\n"


def expanded(text: str) -> str:
    lines = ([f"{it.head()};" for it in _members(line)] or [line] for line in _lines(text))
    return "".join(f"{line}\n" for group in lines for line in group)


def definitions(text: str) -> str:
    return "".join(member.definition() for line in _lines(text) for member in _members(line))


def _lines(text: str) -> Iterator[str]:
    for line in text.splitlines():
        if not (braces := BRACES.search(line)):
            yield line
            continue
        first, last, listed = braces.groups()
        words = listed.split(",") if listed else map(str, range(int(first), int(last) + 1))
        for word in words:
            yield from _lines(line[: braces.start()] + word + line[braces.end() :])


def _members(line: str) -> Iterator[Member]:
    if not (family := FAMILY.fullmatch(line)):
        return
    result, prefix, letters, stem, parameters = family.groups()
    widths = {"": "int", "_64": "int64_t"} if re.search(r"\bI\b", parameters) else {"": "int"}
    for letter, (element, real) in zip(letters.split(","), TYPES, strict=False):
        for suffix, integer in widths.items() if letter or not letters else ():
            typed = parameters
            for placeholder, actual in (("T", element), ("R", real), ("I", integer)):
                typed = re.sub(rf"\b{placeholder}\b", actual, typed)
            yield Member(result, prefix + letter + stem + suffix, typed, stem.removesuffix("_v2"))
