"""A game as it was loaded: plain values that outlive their transaction."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from ..formats.game_file import GameFile
from ..ledger.changes import Status
from ..ledger.ledger import Ledger
from ..rules.entries import Entry
from ..rules.game import Game
from ..rules.sheet import Sheet


@dataclass(frozen=True)
class Hand:
    """The hand in progress in its released shape. The app itself uses the ledger's."""

    after: str | None = None
    dealer: int | None = None
    declarer: int | None = None
    bid: int | None = None


@dataclass
class Slot:
    """A row of `entries`. Its figures are for the players that the game had when it was written."""

    id: str
    position: int
    body: str
    removed: bool
    revision: int
    at: datetime


class Recorded(NamedTuple):
    id: str
    entry: Entry
    revision: int
    """The game's revision when this entry last changed."""


@dataclass(frozen=True)
class StoredGame:
    id: str
    group_id: str
    uid: str
    game: Game
    recorded: tuple[Recorded, ...]
    player_ids: tuple[str, ...]
    revision: int
    status: Status
    note: str
    started_at: datetime
    changed_at: datetime
    finished_at: datetime | None
    abandoned_at: datetime | None
    deleted_at: datetime | None
    can_undo: bool
    can_redo: bool
    saved_hand: Hand
    sheet: Sheet[Any]
    loaded: Ledger | None = field(default=None, repr=False)
    as_called: bool = False

    @cached_property
    def ledger(self) -> Ledger:
        return self.loaded or Ledger.of(self.game, [item.id for item in self.recorded])

    @property
    def last_id(self) -> str | None:
        return self.recorded[-1].id if self.recorded else None

    @cached_property
    def hand(self) -> Hand:
        last_round = self.ledger.last_round.id if self.ledger.last_round else None
        return self.saved_hand if self.saved_hand.after == last_round else Hand(after=last_round)

    @property
    def dealer(self) -> int:
        """Who deals the next round: the seat that the table named, or else the one whose turn it is."""
        turn: int = self.sheet.position.dealer
        return turn if self.hand.dealer is None else self.hand.dealer

    def index_of(self, entry_id: str | None) -> int | None:
        return next((index for index, item in enumerate(self.recorded) if item.id == entry_id), None)

    def find(self, entry_id: str | None) -> Recorded | None:
        return next((item for item in self.recorded if item.id == entry_id), None)

    @property
    def file(self) -> GameFile:
        ids = tuple(item.id for item in self.recorded)
        times = self.started_at, self.finished_at, self.abandoned_at
        return GameFile(self.game, ids, self.uid, self.note, *times, self.ledger.hand)
