"""The wheel's commands. A wheel cannot hold links, so the first one to run makes them."""

import contextlib
import csv
import json
import os
import signal
import sys
from pathlib import Path

PACKAGE = Path(__file__).parent
TREE = PACKAGE / "tree"


def main() -> None:
    links: dict[str, str] = json.loads((PACKAGE / "links.json").read_bytes())
    missing = {TREE / name: to for name, to in links.items() if not os.path.lexists(TREE / name)}
    try:
        if missing:
            _make(missing)
    except OSError as error:
        sys.exit(f"hipspv: run hipconfig once as the user who installed hipspv ({error})")
    command = TREE / "bin" / Path(sys.argv[0]).name
    # Python ignores these, and the compiler would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(command, [str(command), *sys.argv[1:]])


def _make(links: dict[Path, str]) -> None:
    # pip removes what the record lists.
    for record in PACKAGE.parent.glob("hipspv-*.dist-info/RECORD"):
        with record.open("a", newline="") as file:
            csv.writer(file).writerows([link.relative_to(PACKAGE.parent), "", ""] for link in links)
    for link, target in links.items():
        link.parent.mkdir(parents=True, exist_ok=True)
        # Another command may be doing the same.
        with contextlib.suppress(FileExistsError):
            link.symlink_to(target)
