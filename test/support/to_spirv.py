"""Turns a lowered module into SPIR-V with this LLVM's producer, and validates the result.

Unknown options go to the producer.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))

from tooling.spirv import producer_command


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("module", nargs="?", default="-")
    parser.add_argument("-o", dest="output")
    options, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        bitcode = Path(folder, "module.bc")
        output = Path(options.output or Path(folder, "module.spv"))
        is_bitcode = options.module.endswith(".bc")
        if not is_bitcode and subprocess.call(["opt", options.module, "-o", bitcode]):
            return 1
        source = Path(options.module) if is_bitcode else bitcode
        producer = [*producer_command(os.environ["HIPSPV_LLVM"], source, output), *flags]
        return 1 if subprocess.call(producer) or subprocess.call(["spirv-val", output]) else 0


if __name__ == "__main__":
    sys.exit(main())
