"""Lists of a group's games."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from sqlalchemy import exists, select, tuple_

from ..formats.log_json import Status
from ..rules import KINDS
from ..rules.kind import AnyKind
from ..store.database import reading
from ..store.models import GameRow, SeatRow
from ..store.summary import Summary

DAWN = time(5)
"""A game started before this hour belongs to the evening before."""


@dataclass(frozen=True)
class ListedGame:
    id: str
    kind: AnyKind
    status: Status
    players: tuple[str, ...]
    summary: Summary
    note: str
    started_at: datetime
    finished_at: datetime | None


@dataclass(frozen=True)
class Filter:
    status: Status | None = None
    """With None, every game but the deleted ones."""
    kind: str | None = None
    player_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    ids: Collection[str] | None = None


@dataclass(frozen=True)
class Page:
    games: list[ListedGame]
    more: bool


def evening_of(moment: datetime, zone: tzinfo) -> date:
    return (moment.astimezone(zone) - timedelta(hours=DAWN.hour)).date()


def start_of(evening: date, zone: tzinfo) -> datetime:
    return datetime.combine(evening, DAWN, zone)


def list_games(group_id: str | None, wanted: Filter, limit: int, older_than: str | None = None) -> Page:
    """The newest first. Pages go by the last game seen, so that each costs the same however deep."""
    query = select(GameRow.id).where(
        GameRow.status == wanted.status if wanted.status else GameRow.status != Status.DELETED,
        GameRow.id.in_(wanted.ids or ()) if group_id is None else GameRow.group_id == group_id,
    )
    if wanted.kind:
        query = query.where(GameRow.kind == wanted.kind)
    if wanted.player_id:
        query = query.where(
            exists().where(SeatRow.game_id == GameRow.id, SeatRow.player_id == wanted.player_id)
        )
    if wanted.since:
        query = query.where(GameRow.started_at >= wanted.since)
    if wanted.until:
        query = query.where(GameRow.started_at < wanted.until)
    with reading() as session:
        if older_than and (last := session.get(GameRow, older_than)) and last.group_id == group_id:
            query = query.where(tuple_(GameRow.started_at, GameRow.uid) < (last.started_at, last.uid))
        ids = session.scalars(
            query.order_by(GameRow.started_at.desc(), GameRow.uid.desc()).limit(limit + 1)
        ).all()
        rows = {
            row.id: row
            for row in session.scalars(select(GameRow).where(GameRow.id.in_(ids[:limit]))).unique()
        }
        return Page([_listed(rows[game_id]) for game_id in ids[:limit]], more=len(ids) > limit)


def _listed(row: GameRow) -> ListedGame:
    names = tuple(seat.player.name for seat in row.seats)
    summary = Summary(**row.summary)
    return ListedGame(
        row.id, KINDS[row.kind], Status(row.status), names, summary, row.note, row.started_at, row.finished_at
    )
