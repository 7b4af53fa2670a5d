"""The lit suite under test/. docs/internals/development.md describes its substitutions."""

import shlex
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SUPPORT = ROOT / "test/support"
sys.path[:0] = [str(ROOT / "scripts"), str(SUPPORT)]

from lit_format import HipspvTest
from program_matrix import COMPILED_FOR
from tooling import conda, level_zero, lit_folders, toolchain, tree
from tooling.environment import tool_environment


def command(*words):
    return shlex.join(map(str, words))


llvm = toolchain.llvm(toolchain.chosen_llvm())
env = tool_environment(llvm)
# The caller's settings must not change what a test means.
for name in [name for name in env if name.startswith(("HIPSPV_", "CHIP_"))]:
    del env[name]
env["HIPSPV_LLVM"] = llvm.version
env["HIPSPV_CACHE"] = str(tree.TARGET / "test-cache")
env["PYTHONPATH"] = str(SUPPORT)
drivers = {name: toolchain.driver_variables(name) for name in toolchain.DRIVERS}
for gpu in COMPILED_FOR:
    compiler = {"TEST_GPU": gpu, "TEST_GPU_OCLOC": str(level_zero.ocloc())}
    drivers[gpu] = drivers["level-zero"] | compiler
plugin = Path(env["HIP_PATH"], "lib/libhipspv.so")
if "valgrind" in lit_config.params:
    env["MEMCHECK_OPT"] = str(llvm.tool("opt"))
    env["PATH"] = toolchain.prepend([SUPPORT / "memcheck"], env["PATH"])
    # Silently puts that folder first among those in which Clang looks for opt.
    env["CCC_OVERRIDE_OPTIONS"] = f"#^-B{SUPPORT / 'memcheck'}"

lit_config.maxIndividualTestTime = 7200 if "valgrind" in lit_config.params else 900
config.name = f"llvm{llvm.version}"
config.test_source_root, config.test_exec_root = map(str, lit_folders.source_and_output(llvm))
config.suffixes = [".ll", ".test", ".hip", ".cu", ".cl"]
config.excludes = ["Inputs"]
config.test_format = HipspvTest(drivers, full="full" in lit_config.params)
config.environment = env | drivers[toolchain.chosen_driver()]
config.available_features = {f"llvm{llvm.version}"} | {"full"} & lit_config.params.keys()
config.substitutions = [
    ("%opt", command("opt", f"-load-pass-plugin={plugin}", "-verify-each")),
    ("%plugin", command(plugin)),
    ("%spirv", command(SUPPORT / "valid-spirv")),
    ("%lli", command(SUPPORT / "host-lli")),
    ("%python", command(sys.executable)),
    ("%scripts", command(ROOT / "scripts")),
    ("%gdb", command(shutil.which("gdb") or conda.prefix("gdb") / "bin/gdb", "-nx", "-batch")),
    ("%openmpi", command(conda.prefix("openmpi") / "bin")),
    *(
        (f"%{name}", command("env", *map("=".join, variables.items())))
        for name, variables in drivers.items()
    ),
]
