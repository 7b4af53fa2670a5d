"""usage: layers.py CHECKOUT. Checks which parts of the source use which, and which know OpenCL."""

import re
import sys
from pathlib import Path

# Each part may use those of earlier rows. So no target or back end uses another.
PASSES = [
    {"markers", "vocabulary"},
    {"analysis"},
    {"diagnostic", "options"},
    {"lowering"},
    {"rewrite"},
    {"front"},
    {"amdgpu", "cpu", "spirv"},
    {"chipstar", "own_contract"},
    {"table"},
    {"pipeline"},
    {"lib"},
]
RUNTIME = [
    {"debugger", "error", "names", "sync", "tree"},
    {"binary", "check"},
    {"backend::interface"},
    {"backend::spirv"},
    {"backend::cpu", "backend::level_zero", "backend::opencl"},
    {"backend"},
    {"core"},
    {"api"},
    {"lib"},
]

OPENCL_NAME = re.compile(
    r"\b(opencl_sys|cl_[a-z]+\w*|CL_[A-Z]\w+|cl[A-Z][a-z]\w+|__spirv_\w*|_Z\d+[a-z_]\w+"
    r"|get_(local|global|group|num|sub_group)_\w+|(sub|work)_group_(barrier|shuffle|ballot)\w*)"
)
NEUTRAL = ["passes/src", "shims/hip/include", "shims/hip/lib", "shims/runtime/src"]
# The table lists the passes of the SPIR-V tail.
KNOW_OPENCL = re.compile(r"passes/src/(spirv|chipstar|vocabulary/opencl|table)|src/backend/opencl")


def part_of(path, levels):
    prefixes = ("::".join(path[:length]) for length in (2, 1))
    return next((prefix for prefix in prefixes if prefix in levels), None)


def used_paths(text, module):
    """The start of each path that `text` takes from its own crate."""
    for start, rest in re.findall(r"\b(crate::|(?:super::)+)([\w:]*(?:\{[^;]*)?)", text):
        base = [] if start == "crate::" else module[: -start.count("super")]
        head, _, members = rest.partition("{")
        for member in re.findall(r"\w+", members) or [""]:
            yield [*base, *(head + member).split("::")]


def forbidden_uses(root, layers):
    levels = {part: level for level, parts in enumerate(layers) for part in parts}
    for file in sorted(root.rglob("*.rs")):
        path = file.relative_to(root)
        module = [part for part in path.with_suffix("").parts if part != "mod"]
        own = part_of(module, levels)
        if not own:
            yield f"{path} is in no layer"
            continue
        text = file.read_text().partition("#[cfg(test)]\nmod tests {")[0]
        used = {part_of(it, levels) for it in used_paths(text, module)} - {own, None}
        yield from (f"{path} may not use {it}" for it in sorted(used) if levels[it] >= levels[own])


def misnamed_passes(root):
    files = {it.stem for it in root.glob("*/**/*")}
    rows = re.findall(r'row\("hip-([a-z-]+)", \w+, (\w+)::run', (root / "table.rs").read_text())
    assert rows
    for name, module in rows:
        if module != name.replace("-", "_") or module not in files:
            yield f"hip-{name} has no file of its name"


def opencl_names(checkout):
    for file in sorted(it for folder in NEUTRAL for it in (checkout / folder).rglob("*.*")):
        if not KNOW_OPENCL.search(file.as_posix()):
            # The device library is written in OpenCL C, whose pragmas name extensions.
            text = re.sub(r"#pragma OPENCL.*", "", file.read_text())
            for name in sorted({match[0] for match in OPENCL_NAME.finditer(text)}):
                yield f"{file.relative_to(checkout)} names {name}"


checkout = Path(sys.argv[1])
problems = [
    *forbidden_uses(checkout / "passes/src", PASSES),
    *forbidden_uses(checkout / "shims/runtime/src", RUNTIME),
    *misnamed_passes(checkout / "passes/src"),
    *opencl_names(checkout),
]
sys.exit("\n".join(problems) or None)
