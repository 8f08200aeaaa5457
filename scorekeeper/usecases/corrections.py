"""Changing what is already recorded: entries, rules and starting totals; undo and redo."""

from dataclasses import dataclass, replace

from ..formats.entry_json import entry_json, read_entry
from ..formats.game_file import setup_json
from ..formats.log_json import Action, Logged, Subject, with_setup
from ..rules.entries import Entry, Round
from ..rules.game import Game, check_length, checked, checked_entry, dealer_of, round_numbers
from ..rules.refusal import Refusal
from ..store.ids import id_from, now
from ..store.models import ChangeRow
from ..store.open_game import OpenGame
from ..store.stored_game import StoredGame
from .access import Access
from .games import changing


@dataclass(frozen=True)
class Correction:
    """Replace an entry, delete it (`entry` is None), or with `insert` put a new one ahead of it."""

    entry_id: str | None
    entry: Entry | None
    seen: int
    """The entry's revision on the screen where the correction was made."""
    insert: bool = False


def turn_at(game: Game, index: int) -> int:
    """Whose turn it was to deal at this entry."""
    rounds = [entry for entry in game.entries[:index] if isinstance(entry, Round)]
    return (dealer_of(rounds[-1], 0) + 1) % game.seats if rounds else game.first_dealer


def corrected(stored: StoredGame, correction: Correction) -> Game:
    """The game as it would be. Previews and the correction itself both go through here."""
    game, index = stored.game, stored.index_of(correction.entry_id)
    if index is None:
        raise Refusal("entry_gone")
    if not correction.insert and stored.recorded[index].revision != correction.seen:
        raise Refusal("entry_changed")
    entries = list(game.entries)
    new = [checked_entry(game, correction.entry, turn_at(game, index))] if correction.entry else []
    entries[index : index + (not correction.insert)] = new
    check_length(len(entries))
    return replace(game, entries=tuple(entries))


def correct(access: Access, correction: Correction, write_id: str) -> None:
    with changing(access) as opened:
        if not _repeats(opened, correction, write_id):
            apply_correction(opened, correction, write_id)


def _repeats(opened: OpenGame, correction: Correction, write_id: str) -> bool:
    done = opened.written(write_id)
    if done is None and opened.slot(write_id):
        raise Refusal("stale")
    if done is None:
        return False
    sent = entry_json(correction.entry) if correction.entry else {}
    if bool(sent) != bool(done[1]) or any(done[1].get(key) != value for key, value in sent.items()):
        raise Refusal("entry_changed")  # The same form, sent again with other figures.
    return True


def apply_correction(opened: OpenGame, correction: Correction, write_id: str) -> StoredGame:
    stored = opened.stored
    game = corrected(stored, correction)
    index, slot = stored.index_of(correction.entry_id), opened.slot(correction.entry_id)
    assert index is not None
    assert slot
    old = None if correction.insert else stored.game.entries[index]
    new = game.entries[index] if correction.entry else None
    if new == old:
        return stored
    if new and correction.insert:
        opened.add(write_id, new, before=slot)
    else:
        opened.put(slot, new)
    number = round_numbers(game if new else stored.game)[index]
    entry_id = write_id if correction.insert else slot.id
    before, after = old and entry_json(old), new and entry_json(new)
    opened.log(Logged(now(), Action.CORRECT, Subject.ENTRY, before, after, entry_id, number), write_id)
    return opened.save()


def with_new_setup(stored: StoredGame, wanted: Game, seen: str) -> Game:
    """The game under the rules and start of `wanted`. `seen` is the `setup_mark` that the writer had."""
    if seen != setup_mark(stored.game):
        raise Refusal("rules_changed")
    game = with_setup(stored.game, setup_json(wanted))
    try:
        return checked(game)
    except Refusal as refusal:
        if refusal.entry is None:
            raise
        number, refusal.entry = round_numbers(game)[refusal.entry - 1], None
        raise Refusal("rules_break_round", round=number, cause=refusal) from None


def setup_mark(game: Game) -> str:
    return id_from(repr(setup_json(game)))


def change_setup(access: Access, wanted: Game, seen: str) -> None:
    with changing(access) as opened:
        before, after = setup_json(opened.stored.game), setup_json(wanted)
        if before != after:
            with_new_setup(opened.stored, wanted, seen)
            opened.row.setup = after
            opened.log(Logged(now(), Action.CORRECT, Subject.SETUP, before, after), None)
            opened.save()


def undo(access: Access, seen: int, write_id: str) -> Logged | None:
    """Take back the latest change to entries or rules. None if this write was carried out before."""
    with changing(access) as opened:
        if _done_before(opened, seen, write_id):
            return None
        row, stored = opened.row, opened.stored
        if row.undo_revision is not None:
            change = opened.session.get_one(ChangeRow, (row.id, row.undo_revision))
            row.undo_revision = change.below
        elif stored.recorded:
            # A game that came in whole has no steps to retrace, so its last entry goes.
            last, number = stored.recorded[-1], round_numbers(stored.game)[-1]
            change = ChangeRow(
                subject=Subject.ENTRY, entry_id=last.id, round=number, after=entry_json(last.entry)
            )
        else:
            raise Refusal("nothing_to_undo")
        return _reverse(opened, change, Action.UNDO, write_id)


def redo(access: Access, seen: int, write_id: str) -> Logged | None:
    with changing(access) as opened:
        if _done_before(opened, seen, write_id):
            return None
        row = opened.row
        if row.redo_revision is None:
            raise Refusal("nothing_to_redo")
        change = opened.session.get_one(ChangeRow, (row.id, row.redo_revision))
        row.redo_revision = change.below
        return _reverse(opened, change, Action.REDO, write_id)


def _done_before(opened: OpenGame, seen: int, write_id: str) -> bool:
    if opened.written(write_id):
        return True
    if seen != opened.row.revision:
        raise Refusal("stale")
    return False


def _reverse(opened: OpenGame, change: ChangeRow, action: Action, write_id: str) -> Logged:
    if slot := opened.slot(change.entry_id):
        opened.put(slot, change.before and read_entry(opened.kind, change.before))
    else:
        opened.row.setup = change.before
    logged = Logged(
        now(), action, Subject(change.subject), change.after, change.before, change.entry_id, change.round
    )
    opened.log(logged, write_id)
    opened.save()
    return logged
