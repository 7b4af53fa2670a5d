"""The environment in which hipspv's tools and programs run."""

import shutil

from . import conda, debian, toolchain, tree
from .python import python_tools
from .replace import link
from .toolchain import Llvm, prepend

MAKE = "usr/bin/make"


def tool_environment(llvm: Llvm) -> dict[str, str]:
    """Builds the tree, and gives the caller's environment with it and every tool on PATH."""
    hip_path = tree.build(llvm)
    # Links, because the tools' own folders hold much else that would hide the user's programs.
    links = tree.work_folder(llvm) / "tools"
    for name in ("cmake", "lit", "mypy", "ruff", "shellcheck"):
        link(links / name, python_tools() / name)
    for tool in conda.prefix("spirv-tools").glob("bin/spirv-*"):
        link(links / tool.name, tool)
    if not shutil.which("make"):
        link(links / "make", debian.provide("make", {"make": MAKE}) / MAKE)
    if llvm.translator:
        link(links / "llvm-spirv", llvm.translator)

    env = tree.build_environment(llvm)
    env["PATH"] = prepend([hip_path / "bin", links, llvm.prefix / "bin"], env.get("PATH"))
    env["HIP_PATH"] = str(hip_path)
    return env


def chosen_tools() -> dict[str, str]:
    """The tools that HIPSPV_LLVM chooses, with no driver selected."""
    return tool_environment(toolchain.llvm(toolchain.chosen_llvm()))


def chosen_environment() -> dict[str, str]:
    """The tools and the driver that HIPSPV_LLVM and HIPSPV_DRIVER choose."""
    driver = toolchain.chosen_driver()
    return chosen_tools() | toolchain.driver_variables(driver)
