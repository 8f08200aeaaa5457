"""The day on which a game was played, as a sheet writes it."""

import re
from collections.abc import Iterable
from datetime import date

_YEAR_FIRST = re.compile(
    r"\b((?:19|20)\d\d)([-./]?)(\d\d)\2(\d\d)(?!\d)|\b((?:19|20)\d\d)[-./](\d\d?)[-./](\d\d?)\b"
)
_YEAR_LAST = re.compile(r"\b(\d\d?)([-./])(\d\d?)\2((?:19|20)?\d\d)\b")
_IN_WORDS = re.compile(
    r"\b(?:(\d\d?)(?:st|nd|rd|th)?\.? ([^\W\d]+)\.?|([^\W\d]+)\.? (\d\d?)(?:st|nd|rd|th)?),? (\d{4})\b"
)


# How each month's name begins, in English, Polish and Russian.
_MONTHS = (
    *("jan|sty|янв", "feb|lut|фев", "mar|мар", "apr|kwi|апр", "ma[yj]|ма[йя]", "jun|cze|июн"),
    *("jul|lip|июл", "aug|sie|авг", "sep|wrz|сен", "oct|paź|окт", "nov|lis|ноя", "dec|gru|дек"),
)


def _month(name: str) -> int:
    return next((number for number, start in enumerate(_MONTHS, 1) if re.match(start, name.lower())), 0)


def is_date(cell: str) -> bool:
    return 5 < len(cell) < 30 and bool(date_in(cell) or date_in(cell, month_first=True))


def month_comes_first(cells: Iterable[str]) -> bool | None:
    """What the sheet's dates show. None if they leave it open; with dots, the day comes first."""
    found = [match for cell in cells if (match := _YEAR_LAST.search(cell))]
    if any(int(match[1]) > 12 for match in found):
        return False
    if any(int(match[3]) > 12 for match in found):
        return True
    return None if any(match[2] != "." and int(match[1]) != int(match[3]) for match in found) else False


def date_in(text: str, month_first: bool = False) -> date | None:
    if found := _YEAR_FIRST.search(text):
        year, month, day = map(int, found.group(1, 3, 4) if found[1] else found.group(5, 6, 7))
    elif found := _YEAR_LAST.search(text):
        day, month, year = map(int, found.group(3, 1, 4) if month_first else found.group(1, 3, 4))
        year += 0 if year > 99 else 2000 if year < 69 else 1900
    elif found := _IN_WORDS.search(text):
        year, month, day = (
            int(found[5]),
            _month(found[2] or found[3]),
            int(found[1] or found[4]),
        )
    else:
        return None
    try:
        return date(year, month, day) if 1900 < year < 2100 else None
    except ValueError:
        return None
