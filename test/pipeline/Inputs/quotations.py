"""usage: quotations.py PAGE FOLDER. Fails unless each Rust block of PAGE stands in FOLDER."""

import re
import sys
from pathlib import Path

page, folder = map(Path, sys.argv[1:])
sources = ["".join(file.read_text().split()) for file in folder.rglob("*.rs")]
blocks = re.findall(r"```rust\n(.*?)```", page.read_text(), re.DOTALL)
assert blocks
for block in blocks:
    assert any("".join(block.split()) in source for source in sources), block
