"""Runs the shell blocks of Markdown pages, and checks their synopses: run_blocks.py PAGE..."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^ *```sh\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
PRINTS = re.compile(r'^(.*\S) +# prints "(.*)"$', re.MULTILINE)
THE_SUITE_ITSELF = re.compile(r"^ *scripts/test\b.*$", re.MULTILINE)
SYNOPSIS = re.compile(r"^scripts/bench (\w+) (.*)$", re.MULTILINE)


def checking_output(line):
    command, text = line.groups()
    return f'output=$({command}); grep -Fx -- {shlex.quote(text)} <<< "$output"'


def passes(blocks):
    script = THE_SUITE_ITSELF.sub("", PRINTS.sub(checking_output, "".join(blocks)))
    # Unlike -e, this also sees a failure on the left of an &&.
    script = re.sub(r"^([^#\n]* && [^#\n]*[^\\\s])$", r"\1 || exit", script, flags=re.MULTILINE)
    bash = ["bash", "-euxo", "pipefail", "-c", script]
    return subprocess.call(bash, stdin=subprocess.DEVNULL) == 0


def help_has(benchmark, synopsis):
    text = subprocess.check_output(["scripts/bench", benchmark, "--help"], text=True)
    return set(re.findall(r"--[-a-z]+", synopsis)) <= set(re.findall(r"--[-a-z]+", text))


pages = {page: Path(page).read_text() for page in sys.argv[1:]}
scripts = {page: blocks for page, text in pages.items() if (blocks := BLOCK.findall(text))}
synopses = SYNOPSIS.findall("".join(pages.values()))
if not scripts or not synopses:
    sys.exit("the pages have no shell block, or no synopsis")
if failed := [page for page, blocks in scripts.items() if not passes(blocks)]:
    sys.exit(f"a command failed in {', '.join(failed)}")
if wrong := [name for name, synopsis in synopses if not help_has(name, synopsis)]:
    sys.exit(f"an option is shown that scripts/bench lacks for {', '.join(wrong)}")
