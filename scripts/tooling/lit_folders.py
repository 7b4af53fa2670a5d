"""Where lit reads and writes.

lit puts paths into shell commands unquoted, so that under `my projects` a test's `rm -rf %t` would
remove `my`. Such a checkout is tested through a link in the cache, with its output there too.
"""

import re
from pathlib import Path

from . import tree
from .process import ROOT, Failure
from .replace import link
from .steps import CACHE, digest
from .toolchain import Llvm


def source_and_output(llvm: Llvm) -> tuple[Path, Path]:
    if _is_one_word(ROOT):
        return ROOT, tree.work_folder(llvm) / "lit"
    if not _is_one_word(CACHE):
        raise Failure("the tests need a checkout or an XDG_CACHE_HOME without spaces in its path")
    folder = CACHE / f"lit-{digest(str(ROOT))}"
    # lit would resolve a link to the root itself.
    link(folder / "root/test", ROOT / "test")
    return folder / "root", folder / f"llvm{llvm.version}"


def _is_one_word(path: Path) -> bool:
    return re.fullmatch(r"[\w@+./-]+", str(path)) is not None
