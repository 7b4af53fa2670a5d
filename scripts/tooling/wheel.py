"""A wheel that holds a whole tree. This is also the back end through which pip builds one."""

import base64
import csv
import hashlib
import io
import json
import os
import platform
import time
import zipfile
from pathlib import Path

from . import installation, toolchain
from .process import progress
from .replace import replacing

COMMANDS = ("cucc", "hipcc", "hipconfig")


def build_wheel(wheel_directory: str, *_: object, **__: object) -> str:
    """Returns the name of the file. The same tree gives the same bytes."""
    version, glibc = installation.version(), platform.libc_ver()[1].replace(".", "_")
    tag = f"py3-none-manylinux_{glibc}_{platform.machine()}"
    output, about = (
        Path(wheel_directory, f"hipspv-{version}-{tag}.whl"),
        f"hipspv-{version}.dist-info",
    )
    with installation.whole_tree(toolchain.llvm(toolchain.chosen_llvm())) as tree:
        progress(f"writing {output}")
        paths = sorted(
            Path(parent, name)
            for parent, *kinds in os.walk(tree)
            for names in kinds
            for name in names
        )
        links = {
            str(path.relative_to(tree)): os.readlink(path) for path in paths if path.is_symlink()
        }
        files = [path for path in paths if path.is_file() and not path.is_symlink()]
        texts = {
            "hipspv/__init__.py": Path(__file__).with_name("wheel_commands.py").read_text(),
            "hipspv/links.json": json.dumps(links),
            f"{about}/METADATA": f"Metadata-Version: 2.1\nName: hipspv\nVersion: {version}\n"
            "Summary: Runs CUDA and HIP programs without an NVIDIA card\nRequires-Python: >=3.9\n",
            f"{about}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
            f"{about}/entry_points.txt": "[console_scripts]\n"
            + "".join(f"{name} = hipspv:main\n" for name in COMMANDS),
        }
        with replacing(output) as partial, zipfile.ZipFile(partial, "w") as wheel:
            rows = [
                _add(
                    wheel,
                    f"hipspv/tree/{file.relative_to(tree)}",
                    file.read_bytes(),
                    os.access(file, os.X_OK),
                )
                for file in files
            ]
            rows += [_add(wheel, name, text.encode()) for name, text in texts.items()]
            record = io.StringIO()
            csv.writer(record).writerows([*rows, (f"{about}/RECORD", "", "")])
            _add(wheel, f"{about}/RECORD", record.getvalue().encode())
    return output.name


def _add(
    wheel: zipfile.ZipFile, name: str, content: bytes, is_program: bool = False
) -> tuple[str, str, int]:
    """Returns its row of the record."""
    member = zipfile.ZipInfo(name, time.gmtime(installation.ARCHIVE_TIME)[:6])
    member.external_attr = (0o100755 if is_program else 0o100644) << 16
    wheel.writestr(member, content, zipfile.ZIP_DEFLATED, compresslevel=3)
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return name, f"sha256={digest.decode()}", len(content)
