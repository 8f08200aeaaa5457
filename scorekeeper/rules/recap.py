"""The story of a game, read off its sheet."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from .sheet import Position, Sheet


class Moment(NamedTuple):
    seat: int
    points: int
    round: int


@dataclass(frozen=True)
class Recap:
    lead_changes: int
    biggest_round: Moment | None
    comeback: Moment | None
    """The furthest that a winner was behind the leader."""


def recap(sheet: Sheet[Any]) -> Recap:
    positions: list[Position] = [sheet.start, *(row.after for row in sheet.rows)]
    # A shared lead belongs to nobody, so drawing level and pulling ahead again is no change.
    leaders = [places.index(1) for places in map(sheet.places_at, positions) if places.count(1) == 1]
    changes = [
        Moment(seat, change, row.round)
        for row in sheet.rows
        if row.round
        for seat, change in enumerate(row.changes)
        if change
    ]
    deficits = [
        Moment(seat, abs(position.totals[ahead[0]] - position.totals[seat]), position.rounds)
        for position in positions[:-1]
        for seat in sheet.winners
        if seat in position.seating and seat not in (ahead := position.best(sheet.highest_wins))
    ]
    return Recap(
        lead_changes=sum(old != new for old, new in pairwise(leaders)),
        biggest_round=max(changes, key=lambda moment: abs(moment.points), default=None),
        comeback=max(deficits, key=lambda moment: moment.points, default=None),
    )
