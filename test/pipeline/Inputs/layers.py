"""usage: layers.py FOLDER. Checks which parts of the passes' source use which."""

import re
import sys
from pathlib import Path

# Each part may use those of earlier rows. So one target's passes never use another's.
LAYERS = [
    {"analysis", "contract"},
    {"diagnostic", "options"},
    {"lowering"},
    {"rewrite"},
    {"front"},
    {"amdgpu", "chipstar", "spirv"},
    {"table"},
    {"pipeline"},
    {"lib"},
]
LEVELS = {part: level for level, parts in enumerate(LAYERS) for part in parts}


def forbidden_uses(root):
    for file in sorted(root.rglob("*.rs")):
        path = file.relative_to(root)
        module = [part for part in path.with_suffix("").parts if part != "mod"]
        to_root = rf"(?:crate::|(?:super::){{{len(module)}}})"
        for names in re.findall(rf"\b{to_root}(\w+|\{{[^;]*)", file.read_text()):
            for used in sorted(set(re.findall(r"\w+", names)) & LEVELS.keys() - {module[0]}):
                if LEVELS[used] >= LEVELS[module[0]]:
                    yield f"{path} may not use {used}"


def misnamed_passes(root):
    files = {it.stem for it in root.glob("*/**/*")}
    rows = re.findall(r'row\("hip-([a-z-]+)", \w+, (\w+)::run', (root / "table.rs").read_text())
    assert rows
    for name, module in rows:
        if module != name.replace("-", "_") or module not in files:
            yield f"hip-{name} has no file of its name"


root = Path(sys.argv[1])
sys.exit("\n".join([*forbidden_uses(root), *misnamed_passes(root)]) or None)
