"""Generated code: a tree of statements, written out once for the device and once for the host."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Literal

Side = Literal["device", "host"]


@dataclass(frozen=True)
class Only:
    """A line for one side."""

    side: Side
    text: str


@dataclass(frozen=True, eq=False)
class Statement:
    """Code without which the kernel would still have one right answer."""

    parts: "Code"


Code = Sequence[str | Only | Statement]


def statements(code: Code) -> Iterator[Statement]:
    """Each comes before those that it holds."""
    for part in code:
        if isinstance(part, Statement):
            yield part
            yield from statements(part.parts)


def lines(code: Code, side: Side, dropped: Set[Statement]) -> Iterator[str]:
    for part in code:
        if isinstance(part, Statement):
            if part not in dropped:
                yield from lines(part.parts, side, dropped)
        elif isinstance(part, str):
            yield part if side == "device" else _for_host(part)
        elif part.side == side:
            yield part.text if side == "device" else _for_host(part.text)


def _for_host(line: str) -> str:
    """emulation.h has CUDA's functions under their names without the underscores."""
    line = re.sub(r"__(global|device)__ ", "", line).replace("__shared__", "static")
    return re.sub(r"\b__(?!attribute__)", "", line)


def indented(lines: Iterable[str]) -> str:
    text, depth = "", 0
    for line in lines:
        outdent = line.startswith(("}", "case ", "default:"))
        text += "  " * (depth - outdent) + line + "\n"
        depth += line.count("{") - line.count("}")
    return text
