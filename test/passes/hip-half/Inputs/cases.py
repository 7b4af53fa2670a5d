"""Every operation on half, as a scalar and in a vector."""

from device_cases import Case, main


def cases(of):
    half, boolean = of("half"), of("i1")
    for name in ["fadd", "fsub", "fmul", "fdiv", "frem"]:
        # OpenCL's division need not be correctly rounded.
        yield Case([half, half], half, f"%r = {name} {half} %a, %b", ulps=int(name == "fdiv"))
    yield Case([half], half, f"%r = fneg {half} %a")
    yield Case([half], half, f"%r = call {half} @llvm.sqrt({half} %a)", ulps=1)
    for predicate in ["olt", "uge", "oeq"]:
        test = f"%t = fcmp {predicate} {half} %a, %b\n"
        yield Case([half, half], half, f"{test}%r = uitofp {boolean} %t to {half}")
        yield Case([half, half], half, f"{test}%r = sitofp {boolean} %t to {half}")
        yield Case([half, half], half, f"{test}%r = select {boolean} %t, {half} %a, {half} %b")
    for other in map(of, ["float", "double"]):
        yield Case([half], other, f"%r = fpext {half} %a to {other}")
        yield Case([other], half, f"%r = fptrunc {other} %a to {half}")
    for other in map(of, ["i8", "i32", "i64"]):
        yield Case([other], half, f"%r = sitofp {other} %a to {half}")
        yield Case([other], half, f"%r = uitofp {other} %a to {half}")
        yield Case([half], other, f"%r = call {other} @llvm.fptosi.sat({half} %a)")


# Just beside the tie between 1 and the next half: rounding to float first would land on it.
NEAR_TIE = """%nudge = sitofp i8 %a to double
    %tiny = fmul double %nudge, 0x3D00000000000000
    %x = fadd double %tiny, 0x3FF0020000000000
    %r = fptrunc double %x to half"""

main([*cases(str), *cases("<2 x {}>".format), Case(["i8"], "half", NEAR_TIE)])
