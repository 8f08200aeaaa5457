"""The series that games belong to."""

from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from ..formats.series_json import LAST_PLACE, InSeries, read_stake
from ..ledger.changes import Status
from .ids import new_id, new_key
from .models import GameRow, SeriesRow

IN_ORDER = GameRow.series_place, GameRow.started_at, GameRow.uid


def series_ids(session: Session, group_id: str, wanted: Sequence[InSeries]) -> list[str]:
    """Those that the group lacks are added, and a later stake is taken over."""
    known = select(SeriesRow).where(
        SeriesRow.group_id == group_id, SeriesRow.uid.in_({each.uid for each in wanted})
    )
    rows = {row.uid: row for row in session.scalars(known)}
    for each in wanted:
        if each.uid not in rows:
            rows[each.uid] = SeriesRow(
                id=new_id(), group_id=group_id, uid=each.uid, score_key=new_key(), watch_key=new_key()
            )
            session.add(rows[each.uid])
        row = rows[each.uid]
        if each.stake and each.staked_at and (row.staked_at is None or row.staked_at < each.staked_at):
            row.stake, row.staked_at = each.stake._asdict(), each.staked_at
            touch_series(session, row.id)
    return [rows[each.uid].id for each in wanted]


def relink(session: Session, game_id: str, series_id: str, place: int) -> None:
    """A game that is first of its series here follows another elsewhere. Its own rematches go with it."""
    here = session.execute(select(GameRow.series_id, GameRow.series_place).filter_by(id=game_id)).one()
    if place and not here.series_place and here.series_id != series_id:
        moved = update(GameRow).filter_by(series_id=here.series_id)
        session.execute(moved.values(series_id=series_id, series_place=GameRow.series_place + place))
        touch_series(session, series_id)


def in_series(session: Session, game: GameRow) -> InSeries:
    row = session.get_one(SeriesRow, game.series_id)
    stake = read_stake("stake", row.stake) if row.stake else None
    return InSeries(row.uid, min(game.series_place, LAST_PLACE), stake, row.staked_at)


def games_in(session: Session, series_id: str | None) -> list[str]:
    """Oldest first, without those that are deleted."""
    games = select(GameRow.id).where(GameRow.series_id == series_id, GameRow.status != Status.DELETED)
    return list(session.scalars(games.order_by(*IN_ORDER)))


def touch_series(session: Session, series_id: str | None, but: str = "") -> None:
    """Give its games a new revision, so that open phones fetch what they show of the series again."""
    games = update(GameRow).where(GameRow.series_id == series_id, GameRow.id != but)
    session.execute(games.values(revision=GameRow.revision + 1))
