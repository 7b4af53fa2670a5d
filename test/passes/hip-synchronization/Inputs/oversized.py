"""Prints a module with one kernel past each of the pass's limits."""

from itertools import pairwise

print("""target triple = "spirv64"
declare i64 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)
declare i32 @__hipspv_ballot(i32)
declare void @hipspv.yield()
declare i32 @_Z20sub_group_reduce_addi(i32)""")


def kernel(name, lines):
    print(f"""define spir_kernel void @{name}(ptr addrspace(1) %p) {{
%t = call i64 @_Z12get_local_idj(i32 0)
%c = icmp eq i64 %t, 0
br i1 %c, label %exit, label %work
exit: ret void
work:""")
    print(*lines, "br label %exit }", sep="\n")


print("define void @double0() { call void @_Z7barrierj(i32 3) ret void }")
for inner, outer in pairwise(range(80)):
    print(f"define void @double{outer}() {{", f"call void @double{inner}() " * 2, "ret void }")
kernel("doubling", ["call void @double79()"])

print("define void @again() { call void @_Z7barrierj(i32 3) call void @again() ret void }")
kernel("recursive", ["call void @again()"])

kernel("reduction", ["call i32 @_Z20sub_group_reduce_addi(i32 1)"])

heads = [f"br label %head{i} head{i}:" for i in range(65)]
tails = [f"br i1 %c, label %head{i}, label %tail{i} tail{i}:" for i in reversed(range(65))]
# Only a machine counts trips, and a yield asks for one.
kernel("nested", ["call void @hipspv.yield()", *heads, "call i32 @__hipspv_ballot(i32 1)", *tails])

loads = [f"%v{i} = load i32, ptr addrspace(1) %p" for i in range(2100)]
stores = [f"store i32 %v{i}, ptr addrspace(1) %p" for i in range(2100)]
kernel("crowded", [*loads, *["call void @_Z7barrierj(i32 3)"] * 2100, *stores])
