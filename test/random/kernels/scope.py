"""What is certain at a point of a kernel. It decides which statements have one right answer."""

import itertools
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple

from .code import Code, Only

ALL_LANES = "0xffffffffu"


class Group(IntEnum):
    """Threads that agree on a value, or that reach a point together unless they have returned."""

    THREAD = 0
    MASK = 1
    WARP = 2
    BLOCK = 3


class Variable(NamedTuple):
    name: str
    type: str
    same_in: Group = Group.THREAD
    writable: bool = True


class Array(NamedTuple):
    """Elements of type u32 that no other thread touches."""

    name: str
    length: int
    takes_atomics: bool = False


class Helper(NamedTuple):
    name: str
    code: Code


@dataclass
class Plan:
    """What the whole of one kernel shares."""

    name: str
    rng: random.Random
    kinds: frozenset[str]
    threads: int
    knows_thread: bool
    """Whether `t` numbers the block's threads. If not, rows share it, and there is no `lane`."""
    statements_left: int
    helpers: list[Helper] = field(default_factory=list)
    """Callees come before their callers."""
    callable_by: dict[str, tuple[Group, bool]] = field(default_factory=dict)
    """For a helper that may be called again: who must call together, and if it needs full warps."""
    conditions: list[tuple[str, Group]] = field(default_factory=list)
    """Conditions that hold everywhere or nowhere in a thread, for the optimiser to find again."""
    numbers: Iterator[int] = field(default_factory=itertools.count)


@dataclass(frozen=True)
class Scope:
    plan: Plan
    variables: tuple[Variable, ...]
    arrays: tuple[Array, ...]
    jumps: Mapping[str, Group] = field(default_factory=dict)
    """The jumps that may be made here, each with the threads that must make it together."""
    together: Group = Group.BLOCK
    mask: str = ALL_LANES
    """The lanes that are here or have returned, unless `together` is THREAD."""
    some_returned: bool = False
    tile: Literal["none", "read", "write-own", "add"] = "none"
    """What threads may do to the block's `tile` until the next barrier that changes this."""
    lockstep_memories: tuple[str, ...] = ()
    """Those that no other arm of a branch uses, since the order of arms is not certain."""
    loop_counters: tuple[str, ...] = ()
    """The number and the counter of each loop around this point, the outermost first."""
    in_helper: bool = False
    depth: int = 0

    @property
    def rng(self) -> random.Random:
        return self.plan.rng

    def has(self, kind: str) -> bool:
        return kind in self.plan.kinds

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self.plan.numbers)}"

    @property
    def warps_are_full(self) -> bool:
        return self.plan.threads % 32 == 0 and not self.some_returned

    def under(self, same_in: Group) -> "Scope":
        """The scope of code that depends on a value on which these threads agree."""
        together = self.together if same_in >= Group.WARP else Group.THREAD
        jumps = {jump: group for jump, group in self.jumps.items() if group <= same_in}
        return replace(self, together=min(together, same_in), jumps=jumps, depth=self.depth + 1)

    def among(self, mask: str) -> "Scope":
        """The scope of code that just the lanes of `mask` run."""
        return replace(self.under(Group.THREAD), together=Group.MASK, mask=mask)

    def allowing(self, *jumps: str) -> "Scope":
        """Adds jumps to the end of this scope, which must not part the threads that are here."""
        group = Group.WARP if self.together == Group.MASK else self.together
        return replace(self, jumps={**self.jumps, **dict.fromkeys(jumps, group)})

    def rejoin(self) -> Only:
        """Has the emulation wait for the lanes that have yet to get this far."""
        return Only("host", f"rejoin({{{', '.join([*self.loop_counters, self.fresh('')])}}});")
