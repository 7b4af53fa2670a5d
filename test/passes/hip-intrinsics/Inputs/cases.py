"""Each intrinsic that has a rule or an expansion, and each that is left to the producers."""

import os

from device_cases import FORMATS, Case, main, scalar_and_lanes, size_of

IS_LLVM22 = os.environ["HIPSPV_LLVM"] == "22"


def typed(types):
    return ", ".join(f"{ty} %{name}" for ty, name in zip(types, "abc", strict=False))


def call(name, operands, result=None, more="", ulps=0):
    result = result or operands[0]
    return Case(operands, result, f"%r = call {result} @llvm.{name}({typed(operands)}{more})", ulps)


def pair(name, operands, first, second, ulps=0):
    both = f"{{{first}, {second}}}"
    made = f"%p = call {both} @llvm.{name}({typed(operands)})\n"
    yield Case(operands, first, f"{made}%r = extractvalue {both} %p, 0", ulps)
    # The exponent of an infinity or a NaN is unspecified, but C's is 0 as ours is.
    yield Case(operands, second, f"{made}%r = extractvalue {both} %p, 1", ulps)


def floating(ty):
    for name in ["fabs", "floor", "ceil", "trunc", "rint", "round", "nearbyint", "roundeven"]:
        yield call(name, [ty])
    for name in ["minimum", "maximum", "copysign"] + ["minimumnum", "maximumnum"] * IS_LLVM22:
        yield call(name, [ty, ty])
    for name in ["exp10", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "sin", "log2"]:
        yield call(name, [ty], ulps=6)
    yield call("ldexp", [ty, "i32"])
    yield call("fptosi.sat", [ty], "i32")
    yield call("fptoui.sat", [ty], "i64")
    yield from pair("frexp", [ty], ty, "i32")
    for classes in [*(1 << bit for bit in range(10)), 3, 0x90, 0x1F8, 0x204, 0x3C]:
        test = f"%t = call i1 @llvm.is.fpclass({ty} %a, i32 {classes})"
        yield Case([ty], "i8", f"{test}\n%r = zext i1 %t to i8")
    # Beyond the integer's range the result is unspecified.
    within = f"""%size = call {ty} @llvm.fabs({ty} %a)
        %fits = fcmp olt {ty} %size, 32768.0
        %x = select i1 %fits, {ty} %a, {ty} 0.0\n"""
    for name in ["lround", "llround", "lrint", "llrint"] * (ty != "half"):
        yield Case([ty], "i64", f"{within}%r = call i64 @llvm.{name}({ty} %x)")
    if ty != "half":
        small = f"%x = sitofp i8 %a to {ty}\n%n = srem i32 %b, 6\n"
        yield Case(["i8", "i32"], ty, f"{small}%r = call {ty} @llvm.powi({ty} %x, i32 %n)", 16)
    # lli cannot run these on half.
    if IS_LLVM22 and ty != "half":
        yield call("atan2", [ty, ty], ulps=6)
        yield call("canonicalize", [ty])
        yield from pair("modf", [ty], ty, ty)
        yield from pair("sincos", [ty], ty, ty, ulps=4)


def integer(ty):
    scalar, lanes = scalar_and_lanes(ty)
    for name in ["smin", "umax", "sadd.sat", "usub.sat", "scmp", "ucmp"]:
        yield call(name, [ty, ty])
    for name in ["ctpop", "bitreverse"] + ["bswap"] * (size_of(scalar) > 1):
        yield call(name, [ty])
    for name in ["abs", "ctlz", "cttz"]:
        yield call(name, [ty], more=", i1 false")
    for name in ["fshl", "fshr"]:
        yield call(name, [ty, ty, ty])
    for name in ["sadd", "ssub", "smul", "uadd", "usub", "umul"] * (lanes == 1):
        body = f"""%p = call {{{ty}, i1}} @llvm.{name}.with.overflow({ty} %a, {ty} %b)
            %value = extractvalue {{{ty}, i1}} %p, 0
            store {ty} %value, ptr addrspace(1) %cell
            %overflow = extractvalue {{{ty}, i1}} %p, 1
            %r = zext i1 %overflow to i8"""
        yield Case([ty, ty], "i8", body)


MASKED = """%inside = getelementptr i8, ptr addrspace(1) %cell, i8 77
    %p = call ptr addrspace(1) @llvm.ptrmask(ptr addrspace(1) %inside, i64 -16)
    %r = load i64, ptr addrspace(1) %p"""
HINTS = """%slot = alloca i64
    %stack = call ptr @llvm.stacksave()
    call void @llvm.lifetime.start.p0(i64 8, ptr %slot)
    call void @llvm.prefetch(ptr addrspace(1) %cell, i32 0, i32 3, i32 1)
    %same = icmp eq i64 %a, %a
    call void @llvm.assume(i1 %same)
    %likely = call i64 @llvm.expect(i64 %a, i64 1)
    %size = call i64 @llvm.objectsize(ptr addrspace(1) %cell, i1 false, i1 true, i1 false)
    %known = call i1 @llvm.is.constant(i64 %a)
    %sum = add i64 %likely, %size
    store volatile i64 %sum, ptr %slot
    %kept = load volatile i64, ptr %slot
    %r = select i1 %known, i64 0, i64 %kept
    call void @llvm.lifetime.end.p0(i64 8, ptr %slot)
    call void @llvm.stackrestore(ptr %stack)"""

main(
    [
        *(case for ty in FORMATS for case in floating(ty)),
        *(case for ty in ["i8", "i16", "i32", "i64", "<2 x i32>"] for case in integer(ty)),
        call("minimum", ["<4 x float>"] * 2),
        call("fabs", ["<4 x float>"]),
        call("ldexp", ["<2 x double>", "<2 x i32>"]),
        Case([], "i64", MASKED),
        Case(["i64"], "i64", HINTS),
    ]
)
