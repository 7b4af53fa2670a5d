"""Every atomic operation, on every type and in every kind of memory, by one thread."""

import itertools
import os

from device_cases import FORMATS, Case, main, size_of

IS_LLVM22 = os.environ["HIPSPV_LLVM"] == "22"
INTEGER = [
    "xchg",
    "add",
    "sub",
    "and",
    "nand",
    "or",
    "xor",
    "max",
    "min",
    "umax",
    "umin",
    "uinc_wrap",
    "udec_wrap",
]
INTEGER += ["usub_cond", "usub_sat"] * IS_LLVM22
FLOATING = ["xchg", "fadd", "fsub", "fmax", "fmin"] + ["fmaximum", "fminimum"] * IS_LLVM22
# The lengths have no common factor, so the combinations vary.
ORDERINGS = itertools.cycle(["monotonic", "acquire", "release", "acq_rel", "seq_cst"])
SCOPES = itertools.cycle(["", 'syncscope("workgroup")', 'syncscope("agent")'])
# Each gives the type and the value of `%base`: 16 bytes, which the case fills.
MEMORIES = itertools.cycle(
    [
        (1, "getelementptr i8, ptr addrspace(1) %cell, i64 128"),
        (3, "getelementptr i8, ptr addrspace(3) @shared, i64 16"),
        (0, "alloca [2 x i64], align 16"),
        (1, "getelementptr i8, ptr addrspace(1) %cell, i64 160"),
        (4, "select i1 %odd, ptr addrspace(4) %in.global, ptr addrspace(4) %in.shared"),
        (3, "getelementptr i8, ptr addrspace(3) @shared, i64 0"),
        (1, "getelementptr i8, ptr addrspace(1) %cell, i64 192"),
    ]
)


def case(ty, atomic, keeps_old):
    """`atomic` acts at `%p`, which holds `%a` among other bytes, and makes `%old`."""
    space, base = next(MEMORIES)
    pointer, size = f"ptr addrspace({space})", size_of(ty)
    body = f"""%odd = trunc i32 %c to i1
        %far = getelementptr i8, ptr addrspace(1) %cell, i64 224
        %in.global = addrspacecast ptr addrspace(1) %far to ptr addrspace(4)
        %in.shared = addrspacecast ptr addrspace(3) @shared to ptr addrspace(4)
        %base = {base}
        %around = load <2 x i64>, ptr addrspace(1) %far
        store <2 x i64> %around, {pointer} %base
        %index = and i32 %c, {16 // size - 1}
        %p = getelementptr {ty}, {pointer} %base, i32 %index
        store {ty} %a, {pointer} %p
        {atomic.format(p=f"{pointer} %p", scope=next(SCOPES), align=f", align {size}")}
        %new = load {ty}, {pointer} %p
        store {ty} %a, {pointer} %p
        %after = load <2 x i64>, {pointer} %base
        store <2 x i64> %after, ptr addrspace(1) %far
        {f"store {ty} %old, ptr addrspace(1) %b.at" if keeps_old else ""}
        %r = bitcast {ty} %new to {ty}"""
    return Case([ty, ty, "i32"], ty, body)


def cases(ty):
    for operation in FLOATING if ty in FORMATS else INTEGER:
        # Which of two zeros fmin and fmax choose is unspecified.
        operand = "%b" if operation not in ["fmin", "fmax"] else "%nonzero"
        atomic = f"%old = atomicrmw {operation} {{p}}, {ty} {operand} {{scope}} {next(ORDERINGS)}"
        if operand != "%b":
            atomic = f"""%zero = fcmp oeq {ty} %b, 0.0
                %nonzero = select i1 %zero, {ty} 1.0, {ty} %b\n{atomic}"""
        yield case(ty, atomic + "{align}", True)
    for load, store in [("unordered", "monotonic"), ("acquire", "release"), ("seq_cst", "seq_cst")]:
        yield case(ty, f"%old = load atomic {ty}, {{p}} {{scope}} {load}{{align}}", True)
        fenced = f"store atomic {ty} %b, {{p}} {{scope}} {store}{{align}}\nfence {{scope}} acq_rel"
        yield case(ty, fenced, False)
    for orderings in ["monotonic acquire", "acq_rel monotonic", "release seq_cst"] * (ty[0] == "i"):
        atomic = f"""%expected = select i1 %odd, {ty} %a, {ty} 1
            %pair = cmpxchg {{p}}, {ty} %expected, {ty} %b {{scope}} {orderings}{{align}}
            %old = extractvalue {{{{{ty}, i1}}}} %pair, 0
            %done = extractvalue {{{{{ty}, i1}}}} %pair, 1
            %flag = zext i1 %done to i32
            store i32 %flag, ptr addrspace(1) %c.at"""
        yield case(ty, atomic, True)


POINTERS = """%first = inttoptr i64 %b to ptr addrspace(1)
    %second = inttoptr i64 %c to ptr addrspace(1)
    %old = atomicrmw xchg ptr addrspace(1) %a.at, ptr addrspace(1) %first seq_cst
    %pair = cmpxchg ptr addrspace(1) %a.at, ptr addrspace(1) %first, ptr addrspace(1) %second
        monotonic monotonic
    %seen = extractvalue {ptr addrspace(1), i1} %pair, 0
    store atomic ptr addrspace(1) %seen, ptr addrspace(1) %c.at release, align 8
    store atomic ptr addrspace(1) %old, ptr addrspace(1) %b.at monotonic, align 8
    %last = load atomic ptr addrspace(1), ptr addrspace(1) %a.at acquire, align 8
    %r = ptrtoint ptr addrspace(1) %last to i64"""
VECTOR = """store <2 x half> %a, ptr addrspace(1) %r.at
    %old = atomicrmw fadd ptr addrspace(1) %r.at, <2 x half> %b monotonic
    store <2 x half> %old, ptr addrspace(1) %b.at
    %r = load <2 x half>, ptr addrspace(1) %r.at"""

main(
    [
        *(case for ty in ["i8", "i16", "i32", "i64", *FORMATS] for case in cases(ty)),
        Case(["i64"] * 3, "i64", POINTERS),
        Case(["<2 x half>"] * 2, "<2 x half>", VECTOR),
    ]
)
