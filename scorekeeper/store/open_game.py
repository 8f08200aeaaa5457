"""One game inside a transaction: load its ledger, write what has changed, keep the derived columns true."""

import json
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from ..formats.entry_json import entry_json, hand_json, read_entry, read_hand
from ..formats.game_file import setup_json
from ..formats.log_json import Logged, as_change, as_logged, with_setup
from ..ledger.changes import Action, Change, Status, Subject
from ..ledger.ledger import Ledger, Line
from ..ledger.undoing import steps
from ..rules import KINDS
from ..rules.entries import Entry, widened
from ..rules.game import Game
from ..rules.kind import AnyKind
from ..rules.refusal import Refusal
from ..rules.sheet import Sheet
from .ids import new_id, now
from .models import ChangeRow, EntryRow, GameRow, SeatRow
from .players import players_named
from .recent_sheets import sheet_of
from .series import touch_series
from .stored_game import Hand, Recorded, StoredGame
from .summary import forget_tallies, summarise


@dataclass
class Slot:
    """A row of `entries`. Its figures are for the players that the game had when it was written."""

    id: str
    position: int
    body: str
    removed: bool
    revision: int
    at: datetime


def encode(entry: Entry) -> str:
    return json.dumps(entry_json(entry), separators=(",", ":"))


@lru_cache(maxsize=4096)
def decode(kind: AnyKind, body: str, seats: int = 0) -> Entry:
    return widened(read_entry(kind, json.loads(body)), seats)


def hand_column(ledger: Ledger) -> dict[str, object]:
    return {"after": ledger.last_round and ledger.last_round.id, **hand_json(ledger.hand)}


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
    """`commit` takes a ledger that commands have made of `ledger`. The methods below it are its steps."""

    def __init__(self, session: Session, game_id: str) -> None:
        row = session.get(GameRow, game_id)
        if row is None:
            raise Refusal("not_found")
        self.session, self.row, self.kind = session, row, KINDS[row.kind]
        columns = select(*(getattr(EntryRow, field.name) for field in fields(Slot))).filter_by(
            game_id=game_id
        )
        self.slots = [Slot(*values) for values in session.execute(columns.order_by(EntryRow.position))]
        self._unsaved: list[Change] = []
        setup = self._setup()
        self.stored = self._stored(
            setup, tuple([as_change(setup, each) for each in read_log(session, game_id)])
        )
        """The game as opened, or as last saved."""

    @property
    def ledger(self) -> Ledger:
        return self.stored.ledger

    def _setup(self) -> Game:
        names = tuple(seat.player.name for seat in self.row.seats)
        return with_setup(Game(self.kind, names, self.kind.presets["basic"], ()), self.row.setup)

    def _stored(self, setup: Game, log: tuple[Change, ...]) -> StoredGame:
        row = self.row
        lines = [
            Line(slot.id, decode(self.kind, slot.body, setup.seats), slot.revision, slot.removed)
            for slot in self.slots
        ]
        ledger = Ledger(setup, tuple(lines), log, revision=row.revision, note=row.note)
        ledger = replace(ledger, abandoned=bool(row.abandoned_at), deleted=bool(row.deleted_at))
        hand = {name: value for name, value in row.hand.items() if value is not None}
        if hand.pop("after", None) == (ledger.last_round and ledger.last_round.id):
            ledger = replace(ledger, hand=read_hand(self.kind, hand))
        undo, redo = steps(ledger)
        return StoredGame(
            id=row.id,
            group_id=row.group_id,
            uid=row.uid,
            game=ledger.game,
            sheet=sheet_of(row.id, ledger.game),
            recorded=tuple([Recorded(line.id, line.entry, line.revision) for line in ledger.standing]),
            player_ids=tuple(seat.player.id for seat in row.seats),
            revision=row.revision,
            status=Status(row.status),
            note=row.note,
            started_at=row.started_at,
            changed_at=row.changed_at,
            finished_at=row.finished_at,
            abandoned_at=row.abandoned_at,
            deleted_at=row.deleted_at,
            can_undo=bool(undo),
            can_redo=bool(redo),
            saved_hand=Hand(*(row.hand.get(field.name) for field in fields(Hand))),
            loaded=ledger,
            as_called=self.kind.usually_called(setup.rules) if row.as_called is None else row.as_called,
        )

    def commit(self, ledger: Ledger, played_at: datetime | None = None) -> StoredGame:
        """`played_at` is for entries that come from another copy of the game."""
        old, row = self.ledger, self.row
        if ledger.revision == old.revision:
            return self.stored
        for seat in range(old.setup.seats, ledger.setup.seats):
            (player,) = players_named(self.session, row.group_id, [ledger.setup.players[seat]])
            player.retired = False
            row.seats.append(SeatRow(seat=seat, player=player))
        slots, ahead = {slot.id: slot for slot in self.slots}, None
        for line in reversed(ledger.lines):
            if line.id not in slots:
                slots[line.id] = self.add(line.id, line.entry, ahead, played_at)
            elif line.revision > old.revision:
                self.put(slots[line.id], None if line.removed else line.entry)
            ahead = slots[line.id]
        if [slot.id for slot in self.slots] != [line.id for line in ledger.lines]:
            self._put_in_order([slots[line.id] for line in ledger.lines])
        for change in ledger.log[len(old.log) :]:
            self.log(as_logged(change), change.id)
        row.setup, row.hand, row.note = setup_json(ledger.setup), hand_column(ledger), ledger.note
        row.abandoned_at = (row.abandoned_at or now()) if ledger.abandoned else None
        row.deleted_at = (row.deleted_at or now()) if ledger.deleted else None
        return self.save()

    def add(
        self, entry_id: str, entry: Entry, before: Slot | None = None, at: datetime | None = None
    ) -> Slot:
        """Put a new entry last, or ahead of `before`."""
        index = self.slots.index(before) if before else len(self.slots)
        position = before.position if before else 1 + max((slot.position for slot in self.slots), default=0)
        if before:
            later = update(EntryRow).where(EntryRow.game_id == self.row.id, EntryRow.position >= position)
            self.session.execute(later.values(position=EntryRow.position + 1))
            for moved in self.slots[index:]:
                moved.position += 1
        slot = Slot(entry_id, position, encode(entry), False, self.row.revision + 1, at or now())
        self.slots.insert(index, slot)
        self.session.connection().execute(insert(EntryRow), {"game_id": self.row.id, **vars(slot)})
        return slot

    def _put_in_order(self, slots: list[Slot]) -> None:
        self.slots = slots
        for position, slot in enumerate(slots, 1):
            slot.position = position
            self.session.execute(
                update(EntryRow).filter_by(game_id=self.row.id, id=slot.id).values(position=position)
            )

    def put(self, slot: Slot, entry: Entry | None) -> None:
        """Change an entry, bring it back, or with None remove it."""
        slot.body = encode(entry) if entry else slot.body
        slot.removed = entry is None
        slot.revision = self.row.revision + 1
        changed = update(EntryRow).filter_by(game_id=self.row.id, id=slot.id)
        self.session.execute(changed.values(body=slot.body, removed=slot.removed, revision=slot.revision))

    def log(self, change: Logged, write_id: str | None) -> None:
        change = replace(change, id=write_id or new_id())
        self._unsaved.append(as_change(self._setup(), change))
        values = change_columns(self.row.id, self.row.revision + len(self._unsaved), change)
        self.session.connection().execute(insert(ChangeRow), values)

    def save(self) -> StoredGame:
        row, was = self.row, self.stored
        row.revision += max(1, len(self._unsaved))
        row.changed_at = now()
        stored = self._stored(self._setup(), (*was.ledger.log, *self._unsaved))
        self._unsaved.clear()
        derive(row, stored.game, stored.sheet, self.slots)
        self.write_row()
        if Status.FINISHED in (row.status, was.status):
            forget_tallies(self.session, row.group_id, since=row)
        if (row.status, was.status) != (Status.PLAYING, Status.PLAYING):
            touch_series(self.session, row.series_id, but=row.id)
        self.stored = replace(stored, status=Status(row.status), finished_at=row.finished_at)
        return self.stored

    def write_row(self) -> None:
        self.session.flush()

    def slot(self, entry_id: str | None) -> Slot | None:
        """The entry of this id, even if it has been removed."""
        return next((slot for slot in self.slots if slot.id == entry_id), None)

    def written(self, write_id: str) -> tuple[str | None, Any] | None:
        """If a write of this id was carried out: the entry that it changed, and what it changed it to."""
        change = self.ledger.change(write_id)
        return (change.edit.entry_id, as_logged(change).after) if change else None

    def set_hand(self, hand: Hand) -> None:
        self.row.hand = vars(hand)


def change_columns(game_id: str, revision: int, logged: Logged) -> dict[str, Any]:
    values = {**vars(logged), "game_id": game_id, "revision": revision}
    values["write_id"] = values.pop("id") or new_id()
    return values


def read_log(session: Session, game_id: str) -> list[Logged]:
    row = ChangeRow
    columns = select(
        row.at,
        row.action,
        row.subject,
        row.before,
        row.after,
        row.entry_id,
        row.round,
        row.write_id,
        row.also,
    )
    return [
        Logged(at, Action(action), Subject(subject), before, after, entry_id, number, change_id, tuple(also))
        for at, action, subject, before, after, entry_id, number, change_id, also in session.execute(
            columns.filter_by(game_id=game_id).order_by(row.revision)
        )
    ]
