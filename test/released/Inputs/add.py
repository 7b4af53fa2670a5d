"""usage: add.py MODULE. Runs the example's kernel from a SPIR-V file."""

import ctypes
import sys

from device_program import Program

program = Program(sys.argv[1])
hip, kernel = program.hip, ctypes.c_void_p()
assert not hip.hipModuleGetFunction(ctypes.byref(kernel), program.module, b"_Z3addPKfS0_Pfi")
vectors = [ctypes.POINTER(ctypes.c_float)() for _ in range(3)]
for vector in vectors:
    assert not hip.hipMallocManaged(ctypes.byref(vector), ctypes.c_size_t(16), 1)
    for at in range(4):
        vector[at] = at + 1
held = [*vectors, ctypes.c_int(3)]
arguments = (ctypes.c_void_p * len(held))(*map(ctypes.addressof, held))
assert not hip.hipModuleLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, 0, None, arguments, None)
assert not hip.hipDeviceSynchronize()
assert vectors[2][:4] == [2, 4, 6, 4], vectors[2][:4]
