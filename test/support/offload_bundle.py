"""Finds the device code that Clang embedded in a program."""

import re
import struct

BUNDLE_MAGIC = b"__CLANG_OFFLOAD_BUNDLE__"


def spirv_modules(image):
    return (image[place] for place in places(image, b"spirv64"))


def native_code(image):
    return (image[place] for place in places(image, b"hip-x86_64"))


def places(image, target):
    for match in re.finditer(BUNDLE_MAGIC, image):
        (entries,) = struct.unpack_from("<Q", image, match.end())
        position = match.end() + 8
        for _ in range(entries):
            offset, size, target_length = struct.unpack_from("<3Q", image, position)
            position += 24 + target_length
            if target in image[position - target_length : position]:
                yield slice(match.start() + offset, match.start() + offset + size)
