"""Names, numbers and dates as they are shown."""

import unicodedata
from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo

from babel import Locale, dates, lists, numbers

from .i18n import _, language

SHORT_NAME = 10
SUIT_SIGNS = {"H": "♥", "D": "♦", "C": "♣", "S": "♠"}


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def decimal(value: float) -> str:
    return numbers.format_decimal(round(value, 1) + 0.0, "0.0", locale=_locale()).replace("-", "−")


def card(code: str) -> str:
    return code[:-1] + SUIT_SIGNS.get(code[-1:], "")


def listed(items: Sequence[str]) -> str:
    return lists.format_list(items, locale=_locale())


def _locale() -> Locale:
    # The English here is British, and so are its dates and lists.
    return Locale.parse("en_GB" if language.get() == "en" else language.get())


def day(evening: date) -> str:
    written = dates.format_date(evening, "full", locale=_locale())
    return written[0].upper() + written[1:]


def short_day(evening: date) -> str:
    return dates.format_date(evening, "medium", locale=_locale())


def clock(moment: datetime, zone: tzinfo) -> str:
    return f"{moment.astimezone(zone):%H:%M:%S}"


def duration(length: timedelta) -> str:
    """Empty for a game that was copied in, or left overnight: its times say nothing about its length."""
    hours, minutes = divmod(round(length.total_seconds() / 60), 60)
    if not 0 < hours * 60 + minutes <= 12 * 60:
        return ""
    if hours:
        return _("%(hours)s h %(minutes)s min", hours=hours, minutes=minutes)
    return _("%(minutes)s min", minutes=minutes)


def columns(text: str) -> int:
    """How many narrow letters wide this is."""
    seen = (sign for sign in text if unicodedata.category(sign) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in seen)


def short_names(names: Sequence[str]) -> tuple[str, ...]:
    """Names that fit on a key or in a sentence, and still tell the table apart."""
    ways = [_abbreviations(name, seat) for seat, name in enumerate(names)]
    return tuple(
        _isolated(next((way for way in own if sum(way in other for other in ways) == 1), own[-1]))
        if len(name) > SHORT_NAME
        else _isolated(name)
        for name, own in zip(names, ways, strict=True)
    )


def _abbreviations(name: str, seat: int) -> list[str]:
    if len(name) <= SHORT_NAME:
        return [name]
    first, *rest = name.split()
    first = first if len(first) <= SHORT_NAME else _start(first, SHORT_NAME - 2) + "…"
    return [first, *(f"{first} {_start(word, 1)}." for word in rest[-1:]), f"{first} {seat + 1}"]


def _start(word: str, length: int) -> str:
    """The first characters, never parting a letter from its accent or an emoji from its parts."""
    while length < len(word) and (
        unicodedata.category(word[length]) in ("Mn", "Mc", "Me", "Sk", "Cf") or word[length - 1] == "\u200d"
    ):
        length += 1
    return word[:length]


def _isolated(name: str) -> str:
    """A right-to-left name must not turn the sentence around it."""
    if name.isascii() or not any(
        unicodedata.bidirectional(sign) in ("R", "AL", "RLO", "RLE") for sign in name
    ):
        return name
    return f"\u2068{name}\u2069"
