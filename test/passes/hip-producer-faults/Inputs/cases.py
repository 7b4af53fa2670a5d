"""Every chain of two integer casts, conversions of booleans, and a pointer on the stack."""

import itertools

from device_cases import Case, main

WIDTHS = [1, 8, 16, 32, 64]


def casts(old, new):
    return ["trunc"] if new < old else ["zext", "sext"] if new > old else []


def chains(of):
    for first, second, third in itertools.product(WIDTHS[1:], WIDTHS, WIDTHS[1:]):
        a, b, c = (of(f"i{width}") for width in (first, second, third))
        for there, back in itertools.product(casts(first, second), casts(second, third)):
            yield Case([a], c, f"%t = {there} {a} %a to {b}\n%r = {back} {b} %t to {c}")
    for cast, ty in itertools.product(["sitofp", "uitofp"], map(of, ["float", "double"])):
        body = f"%t = icmp slt {of('i8')} %a, %b\n%r = {cast} {of('i1')} %t to {ty}"
        yield Case([of("i8")] * 2, ty, body)
    for cast, ty in itertools.product(["fptosi", "fptoui"], map(of, ["float"])):
        body = f"""%bit = trunc {of("i8")} %a to {of("i1")}
            %x = {cast[-2:]}tofp {of("i1")} %bit to {ty}
            %t = {cast} {ty} %x to {of("i1")}
            %r = zext {of("i1")} %t to {of("i8")}"""
        yield Case([of("i8")], of("i8"), body)


# The variable index keeps the struct in memory.
STACK = """%slots = alloca {ptr addrspace(4), [8 x i64]}
    %index = and i64 %a, 7
    %slot = getelementptr {ptr addrspace(4), [8 x i64]}, ptr %slots, i64 0, i32 1, i64 %index
    store volatile i64 %b, ptr %slot
    %generic = addrspacecast ptr addrspace(1) %cell to ptr addrspace(4)
    store volatile ptr addrspace(4) %generic, ptr %slots
    %loaded = load volatile ptr addrspace(4), ptr %slots
    %far = getelementptr i8, ptr addrspace(4) %loaded, i64 128
    store i64 %b, ptr addrspace(4) %far
    %r = load volatile i64, ptr %slot"""

main([*chains(str), *chains("<2 x {}>".format), Case(["i64"] * 2, "i64", STACK)])
