"""Checks lowered code against Python's arithmetic, where lli is no reference for the input.

Usage: exact_results.py conversions|packing|bfloat [--device]
"""

import math
import random
import struct
import sys
from dataclasses import dataclass
from fractions import Fraction

import run_kernel
from random_ir import GLOBAL

ROUNDS = 64
# The bits of the fraction and of the exponent.
FORMATS = {"half": (10, 5), "bfloat": (7, 8), "float": (23, 8), "double": (52, 11)}


@dataclass
class Case:
    """`body` computes `%r` from `%a`. `sample(rng)` gives the bits of `%a`, and those of `%r`."""

    argument: tuple[str, int]
    result: tuple[str, int]
    body: str
    sample: object
    definitions: str = ""


def integer(bits):
    return f"i{bits}", bits


def real(name):
    return name, 1 + sum(FORMATS[name])


def encode(number, name):
    """The bits of the nearest floating-point number; ties go to even."""
    fraction, exponent_bits = FORMATS[name]
    size, lowest = abs(Fraction(number)), 2 - (1 << exponent_bits - 1)
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent = max(lowest, exponent - (size < Fraction(2) ** exponent)) if size else lowest
    bits = (exponent - lowest << fraction) + round(size / Fraction(2) ** (exponent - fraction))
    infinity = (1 << exponent_bits) - 1 << fraction
    return min(bits, infinity) | (number < 0) << fraction + exponent_bits


def decode(bits, name):
    """Reads an infinity as the next power of two after the greatest number."""
    fraction, exponent_bits = FORMATS[name]
    sign, rest = divmod(bits, 1 << fraction + exponent_bits)
    exponent, significand = divmod(rest, 1 << fraction)
    scale = Fraction(2) ** (max(exponent, 1) + 1 - (1 << exponent_bits - 1) - fraction)
    return (-1) ** sign * (significand + (bool(exponent) << fraction)) * scale


def near_tie(rng, bits, name):
    """A number of up to `bits` bits that is, or just misses, half-way between two of the format."""
    precision = FORMATS[name][0] + 2
    leading = rng.getrandbits(precision) | 1 << precision - 1 | 1
    number = leading << rng.randint(0, max(0, bits - precision))
    return rng.choice([number - 1, number, number + 1, rng.getrandbits(bits) >> 1]) % (1 << bits)


def to_real(bits, sign, name):
    def sample(rng):
        number = near_tie(rng, bits - (sign == "s"), name)
        number *= rng.choice([1, -1]) if sign == "s" else 1
        return number, encode(number, name)

    return Case(integer(bits), real(name), f"%r = {sign}itofp i{bits} %a to {name}", sample)


def from_real(bits, sign, name):
    def sample(rng):
        most = min(bits - 1 - (sign == "s"), (1 << FORMATS[name][1] - 1) - 1)
        number = Fraction(rng.getrandbits(60), 1 << 60) * Fraction(2) ** rng.randint(-3, most)
        encoded = encode(number * (rng.choice([1, -1]) if sign == "s" else 1), name)
        return encoded, math.trunc(decode(encoded, name))

    return Case(real(name), integer(bits), f"%r = fpto{sign}i {name} %a to i{bits}", sample)


def conversions():
    for bits in (24, 65, 129, 256, 1100):
        for sign in "su":
            for name in FORMATS:
                yield from (to_real(bits, sign, name), from_real(bits, sign, name))


def packed(lanes, bits):
    ty, total = f"<{lanes} x i{bits}>", lanes * bits
    terms = [random.Random(f"{ty} {lane}").getrandbits(bits) for lane in range(lanes)]
    table = f"@table.{lanes}.{bits}"
    listed = ", ".join(f"i{bits} {term}" for term in terms)

    def sample(rng):
        number = rng.getrandbits(total)
        sums = (((number >> bits * i) + term) % (1 << bits) for i, term in enumerate(terms))
        return number, sum(lane << bits * i for i, lane in enumerate(sums))

    body = f"%terms = load {ty}, ptr addrspace(2) {table}\n%r = add {ty} %a, %terms"
    definition = f"{table} = private addrspace(2) constant {ty} <{listed}>"
    return Case((ty, total), (ty, total), body, sample, definition)


def packing():
    for lanes, bits in [(10, 12), (12, 14), (6, 44), (17, 1), (11, 3), (3, 67), (32, 8)]:
        yield packed(lanes, bits)


def wide_funnel_shift(bits):
    def sample(rng):
        number = rng.getrandbits(bits)
        return number, (number << bits | number ^ 5) << number % bits >> bits

    ty = f"i{bits}"
    body = f"%b = xor {ty} %a, 5\n%r = call {ty} @llvm.fshl.{ty}({ty} %a, {ty} %b, {ty} %a)"
    return Case(integer(bits), integer(bits), body, sample)


def on_bfloats(operation, meaning):
    def sample(rng):
        exponent = rng.randint(100, 150)
        parts = [rng.getrandbits(16) & 0x807F | exponent + rng.randint(-4, 4) << 7 for _ in "xy"]
        parts.append(rng.getrandbits(16) & 0x807F | rng.randint(20, 180) << 7)
        result = meaning(*(decode(part, "bfloat") for part in parts))
        return int.from_bytes(struct.pack("<3H", *parts), "little"), encode(result, "bfloat")

    lanes = [f"%{x} = extractelement <3 x bfloat> %a, i32 {i}" for i, x in enumerate("xyz")]
    return Case(("<3 x bfloat>", 48), real("bfloat"), "\n".join([*lanes, operation]), sample)


def narrowing(name):
    def sample(rng):
        number = Fraction(near_tie(rng, FORMATS[name][0] + 1, "bfloat"))
        encoded = encode(number * Fraction(2) ** rng.randint(-160, 90) * rng.choice([1, -1]), name)
        sign = encoded >> sum(FORMATS[name]) << 15
        return encoded, encode(decode(encoded, name), "bfloat") | sign

    return Case(real(name), real("bfloat"), f"%r = fptrunc {name} %a to bfloat", sample)


def bfloat():
    call = "%r = call bfloat @llvm.{}.bf16({})".format
    yield on_bfloats("%r = fadd bfloat %x, %y", lambda x, y, z: x + y)
    yield on_bfloats("%r = fsub bfloat %x, 1.5", lambda x, y, z: x - Fraction(3, 2))
    yield on_bfloats("%r = fmul bfloat %x, %y", lambda x, y, z: x * y)
    yield on_bfloats("%r = fdiv bfloat %x, %y", lambda x, y, z: x / y)
    yield on_bfloats("%r = fneg bfloat %x", lambda x, y, z: -x)
    yield on_bfloats(call("fabs", "bfloat %x"), lambda x, y, z: abs(x))
    yield on_bfloats(call("maxnum", "bfloat %x, bfloat %y"), lambda x, y, z: max(x, y))
    yield on_bfloats(call("copysign", "bfloat %x, bfloat %y"), lambda x, y, z: abs(x * y) / y)
    yield on_bfloats(call("fma", "bfloat %x, bfloat %y, bfloat %z"), lambda x, y, z: x * y + z)
    least = "%c = fcmp olt bfloat %x, %y\n%r = select i1 %c, bfloat %x, bfloat %y"
    yield on_bfloats(least, lambda x, y, z: min(x, y))
    yield from map(narrowing, ["float", "double"])


def main():
    groups = {
        "conversions": conversions,
        "packing": lambda: [*packing(), *map(wide_funnel_shift, [139, 520])],
        "bfloat": bfloat,
    }
    cases, rng, stride = list(groups[sys.argv[1]]()), random.Random(1), 144
    functions, calls = [], []
    for index, case in enumerate(cases):
        (argument, given), (result, made) = case.argument, case.result
        functions.append(f"""{case.definitions}
            define internal spir_func void @case{index}({GLOBAL} %in, {GLOBAL} %out) noinline {{
              %input = load i{stride * 8}, {GLOBAL} %in
              %given = trunc i{stride * 8} %input to i{given}
              %a = bitcast i{given} %given to {argument}
              {case.body}
              %made = bitcast {result} %r to i{made}
              %output = zext i{made} %made to i{stride * 8}
              store i{stride * 8} %output, {GLOBAL} %out
              ret void
            }}""")
        for buffer in ("%in", "%out"):
            calls.append(
                f"{buffer}{index} = getelementptr i8, {GLOBAL} {buffer}, i64 {index * stride}"
            )
        calls.append(f"call spir_func void @case{index}({GLOBAL} %in{index}, {GLOBAL} %out{index})")
    kernel = [f"{run_kernel.KERNEL} {{", *calls, "ret void", "}"]
    module = run_kernel.lower("\n".join([run_kernel.HEADER, *functions, *kernel]))

    def stored(number, ty):
        return (number % (1 << ty[1])).to_bytes(stride, "little")

    rounds = [[case.sample(rng) for case in cases] for _ in range(ROUNDS)]
    inputs = [
        b"".join(stored(a, c.argument) for c, (a, _) in zip(cases, row, strict=True))
        for row in rounds
    ]
    run = run_kernel.on_device if "--device" in sys.argv else run_kernel.on_host
    wrong = {}
    for row, output in zip(rounds, run(module, inputs, stride * len(cases)), strict=True):
        for index, (case, (given, expected)) in enumerate(zip(cases, row, strict=True)):
            actual = output[index * stride :][:stride]
            if actual != stored(expected, case.result):
                found = int.from_bytes(actual, "little")
                wrong[case.body] = f"of {given:#x} is {found:#x}, not {expected:#x}"
    sys.exit("\n".join(map(" ".join, wrong.items())) or 0)


if __name__ == "__main__":
    main()
