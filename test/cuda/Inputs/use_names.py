"""Writes C++ that compiles only if each `#define A B` in the given headers has a B."""

import re
import sys
from pathlib import Path

text = "".join(Path(name).read_text() for name in sys.argv[1:])
aliases = re.findall(r"^#define (\w+) (\w+)$", text, re.MULTILINE)
assert len(aliases) > 500
for alias, name in aliases:
    if not name.isdigit():
        print(f"#ifndef {name}\nnamespace check {{ using ::{alias}; }}\n#endif")
