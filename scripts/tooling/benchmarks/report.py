"""Printing results as Markdown tables."""

from collections.abc import Mapping, Sequence
from statistics import geometric_mean

RATIO_HEADING = ("Ratio", "Geometric mean", "Worst", "Worst case", "Cases")


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    for row in (heading, ["-" * width for width in widths], *rows):
        print("|", " | ".join(map(str.ljust, row, widths)), "|")
    print()


def ratio_row(
    title: str, values: Mapping[str, float], references: Mapping[str, float]
) -> list[str]:
    """Compares the cases that both sides have. Lower is better."""
    ratios = {case: values[case] / references[case] for case in values if case in references}
    if not ratios:
        return [title, "", "", "", "0"]
    worst = max(ratios, key=ratios.__getitem__)
    mean = geometric_mean(ratios.values())
    return [title, f"{mean:.3f}", f"{ratios[worst]:.3f}", worst, str(len(ratios))]
