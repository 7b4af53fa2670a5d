"""Finds the SPIR-V modules that Clang embedded in a program."""

import re
import struct

BUNDLE_MAGIC = b"__CLANG_OFFLOAD_BUNDLE__"


def spirv_modules(image):
    for match in re.finditer(BUNDLE_MAGIC, image):
        (entries,) = struct.unpack_from("<Q", image, match.end())
        position = match.end() + 8
        for _ in range(entries):
            offset, size, target_length = struct.unpack_from("<3Q", image, position)
            position += 24 + target_length
            if b"spirv64" in image[position - target_length : position]:
                yield image[match.start() + offset :][:size]
