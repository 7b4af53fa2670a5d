"""Lowers a module, and runs its kernels through the runtime's module API."""

import ctypes
import os
import subprocess
from pathlib import Path

LIBRARIES = Path(os.environ["HIP_PATH"], "lib")
PLUGIN = LIBRARIES / "libhipspv.so"


def lower(module, options, stem):
    """Gives the result of `opt`. If that succeeded, STEM.ll and a valid STEM.spv exist."""
    command = ["opt", f"-load-pass-plugin={PLUGIN}", "-S", "-o", f"{stem}.ll"]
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

    def upload(self, memory):
        buffer, size = ctypes.c_void_p(), ctypes.c_size_t(len(memory))
        assert not self.hip.hipMalloc(ctypes.byref(buffer), size)
        assert not self.hip.hipMemcpyHtoD(buffer, memory, size)
        return buffer

    def download(self, buffer, size):
        result = ctypes.create_string_buffer(size)
        assert not self.hip.hipMemcpyDtoH(result, buffer, ctypes.c_size_t(size))
        return result.raw

    def launch(self, kernel, blocks, threads, held, rows=1):
        hip, function = self.hip, ctypes.c_void_p()
        arguments = (ctypes.c_void_p * len(held))(*map(ctypes.addressof, held))
        shape = (blocks, 1, 1, threads, rows, 1)
        assert not hip.hipModuleGetFunction(ctypes.byref(function), self.module, kernel.encode())
        assert not hip.hipModuleLaunchKernel(function, *shape, 0, None, arguments, None)

    def run(self, kernel, blocks, threads, memory, *values, rows=1):
        """Calls `kernel(pointer, values...)`, and gives the memory that it leaves."""
        held = [self.upload(memory), *map(ctypes.create_string_buffer, values)]
        self.launch(kernel, blocks, threads, held, rows)
        return self.download(held[0], len(memory))
