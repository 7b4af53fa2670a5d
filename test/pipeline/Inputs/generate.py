"""Writes the benchmark's large modules as SHAPE.ll: generate.py SIZE [SHAPE...]"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "scripts"))

from tooling.benchmarks import large_modules

for shape in sys.argv[2:] or large_modules.SHAPES:
    Path(f"{shape}.ll").write_text(large_modules.module(shape, int(sys.argv[1])))
