"""usage: verdicts.py SOURCE FAULTY FIXED

Runs each case of SOURCE in both builds. The fixed one must be quiet. The faulty one must fail with
one report for each `// FAULT: TEXT`, which has TEXT and names that line, and no other report. A
line with `// ALSO` must be named too, and `// SAYS: TEXT` must be printed.
"""

import re
import subprocess
import sys
from pathlib import Path

source, faulty, fixed = sys.argv[1:]
marks = {}
for number, line in enumerate(Path(source).read_text().splitlines(), 1):
    if start := re.match(r"CASE\((\w+)\)", line):
        own = marks[start[1]] = []
    elif marks and (mark := re.search(r"// (FAULT|ALSO|SAYS):? ?(.*)", line)):
        own.append((mark[1], mark[2], re.escape(Path(source).name) + rf":{number}\b"))


def run(program, case):
    return subprocess.run([program, case], capture_output=True, text=True, timeout=120, check=False)


def holds(kind, text, position, reports):
    if kind == "FAULT":
        return any(text in it.splitlines()[0] and re.search(position, it) for it in reports)
    return any(re.search(position, it) if kind == "ALSO" else text in it for it in reports)


failures = 0
for case, expected in marks.items():
    bad, good = run(faulty, case), run(fixed, case)
    reports = bad.stderr.split("hipspv: error: ")[1:]
    problems = [f"lacks {mark}" for mark in expected if not holds(*mark, reports)]
    if bad.returncode != 1 or len(reports) != sum(kind == "FAULT" for kind, *_ in expected):
        problems.append(f"exits with {bad.returncode} after {len(reports)} reports")
    if good.returncode or good.stderr:
        problems.append(f"exits with {good.returncode} when it is fixed:\n{good.stderr}")
    if problems:
        failures += 1
        print(f"{case}: {'; '.join(problems)}\n{bad.stderr}")
print(f"{len(marks)} cases, {failures} wrong")
sys.exit(failures or not marks)
