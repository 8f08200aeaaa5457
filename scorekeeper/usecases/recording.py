"""Adding the next entry: exactly once, in order, whichever phone it comes from."""

from dataclasses import dataclass, replace
from enum import StrEnum

from ..formats.entry_json import entry_json, read_entry
from ..formats.log_json import Action, Logged, Status, Subject
from ..rules.entries import Entry, Round, check_seat
from ..rules.game import check_length, checked_entry
from ..rules.refusal import Refusal
from ..rules.thousand.options import ThousandRules
from ..rules.thousand.rounds import Redeal, check_contract
from ..store.ids import now
from ..store.open_game import OpenGame
from ..store.stored_game import Recorded, StoredGame
from .access import Access
from .corrections import Correction, apply_correction
from .games import changing


class Choice(StrEnum):
    """What the second phone wants done when its round is not the one already stored."""

    THEIRS = "theirs"
    MINE = "mine"
    BOTH = "both"


@dataclass(frozen=True)
class Outcome:
    stored: StoredGame
    entry_id: str | None
    """The stored entry that stands for the one sent. The sender's next entry comes after it."""
    added: bool


class Conflict(Exception):
    """The game went on without this entry. `theirs` took its place, or is None if nothing did."""

    def __init__(self, stored: StoredGame, mine: Entry, theirs: Recorded | None, id_taken: bool) -> None:
        self.stored = stored
        self.mine = mine
        self.theirs = theirs
        self.id_taken = id_taken
        self.alike = theirs is not None and _agree(theirs.entry, mine)


def append(access: Access, entry_id: str, after: str | None, entry: Entry) -> Outcome:
    """For programs: the entry is added only if `after` is still the last one."""
    with changing(access) as opened:
        if opened.slot(entry_id):
            return Outcome(opened.stored, entry_id, added=False)
        _check_playing(opened.stored)
        if after != opened.stored.last_id:
            raise Refusal("not_last")
        return _add(opened, entry_id, entry)


def record(
    access: Access, entry_id: str, after: str | None, entry: Entry, just_arrived: bool = False
) -> Outcome:
    """For people: as `append`, but a round that another phone has already entered alike counts as done.

    `just_arrived` says that `after` came from another phone a moment ago, perhaps unnoticed.
    """
    with changing(access) as opened:
        stored = opened.stored
        if opened.slot(entry_id):
            first = opened.written(entry_id)
            if first is None or _agree(read_entry(opened.kind, first[1]), entry):
                return Outcome(stored, entry_id, added=False)
            # The Back button brings up a used form, and what is entered in it must not vanish.
            raise Conflict(stored, _checked(stored, entry), stored.find(entry_id), id_taken=True)
        since = _entered_since(opened, after)
        # A fine that came in between is no rival to a round, nor a round to a fine.
        rival = next(
            (item for item in since if isinstance(item.entry, Round) == isinstance(entry, Round)), None
        )
        if rival and _agree(rival.entry, entry):
            return Outcome(stored, rival.id, added=False)
        if rival or (after is not None and stored.find(after) is None):
            raise Conflict(stored, _checked(stored, entry), rival, id_taken=False)
        if just_arrived and stored.recorded and _agree(stored.recorded[-1].entry, entry):
            raise Conflict(stored, _checked(stored, entry), stored.recorded[-1], id_taken=False)
        _check_playing(stored)
        return _add(opened, entry_id, entry)


def resolve(
    access: Access,
    entry_id: str,
    entry: Entry,
    choice: Choice,
    theirs: str | None,
    seen: int,
    last: str | None,
) -> Outcome:
    """Settle a `Conflict`, as it was shown: their entry at revision `seen`, and `last` ending the game."""
    with changing(access) as opened:
        stored = opened.stored
        if done := opened.written(entry_id):
            return Outcome(stored, done[0], added=False)
        if choice is Choice.THEIRS:
            return Outcome(stored, theirs or last, added=False)
        current = stored.find(theirs)
        if choice is Choice.MINE and current and current.revision == seen:
            return Outcome(
                apply_correction(opened, Correction(theirs, entry, seen), entry_id), theirs, added=True
            )
        if choice is Choice.BOTH and last == stored.last_id and not opened.slot(entry_id):
            _check_playing(stored)
            return _add(opened, entry_id, _as_next_round(stored, entry))
        raise Conflict(stored, _checked(stored, entry), current, id_taken=bool(opened.slot(entry_id)))


def _check_playing(stored: StoredGame) -> None:
    if stored.status is not Status.PLAYING:
        raise Refusal("game_over" if stored.status is Status.FINISHED else "game_abandoned")


def _checked(stored: StoredGame, entry: Entry) -> Entry:
    return checked_entry(stored.game, entry, stored.dealer)


def _add(opened: OpenGame, entry_id: str, given: Entry) -> Outcome:
    stored = opened.stored
    check_length(len(stored.recorded) + 1)
    entry = _checked(stored, given)
    number = stored.sheet.position.rounds + 1 if isinstance(entry, Round) else None
    opened.add(entry_id, entry)
    opened.log(
        Logged(now(), Action.RECORD, Subject.ENTRY, None, entry_json(entry), entry_id, number), entry_id
    )
    if isinstance(entry, Redeal):
        opened.set_hand(replace(stored.hand, declarer=None, bid=None))
    return Outcome(opened.save(), entry_id, added=True)


def _agree(stored: Entry, sent: Entry) -> bool:
    """Phones may differ on who dealt and still mean the same round, but a new note must not be lost."""
    ignored = {"dealer": None} | ({} if sent.note else {"note": None})
    return entry_json(stored) | ignored == entry_json(sent) | ignored


def _entered_since(opened: OpenGame, after: str | None) -> list[Recorded]:
    last_known = opened.slot(after)
    if after is not None and last_known is None:
        return []
    later = {slot.id for slot in opened.slots if not last_known or slot.position > last_known.position}
    return [item for item in opened.stored.recorded if item.id in later]


def _as_next_round(stored: StoredGame, entry: Entry) -> Entry:
    """The deal has moved on since the entry was made, unless its cards say who sat out."""
    if not isinstance(entry, Round):
        return entry
    try:
        return _checked(stored, replace(entry, dealer=None))
    except Refusal:
        return entry


def set_dealer(access: Access, after: str | None, seat: int) -> None:
    with changing(access) as opened:
        _check_same_deal(opened.stored, after)
        check_seat("dealer", seat, opened.stored.game.seats)
        if seat != opened.stored.dealer:
            opened.set_hand(replace(opened.stored.hand, dealer=seat, declarer=None, bid=None))
            opened.save()


def set_bid(access: Access, after: str | None, contract: tuple[int, int] | None) -> StoredGame:
    """Show a declarer and a bid to the table, or with None take them back."""
    with changing(access) as opened:
        stored, game = opened.stored, opened.stored.game
        if not isinstance(game.rules, ThousandRules):
            raise Refusal("not_found")
        _check_same_deal(stored, after)
        if contract:
            check_seat("declarer", contract[0], game.seats)
            check_contract(game.rules, *contract, game.seats, stored.dealer)
        declarer, bid = contract or (None, None)
        opened.set_hand(replace(stored.hand, declarer=declarer, bid=bid))
        return opened.save()


def _check_same_deal(stored: StoredGame, after: str | None) -> None:
    _check_playing(stored)
    if after != stored.last_id:
        raise Refusal("stale")
