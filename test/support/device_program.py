"""Lowers a module, and runs its kernels through the runtime's module API."""

import ctypes
import os
import subprocess
from pathlib import Path

LIBRARIES = Path(os.environ["HIP_PATH"], "lib")


def lower(module, options, stem):
    """Gives the result of `opt`. If that succeeded, STEM.ll and a valid STEM.spv exist."""
    command = ["opt", f"-load-pass-plugin={LIBRARIES}/libhipspv.so", "-S", "-o", f"{stem}.ll"]
    command.append(f"-passes=hip-post-link-passes<{options}>")
    result = subprocess.run(command, input=module, capture_output=True)
    if result.returncode == 0:
        producer = Path(__file__).parent / "valid-spirv"
        subprocess.run([producer, f"{stem}.ll", "-o", f"{stem}.spv"], check=True)
    return result


class Program:
    def __init__(self, path):
        self.hip = ctypes.CDLL(LIBRARIES / "libhipspv_runtime.so")
        self.module = ctypes.c_void_p()
        assert not self.hip.hipModuleLoad(ctypes.byref(self.module), os.fsencode(path))

    def run(self, kernel, blocks, threads, memory, *values, rows=1):
        """Calls `kernel(pointer, values...)`, and gives the memory that it leaves."""
        hip, function, buffer = self.hip, ctypes.c_void_p(), ctypes.c_void_p()
        size, result = ctypes.c_size_t(len(memory)), ctypes.create_string_buffer(len(memory))
        held = [buffer, *map(ctypes.create_string_buffer, values)]
        arguments = (ctypes.c_void_p * len(held))(*map(ctypes.addressof, held))
        shape = (blocks, 1, 1, threads, rows, 1)
        assert not hip.hipModuleGetFunction(ctypes.byref(function), self.module, kernel.encode())
        assert not hip.hipMalloc(ctypes.byref(buffer), size)
        assert not hip.hipMemcpyHtoD(buffer, memory, size)
        assert not hip.hipModuleLaunchKernel(function, *shape, 0, None, arguments, None)
        assert not hip.hipMemcpyDtoH(result, buffer, size)
        return result.raw
