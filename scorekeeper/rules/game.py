"""A game as facts, and the two things done with it: check it, and replay it into a sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from .entries import Entry, Round, check_per_seat, check_seat, check_shape
from .kind import AnyKind
from .options import Rules
from .refusal import Refusal
from .sheet import Reason, Row, Sheet
from .text import checked_name, folded

MAX_ENTRIES = 2_000


@dataclass(frozen=True)
class Game:
    kind: AnyKind
    players: tuple[str, ...]
    rules: Rules
    start: tuple[int, ...]
    first_dealer: int = 0
    rounds_played: int = 0
    entries: tuple[Entry, ...] = ()

    @property
    def seats(self) -> int:
        return len(self.players)


def checked(game: Game) -> Game:
    """The game with tidy names and every round's dealer named, or a refusal."""
    game = replace(game, players=checked_players(game.kind, game.players))
    _check_start(game)
    check_length(len(game.entries))
    return with_entries(game, game.entries)


def with_entries(game: Game, given: Iterable[Entry]) -> Game:
    """Check entries one at a time, so that the first fault is the one named, even if `given` raises it."""
    entries: list[Entry] = []
    turn = game.first_dealer
    try:
        for entry in given:
            entries.append(checked_entry(game, entry, turn))
            turn = (dealer_of(entry, turn) + isinstance(entry, Round)) % game.seats
    except Refusal as refusal:
        refusal.entry = len(entries) + 1
        raise
    return replace(game, entries=tuple(entries))


def checked_entry(game: Game, entry: Entry, turn: int) -> Entry:
    """The entry as it is stored: a round names its dealer, by default the seat whose `turn` it is."""
    if isinstance(entry, Round) and entry.dealer is None:
        entry = replace(entry, dealer=turn)
    check_shape(entry, game.seats)
    game.kind.check(game.rules, entry, game.seats, dealer_of(entry, turn))
    return entry


def checked_players(kind: AnyKind, typed: Sequence[str]) -> tuple[str, ...]:
    if len(typed) not in kind.seats:
        raise Refusal("table_size", found=len(typed), least=kind.seats[0], most=kind.seats[-1])
    names = tuple(checked_name(name) for name in typed)
    for seat, name in enumerate(names):
        if folded(name) in map(folded, names[:seat]):
            raise Refusal("name_twice", name=name)
    return names


def check_length(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Refusal("too_many_entries", most=MAX_ENTRIES)


def _check_start(game: Game) -> None:
    check_seat("first_dealer", game.first_dealer, game.seats)
    check_per_seat("start", game.start, game.seats)
    if not 0 <= game.rounds_played <= MAX_ENTRIES:
        raise Refusal("rounds_played", found=game.rounds_played, most=MAX_ENTRIES)
    target = game.kind.target(game.rules)
    for seat, total in enumerate(game.start):
        if target is not None and total >= target:
            raise Refusal("start_at_target", seat=seat, found=total, target=target)


def dealer_of(entry: Entry, turn: int) -> int:
    return entry.dealer if isinstance(entry, Round) and entry.dealer is not None else turn


def replay(game: Game, known: Sequence[Row[Any]] = ()) -> Sheet[Any]:
    """Score a checked game to its end. `known` are rows for its first entries that need no scoring again."""
    kind, rules = game.kind, game.rules
    start = kind.begin(rules, game.start, game.rounds_played, game.first_dealer)
    rows = list(known)
    position = rows[-1].after if rows else start
    for entry in game.entries[len(rows) :]:
        if position.winners:
            break
        after, reasons = kind.play(rules, position, entry, dealer_of(entry, position.dealer))
        rows.append(Row(entry, position, after, tuple([_shared(tuple(seat)) for seat in reasons])))
        position = after
    return Sheet(start, tuple(rows), len(game.entries) - len(rows), kind.highest_wins)


@lru_cache(maxsize=4096)
def _shared(reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
    """The same few reasons recur. One copy of each spares the garbage collector a long game's thousands."""
    return reasons


def round_numbers(game: Game) -> list[int | None]:
    """The round that each entry is, counted or not; None for an entry between rounds."""
    numbers: list[int | None] = []
    rounds = game.rounds_played
    for entry in game.entries:
        rounds += isinstance(entry, Round)
        numbers.append(rounds if isinstance(entry, Round) else None)
    return numbers
