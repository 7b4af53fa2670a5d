"""Runs the shell blocks that Markdown pages mark as tested: run_blocks.py PAGE..."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```sh tested\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PRINTS = re.compile(r'^(.*\S) +# prints "(.*)"$', re.MULTILINE)
THE_SUITE_ITSELF = re.compile(r"^scripts/test *(#.*)?$", re.MULTILINE)


def checking_output(line):
    command, text = line.groups()
    return f'output=$({command}); grep -Fx -- {shlex.quote(text)} <<< "$output"'


def passes(blocks):
    script = THE_SUITE_ITSELF.sub("", PRINTS.sub(checking_output, "".join(blocks)))
    # Unlike -e, this also sees a failure on the left of an &&.
    script = re.sub(r"^([^#\n]* && [^#\n]*[^\\\s])$", r"\1 || exit", script, flags=re.MULTILINE)
    bash = ["bash", "-euxo", "pipefail", "-c", script]
    return subprocess.call(bash, stdin=subprocess.DEVNULL) == 0


pages = {page: blocks for page in sys.argv[1:] if (blocks := BLOCK.findall(Path(page).read_text()))}
if not pages:
    sys.exit("no block is marked as tested")
if failed := [page for page, blocks in pages.items() if not passes(blocks)]:
    sys.exit(f"a command failed in {', '.join(failed)}")
