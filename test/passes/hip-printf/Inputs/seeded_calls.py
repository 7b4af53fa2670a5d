"""Writes a program of seeded printf calls: SEED COUNT literal|computed.

Given an argument, the program makes the calls on the host, through the C library. `computed`
passes every format through memory, and adds what chipStar's contract refuses or drivers misprint.
"""

import math
import random
import struct
import sys

seed, count, mode = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
rng = random.Random(seed)
words, texts = [], []

INTEGERS = {"": "int", "hh": "int", "h": "int", "l": "long", "ll": "long long"}
INTEGERS |= {"z": "size_t", "j": "intmax_t", "t": "ptrdiff_t"}
EDGES = [0, 1, -1, 8, 127, 128, 255, 256, 65535, -32769, 2**31, 2**32 + 5, 2**63, 2**63 - 1]
FLOATS = [0.0, 0.5, 1.5, 2.5, 0.125, 9.9999995, 99.5, 1e-4, 9.9999e-5, 1e5, 1e6, 16777217.0, 1e22]
FLOATS += [1e-99, 1e100, 5e-324, 1.7976931348623157e308, float("inf"), float("nan")]
TEXTS = ["", "a", "abcd", "50%d", "two words", "caf\\303\\251", "a much longer piece of text"]


def integer(kind, value):
    if rng.random() < 0.2:
        return f"({kind}){value % 2**64}ul"
    words.append(value % 2**64)
    return f"({kind})w[{len(words) - 1}]"


def real():
    value = rng.choice([rng.choice(FLOATS), rng.random() * 10 ** rng.randint(-12, 20)])
    if rng.random() < 0.5 and (mode == "computed" or not math.isnan(value)):
        value = -value
    (bits,) = struct.unpack("Q", struct.pack("d", value))
    return f"__builtin_bit_cast(double, {integer('long', bits)})"


def in_memory(text):
    texts.append(text)
    return f"t[{len(texts) - 1}]"


def string():
    first, second = rng.sample(TEXTS, 2)
    match rng.randrange(3):
        case 0:
            return f'"{first}"'
        case 1:
            return f'{integer("bool", rng.randrange(2))} ? "{first}" : "{second}"'
    return in_memory(first)


def size(arguments, may_vary):
    number = rng.choice([rng.randrange(4), rng.randrange(24), rng.randrange(24)])
    if may_vary and rng.random() < 0.04:
        number += rng.choice([17, 40, 1100])
    if may_vary and rng.random() < 0.35:
        arguments.append(integer("int", number * rng.choice([1, 1, -1])))
        return "*"
    return str(number or "")


def conversion(arguments):
    letter = rng.choice("diouxXfFeEgGaAcssp")
    allowed = "-" if letter in "csp" else "-+ 0" if letter in "diu" else "-+ #0"
    may_vary = mode == "computed" or letter not in "aA"
    text = "%" + "".join(flag for flag in allowed if rng.random() < 0.2)
    if rng.random() < 0.6:
        text += size(arguments, may_vary)
    if letter not in "cp" and rng.random() < 0.5:
        text += "." + size(arguments, may_vary)
    number = rng.choice([rng.choice(EDGES), rng.getrandbits(rng.randint(1, 64))])
    if letter in "diouxX":
        length = rng.choice(list(INTEGERS))
        arguments.append(integer(INTEGERS[length], number))
        return text + length + letter
    if letter == "c":
        codes = [37, 65, 200, 256 + 66, 0 if mode == "computed" else 32]
        arguments.append(integer("int", rng.choice(codes)))
    elif letter == "p":
        arguments.append(integer("void *", rng.choice([0, number])))
    else:
        arguments.append(string() if letter == "s" else real())
    return text + letter


def call(index):
    arguments = []
    fields = 40 if index == 0 else rng.randint(1, 3)
    between = ["|", " %% ", "|d", "|%%s", "\\t"]
    parts = [rng.choice(between) + conversion(arguments) for _ in range(fields)]
    text = f"{index}{''.join(parts)}|\\n"
    form = in_memory(text) if mode == "computed" else f'"{text}"'
    return f"printf({', '.join([form, *arguments])});"


calls = "\n  ".join(map(call, range(count)))
print(f"""#include <hip/hip_runtime.h>
#include <cstdint>
typedef char Text[{max(map(len, texts)) + 1}];
__host__ __device__ void calls(const unsigned long *w, const Text *t) {{
  {calls}
}}
struct Inputs {{ unsigned long words[{len(words)}]; Text texts[{len(texts)}]; }};
const Inputs inputs = {{{{{", ".join(f"{word}ul" for word in words)}}},
                       {{{", ".join(f'"{text}"' for text in texts)}}}}};
__global__ void kernel(const Inputs *in) {{ calls(in->words, in->texts); }}
int main(int count, char **) {{
  if (count > 1) return calls(inputs.words, inputs.texts), 0;
  Inputs *in;
  if (hipMalloc(&in, sizeof inputs) || hipMemcpy(in, &inputs, sizeof inputs, hipMemcpyDefault))
    return 1;
  kernel<<<1, 1>>>(in);
  return hipDeviceSynchronize();
}}""")
