"""What the table screen says in a game of Hearts."""

from ...rules.game import Game
from ...rules.hearts import passing
from ...rules.hearts.options import HeartsRules
from ...rules.seating import Seating
from ...rules.sheet import Position
from ..i18n import N_, _, ngettext
from ..text import card
from ..wording import Names, Reminders, dealers, deals, is_new_table

STAKES = {
    "ends": N_("%(name)s ends the game with %(points)s more"),
    "ends_unless_tied": N_("%(name)s ends the game with %(points)s more, unless the lowest are tied"),
    "exact_halves": N_("%(name)s: exactly %(points)s more halves the total"),
    "exact_zero": N_("%(name)s goes back to 0 with exactly %(points)s more"),
    "last_round": N_("This is the last round"),
    "last_round_unless_tied": N_("This is the last round, unless the lowest are tied"),
    "playing_on": N_("Tied for lowest: play on until one player is lowest"),
    "moon_loses": N_("A moon now would lose %(name)s the game"),
    "added_moon_loses": N_("Adding a moon now would lose %(name)s the game"),
    "moon_wins": N_("A moon now would win %(name)s the game"),
}

MOMENTS = {
    "moon": ("🌙", N_("%(name)s shoots the moon!")),
    "sun": ("🌞", N_("%(name)s shoots the sun!")),
}


def reminders(game: Game, now: Position, names: Names, me: int | None) -> Reminders:
    rules, seating = game.turn.rules, now.seating
    assert isinstance(rules, HeartsRules)
    coming = range(now.rounds, now.rounds + len(passing.cycle(rules, seating)))
    passes = [passing.pass_to(rules, seating, rounds) or [None] * game.seats for rounds in coming]

    def receivers(seat: int) -> list[str]:
        return ["" if (other := pass_to[seat]) is None else names[other] for pass_to in passes]

    return Reminders(
        headline=[
            [deals(dealer, names, me) for dealer in dealers(now.dealer, seating)],
            [_direction(passing.distance(rules, seating, rounds), seating) for rounds in coming],
        ],
        details=[]
        if me is None
        else [[name and _("You pass to %(name)s", name=name) for name in receivers(me)]],
        by_seat=[[name and f"→ {name}" for name in receivers(seat)] for seat in range(game.seats)],
        once=[first_deal(seating.size, changed=seating != game.seating or bool(game.entries))]
        if is_new_table(game)
        else [],
    )


def _direction(step: int, seating: Seating) -> str:
    if step == passing.HOLD:
        return _("hold, no passing")
    if step == 1:
        return _("pass 3 cards LEFT")
    if step == seating.steps_right:
        return _("pass 3 cards RIGHT")
    if step == seating.steps_across:
        return _("pass 3 cards ACROSS")
    return ngettext("pass 3 cards %(num)s seat LEFT", "pass 3 cards %(num)s seats LEFT", step)


def first_deal(seats: int, changed: bool = False) -> str:
    """`changed` says that cards may be out of the pack from a table of another size."""
    deal = passing.DEALS[seats]
    said = [
        ngettext("Deal %(num)s card each.", "Deal %(num)s cards each.", deal.cards_each),
        _("The %(card)s leads.", card=card(deal.lead)),
    ]
    if deal.take_out:
        said.insert(0, _("Take out %(cards)s.", cards=" ".join(map(card, deal.take_out))))
    elif changed:
        said.insert(0, _("Play with the whole pack."))
    return " ".join(said)
