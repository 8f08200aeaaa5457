"""A group's named seasons."""

from collections.abc import Iterable

from sqlalchemy.orm import Session

from ..formats.series_json import MOST_SEASONS, Season, read_season, season_json
from ..rules.refusal import Refusal
from ..rules.text import folded
from ..store.database import reading, writing
from ..store.models import GroupRow


def _by_name(session: Session, group_id: str) -> dict[str, Season]:
    stored = (read_season("season", each) for each in session.get_one(GroupRow, group_id).seasons or ())
    return {folded(season.name): season for season in stored}


def _store(session: Session, group_id: str, seasons: dict[str, Season]) -> None:
    if len(seasons) > MOST_SEASONS:
        raise Refusal("too_many_seasons", most=MOST_SEASONS)
    latest_first = sorted(seasons.values(), key=lambda season: season.first, reverse=True)
    session.get_one(GroupRow, group_id).seasons = [season_json(season) for season in latest_first]


def seasons_of(group_id: str) -> list[Season]:
    """The latest first."""
    with reading() as session:
        return list(_by_name(session, group_id).values())


def save_season(group_id: str, season: Season) -> None:
    """One of the same name gets these dates."""
    with writing(group_id) as session:
        _store(session, group_id, _by_name(session, group_id) | {folded(season.name): season})


def remove_season(group_id: str, name: str) -> None:
    with writing(group_id) as session:
        kept = _by_name(session, group_id)
        kept.pop(folded(name), None)
        _store(session, group_id, kept)


def add_missing(session: Session, group_id: str, seasons: Iterable[Season]) -> None:
    _store(
        session, group_id, {folded(season.name): season for season in seasons} | _by_name(session, group_id)
    )
