"""The backup file: gzipped JSON, one value a line, so that it is written and read as a stream.

{"cardsite_backup": 1, "made_at": …, "secret_key": …, "migrations": [[app, name], …]}
{"table": "accounts_user", "columns": ["id", …], "last_id": 7}      for each table
[1, …]                                                              for each of its rows
{"end": 1234}                                                       how many rows in all
"""

import base64
import codecs
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from io import BufferedReader, TextIOWrapper
from typing import IO, Any, Literal, TypeVar
from uuid import UUID

from django.core.management import CommandError
from django.utils.duration import duration_iso_string
from pydantic import BaseModel, ValidationError

FORMAT = 1
_GZIP_MAGIC = b"\x1f\x8b"
_LONGEST_HEADER = 1 << 20
_LONGEST_LINE = 16 << 20

M = TypeVar("M", bound=BaseModel)


class Header(BaseModel):
    cardsite_backup: Literal[1] = 1
    made_at: datetime
    secret_key: str
    migrations: list[tuple[str, str]]


class Heading(BaseModel):
    table: str
    columns: list[str]
    # Ids that were used and deleted must not be used again: links and old games name them.
    last_id: int | None


@dataclass(frozen=True)
class Section:
    heading: Heading
    rows: Iterable[Sequence[Any]]


def write(file: IO[bytes], header: Header, sections: Iterable[Section]) -> int:
    """Returns how many rows it wrote."""
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    count = 0
    with (
        # With no name, or gzip would store the draft's, and some programs would unpack to that.
        gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed,
        TextIOWrapper(packed, encoding="utf-8", newline="\n") as lines,
    ):
        lines.write(header.model_dump_json() + "\n")
        for section in sections:
            lines.write(section.heading.model_dump_json() + "\n")
            for row in section.rows:
                lines.write(encode(row) + "\n")
                count += 1
        lines.write(encode({"end": count}) + "\n")
    return count


def _as_text(value: object) -> str:
    """In the forms that each field's ``to_python`` reads back, with nothing rounded."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case Decimal() | UUID():
            return str(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


class Reader:
    """Reads a backup once, from start to end."""

    def __init__(self, file: BufferedReader) -> None:
        # Safari unpacks what it downloads, and a host who is moving will bring that file.
        is_packed = file.peek(2).startswith(_GZIP_MAGIC)
        self._file = gzip.GzipFile(fileobj=file) if is_packed else file
        self._line_number = 1
        self._row_count = 0
        self._ahead: Any = None
        self.header = self._read_header()

    def sections(self) -> Iterator[Section]:
        """Each section's rows must be read before the next section."""
        self._advance()
        while isinstance(self._ahead, dict) and "end" not in self._ahead:
            heading = self._parse(Heading, self._ahead)
            self._advance()
            yield Section(heading, self._rows(len(heading.columns)))
        if self._ahead != {"end": self._row_count}:
            raise self._damaged("rows are missing or out of place")
        # Reading to the very end is what makes gzip compare its checksum.
        if self._read_line():
            raise self._damaged("it goes on after its end")

    def _read_header(self) -> Header:
        line = self._read_line(_LONGEST_HEADER).removeprefix(codecs.BOM_UTF8)
        try:
            first = json.loads(line.decode())
            file_format = int(first["cardsite_backup"])
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise CommandError("That file is not a backup made by `cardsite backup`.") from None
        if file_format > FORMAT:
            raise CommandError(
                f"The backup is from a newer release of Cardsite (its format is {file_format}). "
                "Upgrade Cardsite, or restore an older backup."
            )
        return self._parse(Header, first)

    def _rows(self, width: int) -> Iterator[list[Any]]:
        while isinstance(self._ahead, list):
            if len(self._ahead) != width:
                raise self._damaged("a row does not fit its table")
            yield self._ahead
            self._row_count += 1
            self._advance()

    def _advance(self) -> None:
        self._line_number += 1
        if not (line := self._read_line()):
            raise self._damaged("it is cut short")
        if len(line) >= _LONGEST_LINE:
            raise self._damaged(f"it is longer than {_LONGEST_LINE >> 20} MB")
        try:
            self._ahead = json.loads(line.decode())
        except ValueError:
            raise self._damaged("it is not JSON in UTF-8") from None
        except RecursionError:
            raise self._damaged("it is nested too deeply") from None

    def _read_line(self, limit: int = _LONGEST_LINE) -> bytes:
        try:
            while (line := self._file.readline(limit)).isspace():
                self._line_number += 1
        except EOFError:
            raise self._damaged("it is cut short") from None
        except (gzip.BadGzipFile, zlib.error):
            raise self._damaged("it cannot be unpacked") from None
        return line

    def _parse(self, shape: type[M], value: object) -> M:
        try:
            return shape.model_validate(value)
        except ValidationError as error:
            raise self._damaged(f"{error.errors()[0]['loc'][0]!r} is wrong") from None

    def _damaged(self, reason: str) -> CommandError:
        return CommandError(f"The backup is damaged at line {self._line_number}: {reason}.")
