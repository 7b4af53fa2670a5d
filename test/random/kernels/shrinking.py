"""Removes statements from a kernel for as long as it fails in the same way."""

from collections.abc import Set

from .code import Statement, statements
from .kernel import Kernel, program
from .running import Configuration, Runner


def shrink(kernel: Kernel, runner: Runner, configuration: Configuration, verdict: str) -> str:
    """Gives the smaller program."""

    def source(dropped: Set[Statement]) -> str:
        return program({kernel.name: (kernel, dropped)})

    def still_fails(dropped: Set[Statement]) -> bool:
        found = runner.verdicts(source(dropped), [kernel.name], [configuration])
        return found[configuration][kernel.name].split(",")[0] == verdict.split(",")[0]

    dropped: set[Statement] = set()
    size = len(kernel.statements())
    while size > 1:
        size = (size + 2) // 3
        left = [it for it in kernel.statements() if it not in dropped]
        for start in range(0, len(left), size):
            chosen = statements(left[start : start + size])
            trial = dropped.union(chosen)
            if source(trial) == source(dropped) or still_fails(trial):
                dropped = trial
    return source(dropped)
