"""Changing what is already recorded: entries, rules and starting totals; undo and redo."""

from collections.abc import Callable, Collection
from datetime import datetime

from ..formats.game_file import setup_json
from ..formats.log_json import Logged, as_logged
from ..ledger import correcting, undoing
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


def with_setup_changed(ledger: Ledger, wanted: Game, seen: str, throughout: Collection[str] = ()) -> Ledger:
    """The ledger under the rules and start of `wanted`. `seen` is the `setup_mark` that the writer had."""
    changed = correcting.change_setup(ledger, new_id(), wanted, now(), throughout)
    if changed is not ledger and seen != setup_mark(ledger.game):
        raise Refusal("rules_changed")
    return changed


def with_new_setup(stored: StoredGame, wanted: Game, seen: str) -> Game:
    return with_setup_changed(stored.ledger, wanted, seen).game


def change_setup(access: Access, wanted: Game, seen: str, throughout: Collection[str] = ()) -> None:
    decide(access, lambda ledger: with_setup_changed(ledger, wanted, seen, throughout))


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
