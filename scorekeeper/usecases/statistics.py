"""Keeping a group's tally up to date without going through all its games each time.

Ratings depend on the order of games, so the tally is stored at every `CHECKPOINT` games and at the
latest one. Changing a game deletes the tallies from that game on; the next reader carries on from
the last that is left.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import delete, select, tuple_
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from ..formats.log_json import Status
from ..rules.kind import AnyKind
from ..store.database import reading, writing
from ..store.models import GameRow, GroupRow, SeatRow, TallyRow
from ..store.summary import Summary
from .roster import Player
from .tally import Career, Tally

CHECKPOINT = 250


def tally_of(group_id: str, kind: AnyKind) -> Tally:
    stored = select(TallyRow).filter_by(group_id=group_id, kind=kind.name).order_by(TallyRow.games.desc())
    with reading() as session:
        revision = _results_revision(session, group_id)
        latest = session.scalar(stored.limit(1))
    tally = Tally.from_json(latest.body) if latest else Tally()
    fresh = []
    while latest := _carry_on(group_id, kind, tally, latest):
        fresh.append(latest)
    if fresh:
        _store(group_id, revision, fresh)
    return tally


def _results_revision(session: Session, group_id: str) -> int | None:
    return session.scalar(select(GroupRow.results_revision).filter_by(id=group_id))


def _carry_on(group_id: str, kind: AnyKind, tally: Tally, latest: TallyRow | None) -> TallyRow | None:
    """Add the games up to the next checkpoint. None if there are no more."""
    query = select(GameRow.id, GameRow.started_at, GameRow.uid, GameRow.summary)
    query = query.filter_by(group_id=group_id, status=Status.FINISHED, kind=kind.name)
    if latest:
        query = query.where(tuple_(GameRow.started_at, GameRow.uid) > (latest.started_at, latest.uid))
    query = query.order_by(GameRow.started_at, GameRow.uid).limit(CHECKPOINT - tally.games % CHECKPOINT)
    players = defaultdict(list)
    with reading() as session:
        games = session.execute(query).all()
        if not games:
            return None
        seats = select(SeatRow.game_id, SeatRow.player_id).where(
            SeatRow.game_id.in_(game.id for game in games)
        )
        for game_id, player_id in session.execute(seats.order_by(SeatRow.seat)):
            players[game_id].append(player_id)
    for game in games:
        tally.add(kind, game.id, players[game.id], Summary(**game.summary))
    reached = {"games": tally.games, "started_at": games[-1].started_at, "uid": games[-1].uid}
    return TallyRow(group_id=group_id, kind=kind.name, body=tally.to_json(), **reached)


def _store(group_id: str, revision: int | None, rows: list[TallyRow]) -> None:
    superseded = (TallyRow.games % CHECKPOINT != 0) | (TallyRow.games >= rows[0].games)
    try:
        with writing(group_id) as session:
            if _results_revision(session, group_id) == revision:
                session.execute(
                    delete(TallyRow).filter_by(group_id=group_id, kind=rows[0].kind).where(superseded)
                )
                session.add_all(rows)
    except SQLAlchemyError as error:
        # The figures are right all the same; they will only be worked out again.
        logging.getLogger(__name__).warning("Statistics were not stored: %s", type(error).__name__)


def leaderboard(tally: Tally, players: Iterable[Player]) -> list[tuple[int, tuple[Player, Career]]]:
    """Each with a place. Places go by the rating as it is shown, so that equal figures share one."""
    active = [
        (player, tally.careers[player.id])
        for player in players
        if not player.retired and player.id in tally.careers and tally.careers[player.id].played
    ]
    active.sort(key=lambda leader: -round(leader[1].rating, 1))
    places: dict[float, int] = {}
    return [
        (places.setdefault(round(leader[1].rating, 1), place), leader)
        for place, leader in enumerate(active, 1)
    ]
