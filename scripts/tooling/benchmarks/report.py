"""Printing results as Markdown tables."""

from collections.abc import Mapping, Sequence
from statistics import geometric_mean

RATIO_HEADING = ("Ratio", "Geometric mean", "Worst", "Worst case", "Cases", "Target")
FOR_EACH = " each"


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    for row in (heading, ["-" * width for width in widths], *rows):
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
    print()


def print_times(title: str, times: Mapping[str, Mapping[str, float]], scale: float) -> None:
    """A row for each case: every contender's time, then the first one's ratio to each other."""
    first, *others = times
    rows = [
        [
            case,
            *(f"{each[case] * scale:.3f}" if case in each else "fails" for each in times.values()),
            *(f"{ours / times[name][case]:.2f}" if case in times[name] else "" for name in others),
        ]
        for case, ours in times[first].items()
    ]
    print_table([title, *times, *(f"/ {name}" for name in others)], rows)


def ratio_row(
    title: str,
    values: Mapping[str, float],
    references: Mapping[str, float],
    target: float | None = None,
    *,
    for_each: bool = False,
) -> list[str]:
    """Compares the cases that both sides have. Lower is better.

    The target bounds the mean, or with `for_each` the worst case. `scripts/bench all` gathers the
    rows that have one, so their titles must make sense alone.
    """
    goal = "" if target is None else f"{target:g}{FOR_EACH if for_each else ''}"
    ratios = {case: values[case] / references[case] for case in values if case in references}
    if not ratios:
        return [title, "", "", "", "0", goal]
    worst = max(ratios, key=ratios.__getitem__)
    mean = geometric_mean(ratios.values())
    return [title, f"{mean:.3f}", f"{ratios[worst]:.3f}", worst, str(len(ratios)), goal]
