"""Fills, copies and overlapping moves, of many lengths and alignments, between address spaces."""

import itertools

from device_cases import Case, main

# `%p1` is the second half of the cell; `%p0` and `%p3` are copies of it in private and shared
# memory; `%p4` is one of the last and the first. Afterwards all three are folded into the cell.
BEFORE = """%p0 = alloca <16 x i64>, align 16
    %p1 = getelementptr i8, ptr addrspace(1) %cell, i64 128
    %p3 = getelementptr i8, ptr addrspace(3) @shared, i64 0
    %bytes = load <16 x i64>, ptr addrspace(1) %p1, align 16
    store <16 x i64> %bytes, ptr %p0, align 16
    %other = shufflevector <16 x i64> %bytes, <16 x i64> poison, <16 x i32> <REVERSED>
    store <16 x i64> %other, ptr addrspace(3) %p3, align 16
    %g1 = addrspacecast ptr addrspace(1) %p1 to ptr addrspace(4)
    %g3 = addrspacecast ptr addrspace(3) %p3 to ptr addrspace(4)
    %odd = trunc i32 %c to i1
    %p4 = select i1 %odd, ptr addrspace(4) %g1, ptr addrspace(4) %g3
    %byte = trunc i32 %a to i8
    %length = urem i32 %c, 61
""".replace("REVERSED", ", ".join(f"i32 {15 - lane}" for lane in range(16)))
AFTER = """
    %private = load <16 x i64>, ptr %p0, align 16
    %local = load <16 x i64>, ptr addrspace(3) %p3, align 16
    %both = add <16 x i64> %private, %local
    store <16 x i64> %both, ptr addrspace(1) %cell, align 16"""
ALIGNMENTS = itertools.cycle([1, 8, 2, 4, 16])
VOLATILE = itertools.cycle(["false", "false", "true", "false"])


def case(name, to, source, length):
    alignment = next(ALIGNMENTS)
    # A copy stays within one half, and reads the other.
    mask = (3 if name == "memcpy" else 63) & -alignment
    body = f"""%to.offset = and i32 %a, {mask}
        %to = getelementptr i8, ptr addrspace({to}) %p{to}, i32 %to.offset
        %near = and i32 %b, {mask}
        %from.offset = add i32 %near, {64 if name == "memcpy" else 0}
        %from = getelementptr i8, ptr addrspace({source}) %p{source}, i32 %from.offset
        call void @llvm.{name}(ptr addrspace({to}) align {alignment} %to,
          {"i8 %byte" if name == "memset" else f"ptr addrspace({source}) align {alignment} %from"},
          i32 {length}, i1 {next(VOLATILE)})"""
    return Case(["i32"] * 3, "void", BEFORE + body + AFTER)


LENGTHS = ["%length", 0, 15, 59]
PAIRS = [(1, 1), (3, 3), (0, 0), (4, 4), (4, 1), (3, 4), (1, 0), (0, 3)]
main(
    [
        *(case("memset", to, to, length) for to in (0, 1, 3, 4) for length in LENGTHS),
        *(case("memmove", *pair, length) for pair in PAIRS for length in ["%length", 15, 59]),
        *(case("memcpy", *pair, length) for pair in PAIRS[3:] for length in LENGTHS),
    ]
)
