"""From the bytes of a spreadsheet to its cells, as text."""

import codecs
import csv
import io
import re
from typing import NamedTuple

from ...rules.refusal import Refusal
from ..strict import MEGABYTE
from .xlsx import Line, read_worksheet

MAX_SPREADSHEET = 2 * MEGABYTE
MAX_LINES = 5_000
MAX_LINE_LENGTH = 20_000
ENCODINGS = ("cp1252", "cp1250", "cp1251", "iso8859-2", "koi8-r", "cp866", "mac-roman")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CYRILLIC_WORD = re.compile(rb"(?<![A-Za-z])[\xa8\xb8\xc0-\xff]{3,}(?![A-Za-z])")
_POLISH = re.compile(rb"[\x8c\x8f\x9c\x9f\xa3\xa5\xaf\xb3\xb9\xbf]|(?i:runda|rozdanie|razem|suma)")


class Remark(NamedTuple):
    """A decision made in reading, or something worth a look. `words.messages` has the sentences."""

    code: str
    values: dict[str, object]


def read_cells(
    data: bytes, encoding: str | None = None, worksheet: str | None = None
) -> tuple[list[Line], list[Remark]]:
    """The lines that hold anything."""
    if len(data) > MAX_SPREADSHEET:
        raise Refusal("too_large", megabytes=MAX_SPREADSHEET // MEGABYTE)
    if data.startswith(b"PK"):
        return read_worksheet(data, worksheet, MAX_LINES), []
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")):
        raise Refusal("not_spreadsheet")
    text, remarks = _decode(data, encoding)
    return _split(text.replace("\ufeff", "").rstrip("\x1a\0")), remarks


def _decode(data: bytes, chosen: str | None) -> tuple[str, list[Remark]]:
    encoding = chosen or _unicode_encoding(data)
    try:
        return data.decode(encoding), []
    except (UnicodeError, LookupError):
        if encoding != "utf-8" or chosen or data.startswith(codecs.BOM_UTF8):
            raise Refusal("wrong_encoding", encoding=encoding) from None
    # Only names depend on this guess: digits and separators are the same in all of these.
    guess = "cp1251" if _CYRILLIC_WORD.search(data) else "cp1250" if _POLISH.search(data) else "cp1252"
    return data.decode(guess, errors="replace"), [Remark("encoding", {"encoding": guess})]


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 5:
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    return "utf-8"


def _split(text: str) -> list[Line]:
    rows = re.split(r"\r\n|\r|\n", text.rstrip(), maxsplit=MAX_LINES)
    if len(rows) > MAX_LINES or max(map(len, rows)) > MAX_LINE_LENGTH:
        raise Refusal("sheet_too_large")
    # The separator is the one that most lines have; a title may hold any of the others.
    lines_with = {mark: sum(mark in row for row in rows) for mark in "\t;|,"}
    separator = max(lines_with, key=lines_with.__getitem__)
    if lines_with[separator] < min(2, len(rows)):
        separator, rows = " ", [" ".join(row.split()) for row in rows]
    reader = csv.reader(io.StringIO("\n".join(rows)), delimiter=separator, skipinitialspace=True)
    try:
        lines = [Line(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error:
        raise Refusal("not_spreadsheet") from None
    return [line for line in lines if any(line.cells)]
