"""Gathers the ratios that have a target from saved reports, prints them, and draws their chart."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from . import summary
from .report import RATIO_HEADING, print_table


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("--chart", metavar="SVG", type=Path, help="where to write the chart")


def add_arguments(parser: ArgumentParser) -> None:
    meaning = "what a benchmark printed, or docs/performance.md; later rows replace earlier ones"
    parser.add_argument("reports", metavar="REPORT", type=Path, nargs="+", help=meaning)
    add_output(parser)


def run(options: Namespace) -> int:
    reports = [path.read_text(encoding="utf-8-sig", errors="replace") for path in options.reports]
    summarize(reports, options.chart)
    return 0


def summarize(reports: Iterable[str], chart: Path | None) -> None:
    rows = summary.rows_with_targets(reports)
    drawing = summary.chart(rows)
    print_table(RATIO_HEADING, rows)
    if chart:
        chart.write_text(drawing, encoding="utf-8")
