"""A series' stake, a game's place in its series, and seasons, as files and the API have them."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from ..rules.refusal import Refusal
from ..rules.text import checked_name
from . import strict

MOST_CENTS = 1_000_000
MOST_SEASONS = 200
LAST_PLACE = 999_999


class Per(StrEnum):
    POINT = "point"
    GAME = "game"


class Stake(NamedTuple):
    per: Per
    cents: int
    """0 is no stake."""


@dataclass(frozen=True)
class InSeries:
    uid: str
    place: int = 0
    stake: Stake | None = None
    staked_at: datetime | None = None
    """Of two copies of a series, the later stake holds."""


class Season(NamedTuple):
    name: str
    first: date
    last: date


def read_stake(name: str, value: object) -> Stake:
    found = strict.Fields(name, value, Stake._fields)
    cents = found.required("cents", strict.whole)
    if not 0 <= cents <= MOST_CENTS:
        raise Refusal("stake_range", most=MOST_CENTS // 100)
    return Stake(found.required("per", strict.one_of({per.value: per for per in Per})), cents)


def in_series_json(series: InSeries) -> dict[str, object]:
    written: dict[str, object] = {"id": series.uid, "place": series.place}
    if series.stake and series.staked_at:
        written |= {"stake": series.stake._asdict(), "staked_at": series.staked_at.isoformat()}
    return written


def read_in_series(name: str, value: object) -> InSeries:
    found = strict.Fields(name, value, ("id", "place", "stake", "staked_at"))
    place, stake = found.required("place", strict.whole), found.optional("stake", read_stake, None)
    if not 0 <= place <= LAST_PLACE:
        raise Refusal("not_whole", field="place", found=place)
    staked_at = found.required("staked_at", strict.moment) if stake else None
    return InSeries(found.required("id", strict.identifier), place, stake, staked_at)


def checked_season(name: str, first: date | None, last: date | None) -> Season:
    if first is None or last is None or last < first:
        raise Refusal("season_dates")
    return Season(checked_name(name), first, last)


def season_json(season: Season) -> dict[str, str]:
    return {"name": season.name, "first": season.first.isoformat(), "last": season.last.isoformat()}


def read_season(name: str, value: object) -> Season:
    found = strict.Fields(name, value, Season._fields)
    days = (found.required(key, _day) for key in ("first", "last"))
    return checked_season(found.required("name", strict.text), *days)


def _day(name: str, value: object) -> date:
    return strict.moment(name, f"{strict.text(name, value)}T12:00:00Z").date()
