"""What the table screen says in a game of Hearts."""

from ...rules.game import Game
from ...rules.hearts import passing
from ...rules.hearts.options import HeartsRules
from ...rules.sheet import Position
from ..i18n import N_, _, ngettext
from ..text import card
from ..wording import Names, Reminders, dealers, deals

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
    assert isinstance(game.rules, HeartsRules)
    seats = game.seats
    ahead = range(len(passing.cycle(game.rules, seats)))
    steps = [passing.distance(game.rules, seats, now.rounds + rounds) for rounds in ahead]

    def receivers(seat: int) -> list[str]:
        return [names[(seat + step) % seats] if step else "" for step in steps]

    return Reminders(
        headline=[
            [deals(dealer, names, me) for dealer in dealers(now.dealer, seats)],
            [_direction(step, seats) for step in steps],
        ],
        details=[]
        if me is None
        else [[name and _("You pass to %(name)s", name=name) for name in receivers(me)]],
        by_seat=[[name and f"→ {name}" for name in receivers(seat)] for seat in range(seats)],
        once=[first_deal(seats)] if now.rounds == game.rounds_played else [],
    )


def _direction(step: int, seats: int) -> str:
    if step == passing.HOLD:
        return _("hold, no passing")
    if step == 1:
        return _("pass 3 cards LEFT")
    if step == seats - 1:
        return _("pass 3 cards RIGHT")
    if 2 * step == seats:
        return _("pass 3 cards ACROSS")
    return ngettext("pass 3 cards %(num)s seat LEFT", "pass 3 cards %(num)s seats LEFT", step)


def first_deal(seats: int) -> str:
    deal = passing.DEALS[seats]
    said = [
        ngettext("Deal %(num)s card each.", "Deal %(num)s cards each.", deal.cards_each),
        _("The %(card)s leads.", card=card(deal.lead)),
    ]
    if deal.take_out:
        said.insert(0, _("Take out %(cards)s.", cards=" ".join(map(card, deal.take_out))))
    return " ".join(said)
