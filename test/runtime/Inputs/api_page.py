"""Prints docs/reference/api.md for the given tree, if its headers and library agree."""

import re
import subprocess
import sys
from pathlib import Path

INTRODUCTION = """\
# The host API

These are all the host functions that the headers declare and the library exports. \
Any other is absent, so a call to it does not compile. [The runtime](../internals/runtime.md) \
gives their limits.

This page is generated from the code: \
`scripts/env sh -c 'python3 test/runtime/Inputs/api_page.py "$HIP_PATH"' > docs/reference/api.md`.
"""
DECLARATION = re.compile(r"^\w[\w ]*[ *]((?:__)?hip\w+)\([^;{]*\);", re.MULTILINE)
# Clang declares these itself.
REGISTRATION = re.compile(r"__hip(Unr|R)egister\w+")


def listed(names):
    return ", ".join(f"`{name}`" for name in names)


def groups(include):
    """The functions under each of the header's headings."""
    text = (include / "hip_runtime_api.h").read_text()
    text = text[text.index('extern "C" {') : text.index('} /* extern "C" */')]
    for section in text.split("\n\n/* ")[1:]:
        yield re.match(r"[\w ]*\w", section)[0], DECLARATION.findall(section)
    yield "hipRTC, in `hip/hiprtc.h`", DECLARATION.findall((include / "hiprtc.h").read_text())


def main(tree):
    include = tree / "include/hip"
    functions = dict(groups(include))
    declared = {name for names in functions.values() for name in names}
    command = ["llvm-nm", "-D", "--defined-only", "-j", tree / "lib/libhipspv_runtime.so"]
    exported = subprocess.check_output(command, text=True).split()
    exported = {name for name in exported if not REGISTRATION.fullmatch(name)}
    if declared != exported:
        sys.exit(f"only declared: {declared - exported}\nonly exported: {exported - declared}")

    print(INTRODUCTION, "## Functions", "", "| Group | Functions |", "|---|---|", sep="\n")
    for title, names in functions.items():
        print(f"| {title} | {listed(name for name in names if not name.startswith('__'))} |")
    properties = (include / "detail/device_properties.h").read_text()
    print("\n## Device attributes\n\n`hipDeviceGetAttribute` takes `hipDeviceAttribute` with:\n")
    print(listed(re.findall(r"hipDeviceAttribute(\w+) =", properties)))


main(Path(sys.argv[1]))
