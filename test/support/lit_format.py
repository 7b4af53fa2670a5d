"""lit's test format: whole programs under test/programs, RUN lines everywhere else."""

import difflib
import itertools
import shlex
import subprocess
import sys
from pathlib import Path

import lit.formats
import lit.Test

from offload_bundle import native_code, spirv_modules
from program_matrix import COMPILED_FOR, all_cells, covering_cells, directive, is_left_to_full_run

COMMAND_SECONDS = 300
# What these folders test is mostly the same code for every LLVM version.
LEFT_TO_LLVM_19 = {"devices", "libraries", "ptx", "quirks", "runtime", "scripts"}
LOAD_KERNELS = Path(__file__).with_name("load_kernels.py")
# Level Zero's validation layer reports only at this level.
VALIDATION_LOG = {
    "ZEL_ENABLE_LOADER_LOGGING": "1",
    "ZEL_LOADER_LOG_CONSOLE": "1",
    "ZEL_LOADER_LOGGING_LEVEL": "trace",
}
CUCC = ["cucc", "-std=c++17", "--extended-lambda"]


class Mismatch(Exception):
    pass


class HipspvTest(lit.formats.ShTest):
    def __init__(self, drivers, full):
        super().__init__(execute_external=True)
        self.drivers = drivers
        self.full = full

    def getTestsInDirectory(self, suite, path_in_suite, lit_config, local_config):
        if path_in_suite[:1] == ("test",):
            yield from super().getTestsInDirectory(suite, path_in_suite, lit_config, local_config)

    def execute(self, test, lit_config):
        is_repeat = test.config.name == "llvm22" and test.path_in_suite[1] in LEFT_TO_LLVM_19
        if is_repeat and not self.full:
            return lit.Test.UNSUPPORTED, "LLVM 22 runs this folder only with --full"
        if test.path_in_suite[:2] != ("test", "programs"):
            return super().execute(test, lit_config)
        source = Path(test.getSourcePath())
        text = source.read_text()
        cells = all_cells(text, test.config.name)
        if not cells:
            return lit.Test.UNSUPPORTED, "EXCLUDE leaves nothing for this LLVM version"
        if not self.full:
            if is_left_to_full_run(text, source.stem, test.config.name):
                return lit.Test.UNSUPPORTED, "LLVM 22 runs this program only with --full"
            cells = covering_cells(cells, source.name, test.config.name)
        expected = source.with_suffix(".expected").read_bytes()
        folder = Path(test.getExecPath())
        folder.mkdir(parents=True, exist_ok=True)
        env = test.config.environment

        problems = []
        for (level, options), runs in itertools.groupby(cells, key=lambda cell: cell[:2]):
            program = folder / f"{source.stem}{level}-{options.replace('=', '-')}"
            variables = {} if options == "default" else {"HIPSPV_OPTIONS": options}
            flags = [*level_flags(source, level), *shlex.split(directive("FLAGS", text))]
            try:
                build(source, flags, program, env, variables)
            except Mismatch as mismatch:
                problems.append(f"== {level} {options}\n{mismatch}")
                continue
            for cell in runs:
                try:
                    if cell.driver in COMPILED_FOR:
                        run([sys.executable, LOAD_KERNELS, program], env, self.drivers[cell.driver])
                    else:
                        check_output(program, expected, env, self.drivers[cell.driver])
                except Mismatch as mismatch:
                    problems.append(f"== {' '.join(cell)}\n{mismatch}")
        return lit.Test.FAIL if problems else lit.Test.PASS, "\n".join(problems)


def level_flags(source, level):
    """cucc optimises device code at every level, unless it is told to debug it."""
    return ["-G"] if source.suffix == ".cu" and level == "-O0" else [level]


def run(command, env, variables):
    """Runs a command that must succeed. Gives its result, and a transcript for a report."""
    line = shlex.join([*map("=".join, variables.items()), *map(str, command)])
    try:
        result = subprocess.run(
            command,
            env=env | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=COMMAND_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Mismatch(f"$ {line}\nstill running after {COMMAND_SECONDS} s") from None
    transcript = f"$ {line}\n{(result.stdout + result.stderr).decode(errors='replace')}"
    if result.returncode != 0:
        raise Mismatch(f"{transcript}exit status {result.returncode}")
    return result, transcript


def build(source, flags, program, env, variables):
    compiler = CUCC if Path(source).suffix == ".cu" else ["hipcc"]
    result, transcript = run([*compiler, source, *flags, "-o", program], env, variables)
    if result.stdout or result.stderr:
        raise Mismatch(f"{transcript}the build was not silent")
    modules = list(spirv_modules(program.read_bytes()))
    if not modules and "__global__" in Path(source).read_text():
        raise Mismatch(f"{transcript}the program holds no SPIR-V module")
    has_native_code = variables.get("HIPSPV_OPTIONS") != "contract=chipstar"
    if has_native_code and len(list(native_code(program.read_bytes()))) != len(modules):
        raise Mismatch(f"{transcript}a module lacks native code")
    for index, module in enumerate(modules):
        path = Path(f"{program}.{index}.spv")
        path.write_bytes(module)
        run(["spirv-val", path], env, {})


def check_output(program, expected, env, variables):
    result, transcript = run([program], env | VALIDATION_LOG, variables)
    if b"(ZE_RESULT_ERROR_" in result.stderr:
        raise Mismatch(f"{transcript}Level Zero's validation layer saw an error")
    if result.stdout != expected:
        lines = (
            text.decode(errors="replace").splitlines(True) for text in (expected, result.stdout)
        )
        raise Mismatch(transcript + "".join(difflib.unified_diff(*lines, "expected", "printed")))
