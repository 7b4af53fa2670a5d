#!/usr/bin/env python3
"""Checks random CUDA kernels against an emulation on the host. Each seed gives one kernel."""

import argparse
import shlex
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from kernels.kernel import Kernel, program
from kernels.kinds import KINDS
from kernels.running import HEADERS, RIGHT, Configuration, Runner, Verdicts, forbid_core_dumps
from kernels.shrinking import shrink


def parse_arguments() -> argparse.Namespace:
    kinds = "".join(f"\n  {name:20}{summary}" for name, summary in KINDS.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"kinds:{kinds}", formatter_class=argparse.RawTextHelpFormatter
    )

    def words(text: str) -> list[str]:
        return text.split(",")

    add = parser.add_argument
    add("count", type=int, help="the number of kernels")
    add("--first", type=int, default=0, help="the seed of the first")
    add("--levels", type=words, default="O2,G", help="default: O2,G")
    add("--drivers", type=words, help="pocl, intel or both; default: what the environment selects")
    add("--without", type=words, default=[], help="kinds to leave out; a prefix names several")
    add("--compiler", type=shlex.split, default="cucc", help="such as 'nvcc -arch=native'")
    add("--batch", type=int, default=10, help="kernels in a program; default: 10")
    add("--jobs", type=int, default=1, help="programs to build and run at a time")
    add("--seconds", type=int, default=120, help="a kernel's time, with the driver's build of it")
    add("--keep", type=Path, default=Path("target/random"), help="the folder for failing programs")
    add("--shrink", action="store_true", help="make each failing kernel smaller")
    add("--print", action="store_true", help="only print the program")
    options = parser.parse_args()
    for prefix in options.without:
        if not any(kind.startswith(prefix) for kind in KINDS):
            parser.error(f"no kind starts with '{prefix}'")
    return options


def driver_variables(names: list[str] | None) -> dict[str, dict[str, str]]:
    if not names:
        return {"default": {}}
    # Only this needs the rest of the checkout.
    sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))
    from tooling import toolchain

    return {name: toolchain.driver_variables(name) for name in names}


def whole(kernels: list[Kernel]) -> str:
    return program({kernel.name: (kernel, set()) for kernel in kernels})


@dataclass
class Campaign:
    runner: Runner
    configurations: list[Configuration]
    folder: Path
    shrinks: bool

    def check(self, kernels: list[Kernel]) -> Verdicts:
        """Runs the kernels as one program, and then each that failed as a program of its own."""
        names = [kernel.name for kernel in kernels]
        together = self.runner.verdicts(whole(kernels), names, self.configurations)
        alone: Verdicts = {it: dict.fromkeys(names, RIGHT) for it in self.configurations}
        for kernel in kernels:
            failed = [it for it in self.configurations if together[it][kernel.name] != RIGHT]
            if failed:
                for it, found in self.check_alone(kernel, failed).items():
                    alone[it] |= found
        # One kernel can fail a whole program. If none did, the fault needs their company.
        for it in self.configurations:
            if set(alone[it].values()) == {RIGHT} != set(together[it].values()):
                alone[it] = together[it]
                path = self.keep(f"{names[0]}-{names[-1]}", whole(kernels))
                failures = {name: found for name, found in together[it].items() if found != RIGHT}
                print(f"{path}: {it}: only together: {failures}", flush=True)
        return alone

    def check_alone(self, kernel: Kernel, configurations: list[Configuration]) -> Verdicts:
        verdicts = self.runner.verdicts(whole([kernel]), [kernel.name], configurations)
        failures = [(it, found[kernel.name]) for it, found in verdicts.items()]
        failures = [failure for failure in failures if failure[1] != RIGHT]
        for configuration, verdict in failures:
            path = self.keep(kernel.name, whole([kernel]))
            print(f"{path}: {configuration}: {verdict}", flush=True)
        if failures and self.shrinks:
            self.keep(f"{kernel.name}-shrunk", shrink(kernel, self.runner, *failures[0]))
        return verdicts

    def keep(self, name: str, source: str) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        for header in HEADERS.glob("*.h"):
            shutil.copy(header, self.folder)
        path = self.folder / f"{name}.cu"
        path.write_text(source)
        return path


def main() -> int:
    options = parse_arguments()
    without = {kind for kind in KINDS if kind.startswith(tuple(options.without))}
    seeds = range(options.first, options.first + options.count)
    if options.print:
        print(end=whole([Kernel(seed, without) for seed in seeds]))
        return 0

    forbid_core_dumps()
    runner = Runner(options.compiler, driver_variables(options.drivers), options.seconds)
    configurations = [Configuration(f"-{a}", b) for a in options.levels for b in runner.drivers]
    campaign = Campaign(runner, configurations, options.keep, options.shrink)

    def check_batch(start: int) -> Verdicts:
        return campaign.check([Kernel(seed, without) for seed in seeds[start:][: options.batch]])

    counts = {it: Counter({RIGHT: 0}) for it in configurations}
    with ThreadPoolExecutor(options.jobs) as pool:
        for verdicts in pool.map(check_batch, range(0, len(seeds), options.batch)):
            for it, found in verdicts.items():
                counts[it].update(verdict.split(",")[0] for verdict in found.values())
    for it, count in counts.items():
        print(f"{it}: {len(seeds)} kernels, {', '.join(f'{count[w]} {w}' for w in count)}")
    return any(count[RIGHT] != len(seeds) for count in counts.values())


sys.exit(main())
