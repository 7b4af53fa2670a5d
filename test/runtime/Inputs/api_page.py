"""Prints docs/reference/api.md for the given tree, if its headers and libraries agree."""

import itertools
import re
import subprocess
import sys
from pathlib import Path

INTRODUCTION = """\
# The host API

These are all the host functions that the headers declare and the libraries export. \
Any other is absent, so a call to it does not compile. [The runtime](../internals/runtime.md) \
gives their limits.

This page is generated from the code: \
`scripts/env sh -c 'python3 test/runtime/Inputs/api_page.py "$HIP_PATH"' > docs/reference/api.md`.\
"""
SECTIONS = {
    "HIP and CUDA, with `cuda` for `hip`": ["hip/detail/common/functions.h"],
    "HIP": ["hip/hip_runtime_api.h", "hip/hiprtc.h"],
    "CUDA's runtime API": ["cuda_runtime_api.h", "nvrtc.h"],
    "CUDA's driver API": ["cuda.h"],
}
DECLARATION = re.compile(r"^\w[\w ]*[ *]((?:hip|cu|nvrtc)\w+)\([^;{]*\);", re.MULTILINE)
# What Clang's code, our libraries and NVTX call, and the names that headers substitute.
HIDDEN = re.compile(r"(__hip|hipspv|InitializeInjection)\w+|\w+_(spt|ptsz)|cu[A-Z]\w+_v\d")


def listed(names):
    return ", ".join(f"`{name}`" for name in names)


def groups(header):
    """The functions under each of the header's headings."""
    text = header.read_text()
    first, *sections = text[text.index('extern "C" {') :].split("\n\n/* ")
    if "rtc" in header.name:
        return [(f"In `{header.name}`", DECLARATION.findall(text))]
    assert not DECLARATION.search(first)
    found = [(re.match(r"[\w ,]*\w", it)[0], DECLARATION.findall(it)) for it in sections]
    return [group for group in found if group[1]]


def main(tree):
    include = tree / "include"
    sections = {
        title: [group for name in headers for group in groups(include / name)]
        for title, headers in SECTIONS.items()
    }
    every = [*groups(include / "hip/detail/cuda/functions.h"), *itertools.chain(*sections.values())]
    declared = {name for _, names in every for name in names}
    libraries = [tree / f"lib/{name}" for name in ("libcudart.so", "libcuda.so.1")]
    symbols = subprocess.check_output(["llvm-nm", "-D", "--defined-only", *libraries], text=True)
    exported = set(re.findall(r"^\w+ \w (\w+)", symbols, re.MULTILINE))
    undeclared = {name for name in exported - declared if not HIDDEN.fullmatch(name)}
    if undeclared or declared - exported:
        sys.exit(f"only declared: {declared - exported}\nonly exported: {undeclared}")

    print(INTRODUCTION)
    for title, rows in sections.items():
        print(f"\n## {title}\n\n| Group | Functions |\n|---|---|")
        for group, names in rows:
            print(f"| {group} | {listed(names)} |")
    properties = (include / "hip/detail/device_properties.h").read_text()
    print("\n## Device attributes\n\n`hipDeviceGetAttribute` takes `hipDeviceAttribute` with:\n")
    print(listed(re.findall(r"hipDeviceAttribute(\w+) =", properties)))


main(Path(sys.argv[1]))
