"""Prints a module whose type or constant has LEVELS levels: nested.py KIND LEVELS"""

import sys

kind, levels = sys.argv[1], int(sys.argv[2])
print('target triple = "spirv64"')
if kind == "constant":
    value = "i64 ptrtoint (ptr addrspace(1) @data to i64)"
    for level in range(levels):
        value = f"i64 {'xor' if level % 2 else 'add'} ({value}, i64 {level + 1})"
    print("@data = addrspace(1) externally_initialized global i32 0")
    body = f"store {value}, ptr addrspace(1) %out"
elif kind == "doubled":
    # Text cannot share a constant, but folding these instructions does.
    print("@data = addrspace(1) externally_initialized global i32 0")
    body = "%v0 = ptrtoint ptr addrspace(1) @data to i64\n"
    body += "".join(f"%v{level + 1} = add i64 %v{level}, %v{level}\n" for level in range(levels))
    body += f"store i64 %v{levels}, ptr addrspace(1) %out"
else:
    level = {"type": "{{ {0} }}", "shared": "{{ {0}, {0} }}", "huge": "{{ [65536 x {0}] }}"}[kind]
    print("%t0 = type { i24 }")
    for number in range(1, levels):
        print(f"%t{number} = type", level.format(f"%t{number - 1}"))
    top = f"%t{levels - 1}"
    print(f"@data = addrspace(1) externally_initialized global {top} zeroinitializer")
    body = f"%all = load {top}, ptr addrspace(1) @data\nstore {top} %all, ptr addrspace(1) %out"
print(f"define spir_kernel void @kernel(ptr addrspace(1) %out) {{\n{body}\nret void\n}}")
