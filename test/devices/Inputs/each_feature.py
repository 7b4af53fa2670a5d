"""usage: each_feature.py RECORDS.json MODULE.bc STEM. Switches each feature off in turn."""

import json
import struct
import sys
from pathlib import Path

from device_program import Program, lower

# The feature that the error names. Without any other, the program must still run.
REFUSED = {name: name for name in ["int8", "int16", "fp64", "atomic-int64", "images"]}
REFUSED |= {f"sub-group-{size}": f"sub-group-{size}" for size in (4, 8, 16, 32, 64)}
REFUSED |= {"int64": "atomic-int64", "spirv1.1": "sub-group", "sub-groups": "sub-group"}
# What it takes for a feature to matter on Intel's CPU driver.
BASELINES = {f"sub-group-{size}": f"warp-size={size}" for size in (4, 8, 16, 64)}
BASELINES["no-integer-wrap"] = "features=-spirv1.4,+no-integer-wrap"
BASELINES["images"] = BASELINES["program-scope-variables"] = "contract=chipstar"
BASELINES["sub-groups-diverge"] = "features=+sub-groups-diverge"
BASELINES["sub-groups-span-rows"] = "features=+sub-groups-span-rows"
BASELINES["direct-forms"] = "features=+direct-forms,-rows-are-read"
BASELINES["parameters-4096"] = "features=+parameters-4096"

LANES = range(32)
SQUARES = sum(lane * lane for lane in LANES)
REVERSED = sum(int(f"{lane:05b}"[::-1], 2) * lane for lane in LANES)
SHUFFLED = sum(5 + (31 - lane) * lane for lane in LANES)
TOTALS = struct.pack("qqddff", 496 + (32 << 32), 31 << 32, 16, 15.5, 64, 62) + struct.pack(
    "8i", SQUARES, 7 * 32, SQUARES, REVERSED, SHUFFLED, 0x22222222, 496 + 300 * 32, 96
)

records, module, stem = json.loads(Path(sys.argv[1]).read_text()), *sys.argv[2:]
module, baselines = Path(module).read_bytes(), {}
# test/quirks and test/gpus switch those off.
others = records["!instanceof"]["Quirk"] + records["!instanceof"]["Ability"]
for record in (it for it in records["!instanceof"]["SubtargetFeature"] if it not in others):
    name = records[record]["Name"]
    print(name, flush=True)
    # Without that feature, warp functions would not use the driver's sub-groups.
    options = "device=intel-cpu;features=+rows-are-read;" + BASELINES.get(name, "")
    if options not in baselines:
        assert lower(module, options, stem).returncode == 0
        baselines[options] = Path(f"{stem}.spv").read_bytes()
    result = lower(module, f"{options};features=-{name}", stem)
    if name in REFUSED:
        assert f"lacks feature '{REFUSED[name]}".encode() in result.stderr, result.stderr
        assert b"everything.hip:" in result.stderr, result.stderr
        continue
    assert result.returncode == 0, result.stderr
    assert Path(f"{stem}.spv").read_bytes() != baselines[options], "the output is the same"
    program = Program(f"{stem}.spv")
    assert program.run("totals", 1, 32, bytes(len(TOTALS))) == TOTALS
    if name.startswith("sub-groups-"):
        products = sum((lane ^ 2) * lane for lane in LANES[1::2])
        assert program.run("diverges", 1, 32, bytes(4)) == struct.pack("i", products)
        assert program.run("rows", 1, 8, bytes(4), rows=4) == struct.pack("i", 3 * 32)
    for size in (1000, 2000, 3800, 4000) * name.startswith("parameters"):
        assert program.run(f"takes{size}", 1, 1, bytes(4), bytes(size - 1) + b"*") == b"*\0\0\0"
