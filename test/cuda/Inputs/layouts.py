"""usage: layouts.py INCLUDE [OTHER...]

Prints the size of each struct that CUDA's headers in INCLUDE define, the place and the size of each
member, and the value of each constant. With OTHER folders, the figures are those of their headers.
"""

import json
import re
import subprocess
import sys
import tempfile

HEAD = "".join(
    f"#include <{name}.h>\n"
    for name in ("cuda_runtime_api", "cuda", "nvrtc", "library_types", "stdio")
)
IS_CUDAS = re.compile(r"cuda|CU|nvrtc|NVRTC")


def members(record):
    """With the members of unnamed types, by their paths."""
    inner = []
    for part in record.get("inner", []):
        if part["kind"] == "RecordDecl":
            inner = list(members(part))
        elif part["kind"] == "FieldDecl" and not part.get("isBitfield"):
            name = part.get("name", "")
            if name and not re.search(r"^_|reserved|pad|unused", name, re.IGNORECASE):
                yield name
                yield from (f"{name}.{it}" for it in inner if "[" not in part["type"]["qualType"])
            elif not name:
                yield from inner
            inner = []


def expressions(include):
    command = ["clang", "-I", include, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-xc", "-"]
    unit = json.loads(subprocess.check_output(command, input=HEAD, text=True))["inner"]
    records = {it["id"]: it for it in unit if it.get("completeDefinition")}
    for it in unit:
        if it["kind"] == "EnumDecl":
            yield from (each["name"] for each in it["inner"] if IS_CUDAS.match(each["name"]))
        elif it["kind"] == "TypedefDecl" and IS_CUDAS.match(name := it["name"]):
            record = records.get(it["inner"][0].get("ownedTagDecl", {}).get("id"), {})
            if record or not re.fullmatch(r"struct \w+", it["type"]["qualType"]):
                yield f"sizeof({name})"
            for member in members(record):
                yield f"offsetof({name}, {member})"
                yield f"sizeof((({name} *)0)->{member})"
    macros = subprocess.check_output(
        ["clang", "-I", include, "-dM", "-E", "-"], input=HEAD, text=True
    )
    yield from re.findall(r"#define ((?:cuda[A-Z]|CU_)\w+) [-(]*(?:\(\w+\))?\d", macros)


ours, *others = sys.argv[1:]
lines = (f'printf("{it} %lld\\n", (long long)({it}));' for it in sorted(set(expressions(ours))))
with tempfile.TemporaryDirectory() as folder:
    source = "\n".join([HEAD, "int main() {", *lines, "}"])
    folders = [f"-I{it}" for it in others or [ours]]
    command = ["clang", *folders, "-w", "-ferror-limit=0", "-xc++", "-", "-o", f"{folder}/layouts"]
    subprocess.run(command, input=source, text=True, check=True)
    subprocess.run([f"{folder}/layouts"], check=True)
