"""usage: load_kernels.py PROGRAM. Has the driver build every kernel, and prints how many."""

import ctypes
import os
import re
import subprocess
import sys
from pathlib import Path

from offload_bundle import spirv_modules

hip = ctypes.CDLL(f"{os.environ['HIP_PATH']}/lib/libhipspv_runtime.so")
count = 0
for spirv in spirv_modules(Path(sys.argv[1]).read_bytes()):
    module, function = ctypes.c_void_p(), ctypes.c_void_p()
    assert not hip.hipModuleLoadData(ctypes.byref(module), spirv)
    text = subprocess.check_output(["spirv-dis", "--raw-id"], input=spirv)
    for name in re.findall(rb'OpEntryPoint Kernel %\d+ "(?!__hipspv_)(.*?)"', text):
        assert not hip.hipModuleGetFunction(ctypes.byref(function), module, name), name
        count += 1
print(count)
