"""Runs the described forms of PTX, and compares their results with those of an NVIDIA GPU.

`--record` runs them with nvcc instead, and writes forms.expected. That has a line for each family
of forms, with a word for each form: a digest of its results, a sample of them if it is an
approximation, or `-` if NVIDIA's assembler refuses it.
"""

import argparse
import base64
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from array import array
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import program
import values
from described import families
from values import ROWS

EXPECTED = Path(__file__).with_name("forms.expected")
REFUSED = "-"
FORMS_IN_PROGRAM = 480
SAMPLED_ROWS = range(0, ROWS, 9)
TABLE = values.table()
INPUT = array(
    "Q", [it for columns in TABLE.values() for column in columns for it in column]
).tobytes()
NVCC = ["nvcc", "-w", "-arch=compute_80"]


def run(forms, compiler):
    """Gives the columns of each form's results."""
    source, cases = program.write(forms)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "forms.cu").write_text(source)
        subprocess.run([*compiler, "forms.cu", "-o", "forms"], cwd=folder, check=True)
        output = subprocess.run(
            [f"{folder}/forms"], input=INPUT, stdout=subprocess.PIPE, check=True
        )
    results = array("Q", output.stdout)
    return {
        case.form: [
            values.without_payloads(kind, results[at * ROWS : (at + 1) * ROWS].tolist())
            for at, kind in enumerate(case.kinds, case.first)
        ]
        for case in cases
    }


def assembled(forms):
    """Those that NVIDIA's assembler takes."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "forms.cu").write_text(program.write(forms)[0])
        subprocess.run([*NVCC, "-ptx", "forms.cu"], cwd=folder, check=True)
        command = ["ptxas", "-arch=sm_80", "-O0", "forms.ptx"]
        messages = subprocess.run(command, cwd=folder, capture_output=True, text=True).stderr
        lines = Path(folder, "forms.ptx").read_text().splitlines()
    refused = " ".join(
        lines[int(it) - 1] for it in re.findall(r"line (\d+); (?:error|fatal)", messages)
    )
    kept = [it for it in forms if it.mnemonic not in refused.replace(";", " ").split()]
    assert len(kept) < len(forms) or not refused, messages
    return assembled(kept) if kept and refused else kept


def in_parallel(action, forms):
    parts = [forms[at : at + FORMS_IN_PROGRAM] for at in range(0, len(forms), FORMS_IN_PROGRAM)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(action, parts))


def is_approximate(form):
    return "approx" in form.words or "full" in form.words


def summary(form, columns):
    if is_approximate(form):
        return ",".join(f"{columns[0][row]:x}" for row in SAMPLED_ROWS)
    return base64.b64encode(hashlib.sha256(repr(columns).encode()).digest()[:3]).decode()


def agrees(form, columns, recorded):
    if not is_approximate(form):
        return summary(form, columns) == recorded
    kind = form.types[0]
    return all(
        values.is_close(form.name, kind, TABLE[kind][0][row], int(wanted, 16), columns[0][row])
        for row, wanted in zip(SAMPLED_ROWS, recorded.split(","), strict=True)
    )


def tested_families():
    # It would end the program. statements.cu has it.
    return [family for family in families() if family[0].name != "trap"]


def record():
    every = tested_families()
    forms = [form for family in every for form in family]
    parts = in_parallel(lambda part: run(assembled(part), NVCC), forms)
    results = {form: columns for part in parts for form, columns in part.items()}
    with EXPECTED.open("w") as file:
        for family in every:
            words = (summary(it, results[it]) if it in results else REFUSED for it in family)
            print(family[0], *words, file=file)
    return results


def recorded():
    lines = {name: words for name, *words in map(str.split, EXPECTED.read_text().splitlines())}
    pairs = (zip(family, lines[str(family[0])], strict=True) for family in tested_families())
    return {form: word for family in pairs for form, word in family if word != REFUSED}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="besides one form of each opcode")
    parser.add_argument("--only", default="", help="a regular expression for the forms")
    options, flags = parser.parse_known_args()
    if options.record:
        return record()
    expected = {
        form: word for form, word in recorded().items() if re.match(options.only, str(form))
    }
    chosen = {*{form.name: form for form in expected}.values(), *list(expected)[:: options.every]}
    forms = [form for form in expected if form in chosen]
    parts = in_parallel(lambda part: run(part, ["cucc", "-w", *flags]), forms)
    wrong = [
        form
        for part in parts
        for form, got in part.items()
        if not agrees(form, got, expected[form])
    ]
    print(*wrong, f"{len(forms)} forms, {len(wrong)} differ", sep="\n")
    sys.exit(bool(wrong) or not forms)


if __name__ == "__main__":
    main()
