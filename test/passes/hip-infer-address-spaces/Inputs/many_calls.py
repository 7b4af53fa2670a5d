"""A kernel that calls helpers with the same few spaces, with all of many, or down a long cycle."""

import sys
from itertools import product

P = "ptr addrspace(4)"
POINTERS = ["%private", "%global", f"addrspacecast (ptr addrspace(3) @tile to {P})"]
calls, depth = {
    "same": ([[pointer] for pointer in POINTERS] * 100, 1),
    "different": (list(product(POINTERS, repeat=4)), 1),
    "chain": ([POINTERS[:1]], 3000),
}[sys.argv[1]]
parameters = ", ".join(f"{P} %p{index}" for index in range(len(calls[0])))

print('target triple = "spirv64"\n@tile = internal addrspace(3) global i32 undef')
for level in range(depth):
    print(f"define internal spir_func void @helper{level}({parameters}) {{")
    print(f"store i32 1, {P} %p0")
    if depth > 1:
        print(f"call spir_func void @helper{(level + 1) % depth}({parameters})")
    print("ret void\n}")
print("define spir_kernel void @k(ptr addrspace(1) %out) {\n%slot = alloca i32")
print(f"%private = addrspacecast ptr %slot to {P}")
print(f"%global = addrspacecast ptr addrspace(1) %out to {P}")
for call in calls:
    print(f"call spir_func void @helper0({', '.join(f'{P} {pointer}' for pointer in call)})")
print("ret void\n}")
