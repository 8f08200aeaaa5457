"""What the leaderboard can be sorted by, and the periods that it can cover."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta, tzinfo
from functools import partial
from math import inf
from typing import NamedTuple

from ..formats.series_json import Season
from ..usecases.history import start_of
from ..usecases.statistics import Period
from ..usecases.tally import Career
from ..words.i18n import _
from ..words.text import decimal, percent
from ..words.wording import Measure, Wording


class Column(NamedTuple):
    label: str
    value: Callable[[Career], float | None]
    written: Callable[[float], str] = lambda value: str(round(value))
    lowest_first: bool = False

    def order(self, career: Career) -> float:
        value = self.value(career)
        return inf if value is None else value if self.lowest_first else -value

    def text(self, career: Career) -> str:
        value = self.value(career)
        return "–" if value is None else self.written(value)


def _measured(name: str, measure: Measure, career: Career) -> float | None:
    whole = career.figures.get(measure.out_of, 0) if measure.out_of else bool(career.card_games)
    return career.figures.get(name, 0) / whole if whole else None


def columns(wording: Wording) -> dict[str, Column]:
    found = {
        "rating": Column(_("Rating"), lambda career: career.shown_rating),
        "wins": Column(_("Wins"), lambda career: career.won),
        "place": Column(_("Average place"), lambda career: career.average_place, decimal, lowest_first=True),
    }
    for name, measure in wording.measures.items():
        column = Column(
            _(measure.label), partial(_measured, name, measure), lowest_first=measure.lowest_first
        )
        found[name] = (
            column._replace(written=decimal if measure.average else percent) if measure.out_of else column
        )
    return found


def periods(seasons: Iterable[Season], today: date, zone: tzinfo) -> dict[str, tuple[str, Period | None]]:
    """Each with its label. They go by evenings, as history does."""

    def between(first: date, after: date) -> Period:
        return Period(start_of(first, zone), start_of(after, zone))

    month, year = today.replace(day=1), date(today.year, 1, 1)
    return {
        "all": (_("All time"), None),
        "month": (_("This month"), between(month, (month + timedelta(31)).replace(day=1))),
        "year": (_("This year"), between(year, year.replace(year.year + 1))),
        **{f"season:{name}": (name, between(first, last + timedelta(1))) for name, first, last in seasons},
    }
