"""From the bytes of a spreadsheet to its cells, as text."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

from ...rules.refusal import Refusal
from ..strict import MEGABYTE
from .xlsx import Line, only_page, read_workbook

MAX_SPREADSHEET = 2 * MEGABYTE
MAX_LINES = 5_000
MAX_LINE_LENGTH = 20_000
ENCODINGS = ("cp1252", "cp1250", "cp1251", "iso8859-2", "koi8-r", "cp866", "mac-roman")

_KNOWN = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *ENCODINGS)
_TYPOGRAPHY = set("\ufeff\xa0–—‘’“”„«»…•·°§×½€©®™ºª")
_LANGUAGES = (
    (set("àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿßšž"), "(?!)"),
    (set("ąćęłńóśźż"), "runda|rozdanie|razem|suma"),
    (set("абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґў№"), "(?!)"),
)
"""The letters that go together in a sheet, and headings that settle a tie."""
_TWO_SCRIPTS = re.compile("[a-z][а-яёєіїґў]|[а-яёєіїґў][a-z]")
_REMARK = re.compile(r"((?:[-+−]?\d+ +)*)# (.*)")


class Remark(NamedTuple):
    """A decision made in reading, or something worth a look. `words.messages` has the sentences."""

    code: str
    values: dict[str, object]


def read_cells(
    data: bytes, encoding: str | None = None, worksheet: str | None = None
) -> tuple[list[Line], list[Remark]]:
    """The lines that hold anything, of a file that has one worksheet."""
    pages, remarks = read_pages(data, encoding, worksheet)
    return only_page(pages), remarks


def read_pages(
    data: bytes, encoding: str | None = None, worksheet: str | None = None
) -> tuple[dict[str, list[Line]], list[Remark]]:
    """By the worksheet's title, which a text file does not have."""
    if len(data) > MAX_SPREADSHEET:
        raise Refusal("too_large", megabytes=MAX_SPREADSHEET // MEGABYTE)
    if data.startswith(b"PK"):
        return read_workbook(data, worksheet, MAX_LINES), []
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")):
        raise Refusal("not_spreadsheet")
    allowed = [encoding] if encoding else list(_KNOWN)
    matches = from_bytes(data, cp_isolation=allowed, threshold=10, preemptive_behaviour=False)
    text = min(matches, key=_oddness, default=None)
    if text is None:
        raise Refusal("wrong_encoding", encoding=encoding or "utf-8")
    name = _name_of(text)
    remarks = [Remark("encoding", {"encoding": name})] if name in ENCODINGS and not encoding else []
    return {"": _split(str(text).replace("\ufeff", "").rstrip("\x1a\0"), remarks)}, remarks


def _oddness(match: CharsetMatch) -> tuple[float, ...]:
    """A few names are too little for the library's own ranking, which ties Søren with Sřren."""
    text = str(match).rstrip("\0").lower()
    signs = {sign for sign in set(text) if not sign.isascii()} - _TYPOGRAPHY
    unknown = signs.difference(*(letters for letters, _ in _LANGUAGES))
    misfits = len(unknown) + bool(_TWO_SCRIPTS.search(text))
    strangers = min((len(signs - letters), not re.search(word, text)) for letters, word in _LANGUAGES)
    name = _name_of(match)
    is_last_resort = name == ENCODINGS[-1]  # It makes a Western letter of almost any byte.
    return "\0" in text, name != "utf-8", misfits, is_last_resort, *strangers, match.chaos, _KNOWN.index(name)


def _name_of(match: CharsetMatch) -> str:
    """The most usual of the encodings that give this text."""
    same = {codecs.lookup(name).name for name in match.could_be_from_charset}
    return next((name for name in _KNOWN if name in same), "utf-8")


def _without_remarks(rows: list[str], remarks: list[Remark]) -> Iterator[str]:
    """A line that begins with # is the heading of the rounds' numbers if those come next."""
    for number, (row, below) in enumerate(zip(rows, [*rows[1:], ""], strict=True), 1):
        found = _REMARK.fullmatch(row.strip())
        if found and (found[1] or not re.match(r"\s*1\b", below)):
            remarks.append(Remark("remark_skipped", {"line": number, "text": found[2]}))
            yield found[1]
        else:
            yield row


def _spaced(row: str) -> str:
    """A sentence stays one cell, so that a title's words are never taken for names."""
    first, *rest = row.split() or [""]
    is_sentence = first[:1].isupper() and 2 * sum(word[0].islower() for word in rest) > len(rest)
    text = " ".join([first, *rest])
    return '"{}"'.format(text.replace('"', '""')) if is_sentence else text


def _split(text: str, remarks: list[Remark]) -> list[Line]:
    rows = re.split(r"\r\n|\r|\n", text.rstrip(), maxsplit=MAX_LINES)
    if len(rows) > MAX_LINES or max(map(len, rows)) > MAX_LINE_LENGTH:
        raise Refusal("sheet_too_large")
    rows = list(_without_remarks(rows, remarks))
    # The separator is the one that most lines have; a title may hold any of the others.
    lines_with = {mark: sum(mark in row for row in rows) for mark in "\t;|,"}
    separator = max(lines_with, key=lines_with.__getitem__)
    if lines_with[separator] < min(2, len(rows)):
        separator, rows = " ", [_spaced(row) for row in rows]
    reader = csv.reader(io.StringIO("\n".join(rows)), delimiter=separator, skipinitialspace=True)
    try:
        lines = [Line(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error:
        raise Refusal("not_spreadsheet") from None
    return [line for line in lines if any(line.cells)]
