"""The environment in which hipspv's tools and programs run."""

import shutil

from . import conda, toolchain, tree
from .python import python_tools
from .replace import link
from .toolchain import Llvm, prepend


def tool_environment(llvm: Llvm) -> dict[str, str]:
    """Builds the tree, and gives the caller's environment with it and every tool on PATH."""
    hip_path = tree.build(llvm)
    # Links, because the tools' own folders hold much else that would hide the user's programs.
    links = tree.work_folder(llvm) / "tools"
    for name in ("cmake", "lit", "mypy", "ruff", "shellcheck"):
        link(links / name, python_tools() / name)
    for tool in conda.prefix("spirv-tools").glob("bin/spirv-*"):
        link(links / tool.name, tool)
    if llvm.translator:
        link(links / "llvm-spirv", llvm.translator)

    folders = [hip_path / "bin", links, llvm.prefix / "bin"]
    if not shutil.which("make"):
        # Not a link: make cannot call itself from a checkout with a space in its path.
        folders.append(conda.prefix("make") / "bin")

    env = tree.build_environment(llvm)
    env["PATH"] = prepend(folders, env.get("PATH"))
    env["HIP_PATH"] = str(hip_path)
    return env


def chosen_tools() -> dict[str, str]:
    """The tools that HIPSPV_LLVM chooses, with no driver selected."""
    return tool_environment(toolchain.llvm(toolchain.chosen_llvm()))


def chosen_environment() -> dict[str, str]:
    """The tools and the driver that HIPSPV_LLVM and HIPSPV_DRIVER choose."""
    driver = toolchain.chosen_driver()
    return chosen_tools() | toolchain.driver_variables(driver)
