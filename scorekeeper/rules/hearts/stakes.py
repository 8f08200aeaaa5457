"""What hangs on the next round of Hearts, found by playing it out with the scoring code."""

from collections.abc import Iterator

from ..entries import Written
from ..sheet import Position, Stake
from .options import HeartsRules
from .rounds import ALL_HEARTS, HeartsRound
from .scoring import MOON, at_end, play


def stakes(rules: HeartsRules, now: Position) -> list[Stake]:
    if not at_end(rules, tuple(total + MOON for total in now.totals), now.rounds + 1):
        return []
    # The closer a moon comes to winning, the more likely it is to be tried.
    shooters = sorted(range(len(now.totals)), key=now.totals.__getitem__)
    moons = [stake for seat in shooters for stake in _moon(rules, now, seat)]
    return [*_ending(rules, now), *sorted(moons, key=lambda stake: stake.code == "moon_wins")]


def _ending(rules: HeartsRules, now: Position) -> Iterator[Stake]:
    seat = now.totals.index(max(now.totals))
    tied = now.totals.count(min(now.totals)) > 1
    if rules.tie == "play_on" and tied and at_end(rules, now.totals, now.rounds):
        yield Stake("playing_on", seat)
    elif rules.rounds is not None:
        yield Stake("last_round_unless_tied" if rules.tie == "play_on" else "last_round", seat)
    elif (gap := rules.target - now.totals[seat]) < MOON:
        points = tuple(gap * (other == seat) for other in range(len(now.totals)))
        after, reasons = play(rules, now, Written(points=points), now.dealer)
        if at_end(rules, after.totals, after.rounds):
            yield Stake("ends_unless_tied" if rules.tie == "play_on" else "ends", seat, gap)
        else:
            yield Stake(reasons[seat][-1].code, seat, gap)


def _moon(rules: HeartsRules, now: Position, seat: int) -> Iterator[Stake]:
    seats = range(len(now.totals))
    hearts = tuple(ALL_HEARTS * (other == seat) for other in seats)
    choice = "add" if rules.moon == "choice" else None
    # Said only if it holds whoever takes the jack.
    outcomes = [
        play(rules, now, HeartsRound(hearts=hearts, queen=seat, jack=jack, moon=choice), now.dealer)[
            0
        ].winners
        for jack in (seats if rules.jack else [None])
    ]
    if all(winners == (seat,) for winners in outcomes):
        yield Stake("moon_wins", seat)
    elif all(winners and seat not in winners for winners in outcomes):
        yield Stake("added_moon_loses" if choice else "moon_loses", seat)
