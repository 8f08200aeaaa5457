"""What the rules make of a game: positions, rows and reasons."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from .entries import Entry


class Reason(NamedTuple):
    """One part of a seat's change. With 0 points it is a mark only."""

    code: str
    points: int
    detail: object = None


Reasons = list[list[Reason]]
"""Each seat's reasons for one entry."""


class Stake(NamedTuple):
    """Something that the next round could do to a seat."""

    code: str
    seat: int
    points: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """All that scoring needs to know between two entries. `dealer` deals next."""

    totals: tuple[int, ...]
    rounds: int
    dealer: int
    winners: tuple[int, ...] = ()


P = TypeVar("P", bound=Position)


@dataclass(frozen=True, slots=True)
class Row(Generic[P]):
    entry: Entry
    before: P
    after: P
    reasons: tuple[tuple[Reason, ...], ...]

    @property
    def changes(self) -> tuple[int, ...]:
        return tuple(new - old for new, old in zip(self.after.totals, self.before.totals, strict=True))

    @property
    def round(self) -> int | None:
        return self.after.rounds if self.after.rounds > self.before.rounds else None

    @property
    def dealer(self) -> int | None:
        return None if self.round is None else (self.after.dealer - 1) % len(self.reasons)


@dataclass(frozen=True)
class Sheet(Generic[P]):
    start: P
    rows: tuple[Row[P], ...]
    uncounted: int
    highest_wins: bool

    @property
    def position(self) -> P:
        return self.rows[-1].after if self.rows else self.start

    @property
    def totals(self) -> tuple[int, ...]:
        return self.position.totals

    @property
    def winners(self) -> tuple[int, ...]:
        return self.position.winners

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def places(self) -> tuple[int, ...]:
        return self.places_at(self.position)

    def places_at(self, position: Position) -> tuple[int, ...]:
        """Each seat's place, shared where tied. A winner is first even with a worse total."""
        sign = -1 if self.highest_wins else 1
        ranks = [(seat not in position.winners, sign * total) for seat, total in enumerate(position.totals)]
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def points_of(reasons: Iterable[Reason]) -> int:
    return sum([reason.points for reason in reasons])


def as_given(code: str, points: Iterable[int]) -> Reasons:
    """Reasons for an entry that states its own points."""
    return [[Reason(code, figure)] if figure else [] for figure in points]
