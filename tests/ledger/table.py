"""Ledgers and rounds for tests. Ann deals first."""

from datetime import UTC, datetime
from itertools import count

from scorekeeper.formats.entry_json import read_entry
from scorekeeper.formats.game_file import read_game_file
from scorekeeper.ledger.ledger import Ledger
from scorekeeper.rules.entries import Round, Written

AT = datetime(2026, 1, 1, tzinfo=UTC)
_ids = count()


def new_id():
    return f"id-{next(_ids)}"


def ledger_of(document):
    """Its entries have the ids e1, e2 and so on."""
    game = read_game_file(document).game
    return Ledger.of(game, [f"e{number}" for number in range(1, len(game.entries) + 1)])


def entry_in(ledger, document):
    return read_entry(ledger.game.kind, document)


def deal(number, dealer=None):
    """A round that is like no other."""
    return Written(points=(number, -number, number, -number), dealer=dealer)


def rounds_of(ledger):
    return [line for line in ledger.standing if isinstance(line.entry, Round)]


def deals(ledger):
    return [line.entry.points[0] for line in rounds_of(ledger)]


def dealers(ledger):
    """Of each round, and then of the next."""
    seats = [*(line.entry.dealer for line in rounds_of(ledger)), ledger.turn.dealer]
    return " ".join(ledger.game.players[seat] for seat in seats)
