"""The hand in progress: what is known of a deal before it is played out."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from .entries import E, Entry, Shaped
from .sheet import P, Position
from .turn import Turn


@dataclass(frozen=True, kw_only=True)
class Declaration(Shaped):
    """What a game's table settles before the play. Its fields are fields of the round that follows."""

    def check(self, turn: Turn) -> None:
        """Refuse what cannot have been declared at this turn."""

    @classmethod
    def forced(cls, turn: Turn, position: Position) -> Self | None:
        """What the rules leave the table no choice about."""
        return None

    def mended(self, turn: Turn) -> Self:
        """As much of it as still holds under these rules."""
        return self

    def _shared_with(self, entry: Entry) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name in entry.shapes}

    def is_that_of(self, entry: Entry) -> bool:
        shared = self._shared_with(entry)
        return bool(shared) and all(
            (getattr(entry, name) or 0) == (value or 0) for name, value in shared.items()
        )

    def put_into(self, entry: E) -> E:
        return replace(entry, **self._shared_with(entry))


@dataclass(frozen=True)
class Hand:
    dealer: int | None = None
    """A dealer whom the table chose, in place of the one whose turn it is."""
    declared: Declaration | None = None

    def dealing(self, position: P) -> P:
        return position if self.dealer is None else replace(position, dealer=self.dealer)
