"""Changing what is already recorded: entries, rules and starting totals; undo and redo."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from ..formats.game_file import setup_json
from ..formats.log_json import Logged, as_logged
from ..ledger import correcting, rule_changes, undoing
from ..ledger.changes import Status
from ..ledger.correcting import Correction as Correction
from ..ledger.ledger import Ledger
from ..rules.entries import RuleChange
from ..rules.game import Game
from ..rules.refusal import Refusal
from ..store.ids import id_from, new_id, now
from ..store.open_game import OpenGame
from ..store.stored_game import StoredGame
from .access import Access
from .games import changing, decide


def turn_at(game: Game, index: int) -> int:
    """Whose turn it was to deal at this entry."""
    return game.turns[min(index, len(game.entries))].dealer


def tried(stored: StoredGame, correction: Correction) -> Ledger:
    """The ledger as it would be, for a preview."""
    return correcting.correct(stored.ledger, new_id(), correction, now())


def corrected(stored: StoredGame, correction: Correction) -> Game:
    return tried(stored, correction).game


def correct(access: Access, correction: Correction, write_id: str) -> None:
    with changing(access) as opened:
        apply_correction(opened, correction, write_id)


def apply_correction(opened: OpenGame, correction: Correction, write_id: str) -> StoredGame:
    return opened.commit(correcting.correct(opened.ledger, write_id, correction, now()))


def setup_mark(game: Game) -> str:
    """Stands for the start and the rules, those that came in on the way included."""
    on_the_way = [dict(entry.rules) for entry in game.entries if isinstance(entry, RuleChange)]
    return id_from(repr(setup_json(game)), *map(repr, on_the_way))


def _check_seen(old: Ledger, new: Ledger, seen: str) -> Ledger:
    """`seen` is the `setup_mark` that the writer had."""
    if new is not old and seen != setup_mark(old.game):
        raise Refusal("rules_changed")
    return new


def with_new_setup(stored: StoredGame, wanted: Game, seen: str) -> Game:
    """The game as it would be, had it begun with the rules and the start of `wanted`."""
    return _check_seen(
        stored.ledger, correcting.change_setup(stored.ledger, new_id(), wanted, now()), seen
    ).game


def change_setup(access: Access, wanted: Game, seen: str) -> None:
    decide(access, lambda old: _check_seen(old, correcting.change_setup(old, new_id(), wanted, now()), seen))


def with_new_rules(
    ledger: Ledger, wanted: Game, seen: str, from_here: bool, write_id: str | None = None
) -> Ledger:
    """The ledger with the start of `wanted`, and its rules in force now."""
    return _check_seen(
        ledger, rule_changes.change_rules(ledger, write_id or new_id(), wanted, from_here, now()), seen
    )


def way_to_new_rules(
    ledger: Ledger, wanted: Game, seen: str, from_here: bool
) -> tuple[Ledger, Refusal | None]:
    """For a preview. Rules that do not fit the rounds played are tried from here on, with the reason."""
    try:
        return with_new_rules(ledger, wanted, seen, from_here), None
    except Refusal as refusal:
        if refusal.code != "rules_break_round":
            raise
        if not from_here and ledger.status is Status.PLAYING:
            with suppress(Refusal):
                return with_new_rules(ledger, wanted, seen, from_here=True), refusal
        raise Refusal("rules_for_next_game", cause=refusal) from None


def change_rules(
    access: Access, wanted: Game, seen: str, from_here: bool, write_id: str | None = None
) -> None:
    decide(access, lambda ledger: with_new_rules(ledger, wanted, seen, from_here, write_id))


def undo(access: Access, seen: int, write_id: str) -> Logged | None:
    """Take back the latest step. None if this write was carried out before."""
    return _step(undoing.undo, access, seen, write_id)


def redo(access: Access, seen: int, write_id: str) -> Logged | None:
    return _step(undoing.redo, access, seen, write_id)


def _step(
    take: Callable[[Ledger, str, int, datetime], Ledger], access: Access, seen: int, write_id: str
) -> Logged | None:
    with changing(access) as opened:
        ledger = take(opened.ledger, write_id, seen, now())
        if ledger is opened.ledger:
            return None
        opened.commit(ledger)
        return as_logged(ledger.log[-1])
