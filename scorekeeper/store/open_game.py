"""One game inside a transaction: load it, change it, and keep its derived columns true."""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm import Session

from ..formats.entry_json import entry_json, read_entry
from ..formats.log_json import Action, Logged, Status, Subject, with_setup
from ..rules import KINDS
from ..rules.entries import Entry
from ..rules.game import Game
from ..rules.kind import AnyKind
from ..rules.refusal import Refusal
from ..rules.sheet import Sheet
from .ids import now
from .models import ChangeRow, EntryRow, GameRow, PlayerRow, SeatRow
from .recent_sheets import sheet_of
from .stored_game import Hand, Recorded, StoredGame
from .summary import forget_tallies, summarise

# Saving a round is the hot path, so its statements are built once and bypass the session's bookkeeping.
_GAME = select(GameRow.__table__).where(GameRow.id == bindparam("id"))
_SEATS = (
    select(PlayerRow.id, PlayerRow.name)
    .join(SeatRow)
    .where(SeatRow.game_id == bindparam("id"))
    .order_by(SeatRow.seat)
)
_UPDATE_GAME = update(GameRow).where(GameRow.id == bindparam("game_id"))
_ENTRIES = (
    select(EntryRow.id, EntryRow.position, EntryRow.body, EntryRow.removed, EntryRow.revision, EntryRow.at)
    .where(EntryRow.game_id == bindparam("id"))
    .order_by(EntryRow.position)
)
_WRITE = select(ChangeRow.entry_id, ChangeRow.after).where(
    ChangeRow.game_id == bindparam("id"), ChangeRow.write_id == bindparam("write")
)
_ADD_ENTRY = insert(EntryRow)
_ADD_CHANGE = insert(ChangeRow)


@dataclass
class Slot:
    """A row of `entries`."""

    id: str
    position: int
    body: str
    removed: bool
    revision: int
    at: datetime


def encode(entry: Entry) -> str:
    return json.dumps(entry_json(entry), separators=(",", ":"))


@lru_cache(maxsize=4096)
def decode(kind: AnyKind, body: str) -> Entry:
    return read_entry(kind, json.loads(body))


@lru_cache(maxsize=256)
def _set_up(kind: AnyKind, names: tuple[str, ...], setup: str) -> Game:
    return with_setup(Game(kind, names, kind.presets["basic"], ()), json.loads(setup))


def derive(row: GameRow, game: Game, sheet: Sheet[Any], slots: list[Slot]) -> None:
    counted = [slot for slot in slots if not slot.removed][: len(sheet.rows)]
    row.finished_at = counted[-1].at if sheet.finished else None
    row.summary = vars(summarise(game, sheet))
    row.status = status_of(row, sheet)


def status_of(row: GameRow, sheet: Sheet[Any]) -> Status:
    if row.deleted_at:
        return Status.DELETED
    if row.abandoned_at:
        return Status.ABANDONED
    return Status.FINISHED if sheet.finished else Status.PLAYING


class OpenGame:
    def __init__(self, session: Session, game_id: str) -> None:
        self.session, self._connection = session, session.connection()
        found = self._connection.execute(_GAME, {"id": game_id}).first()
        if found is None:
            raise Refusal("not_found")
        self._columns = found._asdict()
        self.row = GameRow(**self._columns)
        """Not part of the session: `save` writes what has changed in it."""
        self.kind = KINDS[self.row.kind]
        self.slots = [Slot(*values) for values in self._connection.execute(_ENTRIES, {"id": game_id}).all()]
        self._seats = self._connection.execute(_SEATS, {"id": game_id}).all()
        game = self._game()
        self.stored = self._stored(game, sheet_of(game_id, game))
        """The game as opened, or as last saved; always with the players that it was opened with."""

    def _game(self) -> Game:
        names = tuple(player.name for player in self._seats)
        entries = tuple([decode(self.kind, slot.body) for slot in self.slots if not slot.removed])
        return replace(_set_up(self.kind, names, json.dumps(self.row.setup)), entries=entries)

    def _stored(self, game: Game, sheet: Sheet[Any]) -> StoredGame:
        row = self.row
        slots = [slot for slot in self.slots if not slot.removed]
        return StoredGame(
            id=row.id,
            group_id=row.group_id,
            uid=row.uid,
            game=game,
            sheet=sheet,
            recorded=tuple(
                Recorded(slot.id, entry, slot.revision)
                for slot, entry in zip(slots, game.entries, strict=True)
            ),
            player_ids=tuple(player.id for player in self._seats),
            revision=row.revision,
            status=Status(row.status),
            note=row.note,
            started_at=row.started_at,
            changed_at=row.changed_at,
            finished_at=row.finished_at,
            abandoned_at=row.abandoned_at,
            deleted_at=row.deleted_at,
            can_undo=row.undo_revision is not None or bool(slots),
            can_redo=row.redo_revision is not None,
            saved_hand=Hand(**row.hand),
        )

    def slot(self, entry_id: str | None) -> Slot | None:
        """The entry of this id, even if it has been removed."""
        return next((slot for slot in self.slots if slot.id == entry_id), None)

    def written(self, write_id: str) -> tuple[str | None, Any] | None:
        """If a write of this id was carried out: the entry that it changed, and what it changed it to."""
        found = self._connection.execute(_WRITE, {"id": self.row.id, "write": write_id}).first()
        return (found.entry_id, found.after) if found else None

    def add(self, entry_id: str, entry: Entry, before: Slot | None = None) -> None:
        """Put a new entry last, or ahead of `before`."""
        index = self.slots.index(before) if before else len(self.slots)
        position = before.position if before else 1 + max((slot.position for slot in self.slots), default=0)
        if before:
            later = update(EntryRow).where(EntryRow.game_id == self.row.id, EntryRow.position >= position)
            self.session.execute(later.values(position=EntryRow.position + 1))
        slot = Slot(entry_id, position, encode(entry), False, self.row.revision + 1, now())
        self.slots.insert(index, slot)
        self._connection.execute(_ADD_ENTRY, {"game_id": self.row.id, **vars(slot)})

    def put(self, slot: Slot, entry: Entry | None) -> None:
        """Change an entry, bring it back, or with None remove it."""
        slot.body = encode(entry) if entry else slot.body
        slot.removed = entry is None
        slot.revision = self.row.revision + 1
        changed = update(EntryRow).filter_by(game_id=self.row.id, id=slot.id)
        self.session.execute(changed.values(body=slot.body, removed=slot.removed, revision=slot.revision))

    def set_hand(self, hand: Hand) -> None:
        self.row.hand = vars(hand)

    def log(self, change: Logged, write_id: str | None) -> None:
        """A change of entries or rules also goes on the undo stack, and its undoing on the redo stack."""
        row = self.row
        revision, below = row.revision + 1, None
        if change.action is Action.UNDO:
            below, row.redo_revision = row.redo_revision, revision
        elif change.subject in (Subject.ENTRY, Subject.SETUP):
            below, row.undo_revision = row.undo_revision, revision
            if change.action is not Action.REDO:
                row.redo_revision = None
        values = {"game_id": row.id, "revision": revision, "write_id": write_id, "below": below}
        self._connection.execute(_ADD_CHANGE, {**values, **vars(change)})

    def save(self) -> StoredGame:
        row, game = self.row, self._game()
        sheet = sheet_of(row.id, game)
        derive(row, game, sheet, self.slots)
        row.revision += 1
        row.changed_at = now()
        self.write_row()
        if Status.FINISHED in (row.status, self.stored.status):
            forget_tallies(self.session, row.group_id, since=row)
        self.stored = self._stored(game, sheet)
        return self.stored

    def write_row(self) -> None:
        # Only what differs, so that the indexes are left alone.
        changed = {
            name: new for name, old in self._columns.items() if (new := getattr(self.row, name)) != old
        }
        if changed:
            self._connection.execute(_UPDATE_GAME, {"game_id": self.row.id, **changed})
            self._columns |= changed


def read_log(session: Session, game_id: str) -> list[Logged]:
    changes = session.scalars(select(ChangeRow).filter_by(game_id=game_id).order_by(ChangeRow.revision))
    return [
        Logged(
            row.at, Action(row.action), Subject(row.subject), row.before, row.after, row.entry_id, row.round
        )
        for row in changes
    ]
