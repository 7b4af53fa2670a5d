"""The linters and test runners behind scripts/test, and their tally."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from . import toolchain, tree
from .environment import tool_environment
from .process import ROOT, Argument, progress
from .python import python_tools
from .toolchain import Llvm

# These build against LLVM but do not link it, so only lit can test them.
PLUGIN_PACKAGES = ("hipspv", "hipspv-passes", "hipspv-llvm")
OTHER_PACKAGES = ("--workspace", *(f"--exclude={package}" for package in PLUGIN_PACKAGES))
# The search is for freed and out-of-bounds memory; the rest would only take time.
VALGRIND_OPTIONS = "--quiet --undef-value-errors=no --read-inline-info=no --vgdb=no"


@dataclass
class Results:
    passed: int = 0
    failed: list[str] = field(default_factory=list)

    def record(self, name: str, *, passed: bool) -> None:
        if passed:
            self.passed += 1
        else:
            self.failed.append(name)

    def check(self, name: str, llvm: Llvm, *command: Argument) -> None:
        progress(name)
        status = subprocess.call(command, cwd=ROOT, env=tree.build_environment(llvm))
        self.record(name, passed=status == 0)


def run_linters(results: Results, llvm: Llvm) -> None:
    tools = python_tools()
    commands = _scripts_run_by(rb"python3")
    results.check("rustfmt", llvm, "cargo", "fmt", "--all", "--check")
    results.check(
        "clippy", llvm, "cargo", "clippy", *OTHER_PACKAGES, "--all-targets", "--", "-Dwarnings"
    )
    results.check("ruff check", llvm, tools / "ruff", "check", ".", *commands)
    results.check("ruff format", llvm, tools / "ruff", "format", "--check", ".", *commands)
    results.check("mypy", llvm, tools / "mypy", "scripts/tooling", *commands)
    results.check("shellcheck", llvm, tools / "shellcheck", *_scripts_run_by(rb"(ba)?sh"))


def lint_plugin(results: Results, llvm: Llvm) -> None:
    results.check(
        f"clippy on the plugin, LLVM {llvm.version}",
        llvm,
        *("cargo", "clippy", "--package=hipspv", "--target-dir", tree.work_folder(llvm) / "cargo"),
        *("--", "-Dwarnings"),
    )


def run_cargo_tests(results: Results, llvm: Llvm) -> None:
    progress("cargo test")
    env = tool_environment(llvm)
    env |= toolchain.driver_variables(toolchain.chosen_driver())
    command = ["cargo", "test", "--release", "--no-fail-fast", *OTHER_PACKAGES]
    run = subprocess.run(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True, check=False)
    print(run.stdout, end="", flush=True)
    outcomes = re.findall(r"^test (.+) \.\.\. (ok|FAILED|ignored)", run.stdout, re.MULTILINE)
    for name, outcome in outcomes:
        results.record(f"cargo test {name}", passed=outcome == "ok")
    if run.returncode != 0 and all(outcome == "ok" for _, outcome in outcomes):
        results.failed.append("cargo test")


def run_lit(
    results: Results, llvm: Llvm, paths: list[Path], *, full: bool, valgrind: bool = False
) -> None:
    progress(f"lit, LLVM {llvm.version}")
    env = tool_environment(llvm) | {"HIPSPV_LLVM": llvm.version}
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        flags = ["--succinct", "--verbose", *(["--param=full=1"] if full else [])]
        if valgrind:
            # Reports go to files, since many tests expect opt to fail and read what it prints.
            flags.append("--param=valgrind=1")
            env["VALGRIND_OPTS"] = f"{VALGRIND_OPTIONS} --log-file={folder}/%p.log"
        status = subprocess.call(["lit", *flags, "--output", report, *paths], env=env)
        tests = json.loads(report.read_text())["tests"] if report.exists() else []
        logs = [log.read_text(errors="replace") for log in sorted(Path(folder).glob("*.log"))]
    if valgrind:
        print(end="".join(logs))
        results.record(f"Valgrind on {len(logs)} runs of opt", passed=bool(logs) and not any(logs))
    failed_before = len(results.failed)
    for test in tests:
        # A test for another LLVM version is counted in that version's run.
        if test["code"] not in ("UNSUPPORTED", "EXCLUDED"):
            results.record(test["name"], passed=test["code"] == "PASS")
    if status != 0 and len(results.failed) == failed_before:
        results.failed.append(f"lit, LLVM {llvm.version}")


def _scripts_run_by(interpreter: bytes) -> list[Path]:
    """The project's files whose #! line names `interpreter`."""
    listing = subprocess.check_output(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT, text=True
    )
    files = (ROOT / name for name in listing.split("\0"))
    first_line = re.compile(rb"#!.*\b" + interpreter + rb"\b")
    return [file for file in files if file.is_file() and first_line.match(file.read_bytes())]
