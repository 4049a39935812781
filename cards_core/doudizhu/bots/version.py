"""A number that changes whenever the bots do: a checksum of their code and learned files."""

import zlib
from functools import reduce
from pathlib import Path

_FOLDER = Path(__file__).parent
_FILES = sorted(
    path
    for path in (*_FOLDER.rglob("*"), _FOLDER.with_name("variant_bots.py"))
    if path.suffix in (".py", ".json", ".npz") and path.parent.name != "training"
)

#: It fits a signed 32-bit column. Compare it for equality only.
VERSION = reduce(lambda total, path: zlib.crc32(path.read_bytes(), total), _FILES, 0) >> 1
