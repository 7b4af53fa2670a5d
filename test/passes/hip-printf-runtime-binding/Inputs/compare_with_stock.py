"""Gives seeded calls to LLVM's pass and to ours, and compares the records: SEED COUNT OPT...

Ours must always match a model of the documented layout. The stock pass must match it too, unless
the call shows a documented difference.
"""

import os
import random
import re
import struct
import subprocess
import sys
from collections import Counter

seed, count, opt = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
rng = random.Random(seed)

SIZES = {"i1": 1, "i8": 1, "i16": 2, "i32": 4, "i64": 8, "half": 2, "float": 4, "double": 8}
SIZES |= {"<2 x i8>": 2, "<3 x i8>": 4, "<2 x i16>": 4, "<3 x i32>": 16, "<2 x i64>": 16}
SIZES |= {"<2 x half>": 4, "<4 x float>": 16, "<16 x double>": 128}
SIZES |= {"ptr addrspace(1)": 8, "ptr addrspace(3)": 4, "ptr addrspace(4)": 8}
PARAMETERS = {kind: f"%p{index}" for index, kind in enumerate(SIZES)}
TEXT = ["", " ", "a:b", "%%", "\n", "\a\b\f\r\v\t", "100%% sure", "é"]
ESCAPES = {"\a": "a", "\b": "b", "\f": "f", "\n": "n", "\r": "r", "\v": "v", ":": "72"}
constants = []


def literal(text):
    data = text.encode() + b"\0"
    body = "".join(f"\\{byte:02X}" for byte in data)
    constants.append(f'@s{len(constants)} = addrspace(4) constant [{len(data)} x i8] c"{body}"')
    return f"ptr addrspace(4) @s{len(constants) - 1}"


def words(data):
    return [("word", word) for (word,) in struct.iter_unpack("<I", data)]


def argument(letter, differences):
    """The operand, and the (what, value) and size of each store that it should become."""
    if letter == "s":
        text = rng.choice([None, "", "a", "ab", "abc", "abcd", "abcde", "twelve bytes", "a:b%d\n"])
        data = b"???\0" if text is None else text.encode() + b"\0" if text else b"\0\xff\xff\xff"
        if text and len(text) % 4 == 0:
            differences.add("string of whole words")
        operand = f"ptr addrspace(4) {PARAMETERS['ptr addrspace(4)']}"
        stores = [(word, 4) for word in words(data + bytes(-len(data) % 4))]
        return operand if text is None else literal(text), stores
    if letter in "feg" and rng.random() < 0.25:
        widened = (("", PARAMETERS["float"]), 4) if letter == "f" else (("fpext", "%wide"), 8)
        return "double %wide", [widened]
    if letter in "feg" and rng.random() < 0.3:
        number = rng.choice([0.0, 1.5, -16777216.0, 16777217.0, 0.1, 1e300])
        is_exact = number in (0.0, 1.5, -16777216.0)
        if letter == "f" and not is_exact:
            differences.add("inexact constant")
        bits = struct.pack(">d", number).hex()
        return f"double 0x{bits}", [(("real", number), 4 if letter == "f" and is_exact else 8)]
    kind = "i32" if letter == "*" else rng.choice(list(SIZES))
    name, size = PARAMETERS[kind], SIZES[kind]
    if size % 4 == 0:
        return f"{kind} {name}", [(("", name), size)]
    extension = "zext" if letter in "xXuo" else "sext"
    return f"{kind} {name}", [((extension, name), 8 if "x" in kind else 4)]


def make_call():
    differences, text, letters = set(), rng.choice(TEXT), []
    for _ in range(rng.randrange(5)):
        letter = rng.choice("diouxXcpsssfffeEgGaAF")
        modifiers = rng.choice(["", "", "-8", "+.3", "#05", "l", "hh", "v2hh", "v4hl", " "])
        if rng.random() < 0.04:
            modifiers = rng.choice(["*", ".*", "-*.*"])
            differences.add("star")
        if letter in "FA" and os.environ["HIPSPV_LLVM"] == "19":
            differences.add("%F or %A")
        text += f"%{modifiers}{letter}{rng.choice(TEXT)}"
        letters += ["*"] * modifiers.count("*") + [letter]
    if rng.random() < 0.05:
        letters = letters[:-1]
    elif rng.random() < 0.05:
        letters.append("d")
        differences.add("too many arguments")
    arguments = [argument(letter, differences) for letter in letters]
    sizes = [sum(size for _, size in stores) for _, stores in arguments]
    escaped = "".join(f"\\{ESCAPES[c]}" if c in ESCAPES else c for c in text)
    offset, layout = 4, []
    for value, size in (store for _, stores in arguments for store in stores):
        layout.append((offset, size, value))
        offset += size
    expected = (":".join(map(str, [len(sizes), *sizes, escaped])), offset, layout)
    return ", ".join([literal(text), *(operand for operand, _ in arguments)]), expected, differences


def stored_value(kind, text, definitions):
    if text in definitions:
        operation, source = definitions[text]
        if operation == "fpext":
            return operation, "%wide"
        return operation, definitions.get(source, ("", source))[1]
    if text.startswith(("%", "@")):
        return "", text
    if kind == "i32":
        return "word", int(text) % 2**32
    is_bits = text.startswith("0x")
    return "real", struct.unpack(">d", int(text, 16).to_bytes(8))[0] if is_bits else float(text)


def read_record(body, formats):
    size = int(re.search(r"@__printf_alloc\(i32 (\d+)\)", body)[1])
    casts = re.findall(r"(%\S+) = (zext|sext|bitcast|fpext) .* (%\S+) to ", body)
    definitions = {name: (operation, source) for name, operation, source in casts}
    offsets = Counter()
    pointers = r"(%\S+) = (?:getelementptr|bitcast) .*?\(1\) (%[\w.]+)(?:, i\d+ (\d+))?"
    for name, base, step in re.findall(pointers, body):
        offsets[name] = offsets[base] + int(step or 0)
    stores = re.findall(r"store (.*) (\S+), ptr addrspace\(1\) (%\S+), align (\d+)", body)
    layout = [
        (offsets[at], (SIZES | {"<2 x i32>": 8})[kind], stored_value(kind, text, definitions))
        for kind, text, at, _ in stores
    ]
    (identifier_offset, _, (_, identifier)), *rest = layout
    assert identifier_offset == 0
    return (formats[identifier], size, rest), {alignment for *_, alignment in stores}


def records(module, name):
    done = subprocess.run(
        [*opt, f"-passes={name}", "-S"], input=module, stdout=subprocess.PIPE, text=True, check=True
    )
    formats = {}
    for identifier, text in re.findall(r'= !\{!"(\d+):(.*)"\}', done.stdout):
        data = re.sub(rb"\\(\\|\w\w)", unescape, text.encode())
        formats[int(identifier)] = data.decode()
    assert sorted(formats) == list(range(1, count + 1))
    return [read_record(body, formats) for body in done.stdout.split("\ndefine ")[1:]]


def unescape(match):
    return b"\\" if match[1] == b"\\" else bytes([int(match[1], 16)])


calls = [make_call() for _ in range(count)]
signature = ", ".join(f"{kind} {name}" for kind, name in PARAMETERS.items())
functions = [
    f"""define i32 @f{index}({signature}) {{
  %wide = fpext float {PARAMETERS["float"]} to double
  %result = call i32 (ptr addrspace(4), ...) @printf({operands})
  ret i32 %result
}}"""
    for index, (operands, _, _) in enumerate(calls)
]
header = ['target triple = "amdgcn-amd-amdhsa"', "declare i32 @printf(ptr addrspace(4), ...)"]
module = "\n".join(header + constants + functions)
ours = records(module, "hip-printf-runtime-binding")
stock = records(module, "amdgpu-printf-runtime-binding")
tally = Counter()
for (operands, expected, differences), (our, alignments), (their, _) in zip(
    calls, ours, stock, strict=True
):
    assert (our, alignments) == (expected, {"4"}), (operands, our, expected)
    assert their == expected or differences, (operands, their, expected)
    if their == expected or len(differences) == 1:
        tally["same" if their == expected else differences.pop()] += 1
for name, cases in sorted(tally.items()):
    print(f"{name}: {cases}")
