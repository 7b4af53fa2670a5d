"""Time, memory and SPIR-V size of lowering a folder of linked device modules."""

import re
import subprocess
import tempfile
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean

from .. import toolchain
from ..environment import chosen_tools
from ..process import Argument, Failure, progress
from .arguments import add_peer, add_rounds
from .measure import interleaved
from .report import RATIO_HEADING, print_table, ratio_row

FLOOR, OURS, PEER = "floor", "hipspv", "peer"
GENERIC_ACCESS = re.compile(r"(?:= load|^ +store) [^\n]*, ptr addrspace\(4\) [^,\n]", re.MULTILINE)


@dataclass
class Contender:
    """One way to run opt, and its figures by module."""

    flags: list[str]
    milliseconds: dict[str, float] = field(default_factory=dict)
    mebibytes: dict[str, float] = field(default_factory=dict)
    spirv_bytes: dict[str, float] = field(default_factory=dict)
    has_generic_access: dict[str, bool] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="holds .bc or .ll files")
    add_peer(parser)
    add_rounds(parser, 9)


def run(options: Namespace) -> int:
    modules = sorted(path for path in options.folder.iterdir() if path.suffix in (".bc", ".ll"))
    if not modules:
        raise Failure(f"{options.folder} holds no .bc or .ll file")
    peer = {PEER: Contender(lowering_flags(options.peer))} if options.peer else {}
    env = chosen_tools()
    ours = Contender(lowering_flags(Path(env["HIP_PATH"])))
    contenders = {FLOOR: Contender(["-passes=verify"]), OURS: ours, **peer}

    for number, module in enumerate(modules, 1):
        progress(f"{number}/{len(modules)} {module.name}")
        _measure_module(module, contenders, env, options.rounds)
    print(f"Modules: {len(modules)}. LLVM {toolchain.chosen_llvm()}. Rounds: {options.rounds}.\n")
    _report(contenders, len(modules))
    return 1 if ours.problems else 0


def lowering_flags(installation: Path, options: str = "") -> list[str]:
    """For opt to run the pipeline of that installation's plugin."""
    # The two places where Clang looks.
    for folder in ("lib", "lib/llvm"):
        plugin = installation.absolute() / folder / "libLLVMHipSpvPasses.so"
        if plugin.exists():
            return [f"-load-pass-plugin={plugin}", f"-passes=hip-post-link-passes{options}"]
    raise Failure(f"{installation} has no libLLVMHipSpvPasses.so in lib or lib/llvm")


def _measure_module(
    module: Path, contenders: dict[str, Contender], env: dict[str, str], rounds: int
) -> None:
    def succeeds(contender: Contender, command: list[Argument]) -> bool:
        result = subprocess.run(command, env=env, capture_output=True, text=True, errors="replace")
        if result.returncode != 0:
            lines = [line for line in result.stderr.splitlines() if "WARNING" not in line]
            reason = lines[0] if lines else f"status {result.returncode}"
            contender.problems[module.name] = f"{Path(command[0]).name} failed: {reason}"
        return result.returncode == 0

    producer = Path(env["HIP_PATH"], "libexec/hipspv/llvm-spirv")
    with tempfile.TemporaryDirectory() as folder:
        lowered, spirv = Path(folder, "lowered.bc"), Path(folder, "lowered.spv")
        commands = {}
        # This untimed run also warms the file cache.
        for name, contender in contenders.items():
            command: list[Argument] = ["opt", *contender.flags, module.absolute(), "-o", lowered]
            if not succeeds(contender, command):
                continue
            commands[name] = command
            if name != FLOOR and succeeds(contender, [producer, lowered, "-o", spirv]):
                contender.spirv_bytes[module.name] = spirv.stat().st_size
                succeeds(contender, ["spirv-val", spirv])
                text = subprocess.check_output(["llvm-dis", lowered, "-o", "-"], env=env)
                found = GENERIC_ACCESS.search(text.decode(errors="replace"))
                contender.has_generic_access[module.name] = found is not None
        for name, cost in (interleaved(commands, env, rounds) if commands else {}).items():
            contenders[name].milliseconds[module.name] = cost.cpu_seconds * 1000
            contenders[name].mebibytes[module.name] = cost.peak_bytes / 2**20


def _report(contenders: dict[str, Contender], count: int) -> None:
    def mean(values: dict[str, float]) -> str:
        return f"{geometric_mean(values.values()):.1f}" if values else ""

    print_table(
        ("Geometric mean", "opt time, ms", "Peak memory, MiB", "SPIR-V, bytes", "Valid"),
        [
            (
                *(name, mean(each.milliseconds), mean(each.mebibytes), mean(each.spirv_bytes)),
                "" if name == FLOOR else f"{count - len(each.problems)} of {count}",
            )
            for name, each in contenders.items()
        ],
    )
    rows = []
    for name, reference in ((OURS, FLOOR), (PEER, FLOOR), (OURS, PEER)):
        if name in contenders and reference in contenders:
            left, right = contenders[name], contenders[reference]
            title = f"{name} / {reference}"
            target = 1.1 if (name, reference) == (OURS, FLOOR) else None
            rows.append(
                ratio_row(f"opt time, {title}", left.milliseconds, right.milliseconds, target)
            )
            rows.append(ratio_row(f"Peak memory, {title}", left.mebibytes, right.mebibytes, target))
            if reference != FLOOR:
                rows.append(
                    ratio_row(f"SPIR-V size, {title}", left.spirv_bytes, right.spirv_bytes, 0.85)
                )
    for name, contender in contenders.items():
        if contender.has_generic_access:
            rows.append(_generic_row(name, contender.has_generic_access))
    print_table(RATIO_HEADING, rows)
    for name, contender in contenders.items():
        for module, problem in contender.problems.items():
            print(f"- {name}, {module}: {problem}")


def _generic_row(name: str, has_one: dict[str, bool]) -> list[str]:
    left = [module for module, found in has_one.items() if found]
    title = f"Share of modules with generic accesses left, {name}"
    share, target = f"{len(left) / len(has_one):.3f}", "0.05" if name == OURS else ""
    return [title, share, "", left[0] if left else "", str(len(has_one)), target]
