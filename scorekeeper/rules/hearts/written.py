"""Whether points copied from paper could be a round of Hearts."""

from collections.abc import Sequence

from .options import HeartsRules
from .scoring import JACK, MOON, NO_TRICKS, SUN


def miscount(rules: HeartsRules, points: Sequence[int]) -> int | None:
    seats = range(len(points))
    readings = [list(points)]
    if rules.jack:
        readings = [[points[seat] - JACK * (seat == jack) for seat in seats] for jack in seats]
    if any(_is_moon(rules, cards) or _is_ordinary(rules, cards) for cards in readings):
        return None
    return sum(readings[0]) - MOON


def _is_ordinary(rules: HeartsRules, points: list[int]) -> bool:
    cards = [figure for figure in points if not (rules.no_tricks and figure == NO_TRICKS)]
    return sum(cards) == MOON and min(cards) >= 0


def _is_moon(rules: HeartsRules, points: list[int]) -> bool:
    others = len(points) - 1
    return any(
        (rules.moon != "subtract" and sorted(points) == [0] + [value] * others)
        or (rules.moon != "add" and sorted(points) == [-value] + [0] * others)
        for value in ((MOON, SUN) if rules.sun else (MOON,))
    )
