"""The operands that each form is run on, and the results as they are compared."""

import math
import random
import struct

ROWS, SLOTS, EDGES = 512, 10, 16
# The bits of the whole, and of the fraction.
FLOATS = {"f16": (16, 10), "bf16": (16, 7), "f32": (32, 23), "f64": (64, 52)}
INTEGERS = ["pred", "i8", "i16", "i32", "i64"]
# Sums of products of the `exact` ones come out the same in any order.
KINDS = [*INTEGERS, *FLOATS, "f16x2", "bf16x2"]
KINDS += [f"exact {kind}" for kind in ("f16x2", "bf16x2", "f32", "f64")]


def kind_of(type_word):
    if type_word in KINDS:
        return type_word
    return "i32" if type_word == "tf32" else f"i{type_word[1:]}"


def encoded(kind, number):
    code, shift = {"f16": ("e", 0), "bf16": ("f", 16), "f32": ("f", 0), "f64": ("d", 0)}[kind]
    return int.from_bytes(struct.pack(code, number), "little") >> shift


def decoded(kind, bits):
    code = {"f16": "e", "f32": "f", "f64": "d"}[kind]
    return struct.unpack(code, bits.to_bytes(FLOATS[kind][0] // 8, "little"))[0]


def edges(kind):
    if kind == "pred":
        return [0, 1] * (EDGES // 2)
    if kind not in FLOATS:
        sign = 1 << (int(kind[1:]) - 1)
        numbers = [0, 1, 2, 7, 16, 31, 32, 33, 64, 255, 0x808080, -1, -2, sign, sign - 1, sign + 1]
        return [it % (2 * sign) for it in numbers]
    sign, normal = 1 << (FLOATS[kind][0] - 1), 1 << FLOATS[kind][1]
    infinity = sign - normal
    sizes = [0, 1, normal, infinity - 1, infinity]
    plain = [encoded(kind, it) for it in (0.5, 1, -2.5, 255.5)]
    return [*sizes, *(it | sign for it in sizes), normal - 1, infinity + normal // 2, *plain]


def random_value(kind, rng):
    if kind == "pred" or rng.random() < 0.15:
        return rng.choice(edges(kind))
    if kind not in FLOATS:
        width = int(kind[1:])
        size = rng.getrandbits(rng.choice([6, width, rng.randrange(1, width)]))
        return rng.choice([size, size, -size]) % (1 << width)
    width, fraction = FLOATS[kind]
    bias = (1 << (width - fraction - 2)) - 1
    exponent = rng.choice(
        [rng.randrange(2 * bias), bias + rng.randrange(-4, 4), bias + rng.randrange(66)]
    )
    digits = rng.getrandbits(fraction) & (-1 << rng.choice([0, 0, rng.randrange(fraction)]))
    return rng.getrandbits(1) << (width - 1) | min(exponent, 2 * bias) << fraction | digits


def column(kind, slot, rng):
    """The first two slots start with every pair of edges."""
    if kind.endswith("x2"):
        low, high = column(kind[:-2], slot, rng), column(kind[:-2], SLOTS, rng)
        return [a | b << 16 for a, b in zip(low, high, strict=True)]
    if kind.startswith("exact "):
        return [encoded(kind[6:], rng.randrange(-8, 9) / 2) for _ in range(ROWS)]
    pairs = [edges(kind)[divmod(row, EDGES)[slot]] for row in range(EDGES**2 * (slot < 2))]
    return pairs + [random_value(kind, rng) for _ in range(ROWS - len(pairs))]


def table():
    rng = random.Random(1)
    return {kind: [column(kind, slot, rng) for slot in range(SLOTS)] for kind in KINDS}


def without_payloads(kind, results):
    """PTX leaves open which NaN a result is."""
    if kind.endswith("x2"):
        low, high = ([it >> shift & 0xFFFF for it in results] for shift in (0, 16))
        halves = zip(
            without_payloads(kind[:-2], low), without_payloads(kind[:-2], high), strict=True
        )
        return [a | b << 16 for a, b in halves]
    if kind not in FLOATS:
        return results
    nan = (1 << (FLOATS[kind][0] - 1)) - 1
    infinity = nan + 1 - (1 << FLOATS[kind][1])
    return [nan if it & nan > infinity else it for it in results]


def is_close(name, kind, argument, wanted, got):
    """Within the errors that PTX allows its approximations."""
    if kind.endswith("x2"):
        parts = ([it >> shift & 0xFFFF for it in (argument, wanted, got)] for shift in (0, 16))
        return all(is_close(name, kind[:-2], *part) for part in parts)
    x, a, b = (decoded(kind, it) for it in (argument, wanted, got))
    if wanted == got or (name in ("sin", "cos") and 100 < abs(x) < math.inf):
        return True
    relative = 2**-9 if name == "tanh" or kind == "f16" else 2**-19
    absolute = 2**-15 if name in ("sin", "cos") else 2**-21 if name == "lg2" else decoded(kind, 2)
    return math.isclose(a, b, rel_tol=relative, abs_tol=absolute)
