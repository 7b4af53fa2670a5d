"""Runs each benchmark that has a target and that the inputs allow, and sums them up."""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..process import ROOT, Argument, progress
from . import chart
from .arguments import add_peer


def add_arguments(parser: ArgumentParser) -> None:
    add_peer(parser)
    parser.add_argument("--modules", metavar="FOLDER", type=Path, help="linked device modules")
    meaning = "programs' folders, for the compile benchmark"
    parser.add_argument("--programs", metavar="PROGRAM", nargs="+", default=[], help=meaning)
    chart.add_output(parser)


def run(options: Namespace) -> int:
    reports, failed = [], []
    for name, arguments in _plan(options).items():
        command: list[Argument] = [sys.executable, ROOT / "scripts/bench", name, *arguments]
        result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        print(f"## {name}\n\n{result.stdout}", flush=True)
        reports.append(result.stdout)
        if result.returncode != 0:
            failed.append(name)
    print("## Summary\n")
    chart.summarize(reports, options.chart)
    if failed:
        progress(f"error: these benchmarks failed: {', '.join(failed)}")
    return 1 if failed else 0


def _plan(options: Namespace) -> dict[str, list[Argument]]:
    peer: list[Argument] = ["--peer", options.peer] if options.peer else []
    plan = {"cpu": [], "kernels": peer, "libraries": [], "start": [], "calls": []}
    plan["compile"] = [*options.programs, *peer]
    if options.modules:
        plan["modules"] = [options.modules, *peer]
    return plan | {"scaling": peer}
