"""What tells two versions of one game apart."""

from typing import NamedTuple

from ..ledger.ledger import Ledger
from ..rules.game import round_numbers
from . import WORDINGS
from .i18n import _, ngettext
from .log import STATUS
from .text import spoken_names
from .wording import per_seat

MOST_SHOWN = 12


class Version(NamedTuple):
    state: str
    totals: str
    own: list[str]
    """What this one has and the other has not."""


def differences(one: Ledger, other: Ledger) -> tuple[Version, Version]:
    return _version(one, other), _version(other, one)


def _version(ledger: Ledger, other: Ledger) -> Version:
    game, sheet = ledger.game, ledger.sheet
    wording, names = WORDINGS[game.kind.name], spoken_names(game.players)
    seats = max(game.seats, other.game.seats)
    shared = {line.id: line.entry for line in other.with_players(("",) * seats).standing}
    own = wording.differences(other.game.rules, game.rules)
    widened = ledger.with_players(("",) * seats).standing
    for line, entry, number, turn in zip(
        widened, game.entries, round_numbers(game), game.turns, strict=False
    ):
        if shared.get(line.id) != line.entry:
            label = [_("Round %(number)s", number=number)] if number else []
            own.append(": ".join([*label, wording.describe(entry, names, turn.seating)]))
    if ledger.hand.dealer != other.hand.dealer:
        own.append(f"{_('Dealer')}: {names[ledger.turn.dealer]}")
    if ledger.note and ledger.note != other.note:
        own.append(f"{_('Note')}: {ledger.note}")
    rounds = ngettext("%(num)s round", "%(num)s rounds", sheet.position.rounds)
    present = [name if seat in sheet.took_part else "" for seat, name in enumerate(names)]
    shown = own if len(own) <= MOST_SHOWN else [*own[:MOST_SHOWN], "…"]
    return Version(f"{rounds} · {_(STATUS[ledger.status])}", per_seat(present, sheet.totals), shown)
