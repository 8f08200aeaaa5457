"""Dealing and passing in Hearts."""

from typing import NamedTuple

from ..sheet import Position
from .options import HeartsRules


class Deal(NamedTuple):
    cards_each: int
    take_out: tuple[str, ...]
    lead: str


DEALS = {
    3: Deal(17, ("2D",), "2C"),
    4: Deal(13, (), "2C"),
    5: Deal(10, ("2D", "2C"), "3C"),
    6: Deal(8, ("2D", "3D", "2C", "2S"), "3C"),
    7: Deal(7, ("2D", "2C", "2S"), "3C"),
}

HOLD = 0


def cycle(rules: HeartsRules, seats: int) -> tuple[int, ...]:
    """How many seats to the left the cards travel, round after round."""
    left, right = 1, seats - 1
    across = (seats // 2,) if seats % 2 == 0 else ()
    return {
        "left_right": (left, right),
        "left_right_hold": (left, right, HOLD),
        "left_right_across_hold": (left, right, *across, HOLD),
        "rotating": (*range(1, seats), HOLD),
        "right": (right,),
        "none": (HOLD,),
    }[rules.passing]


def distance(rules: HeartsRules, seats: int, rounds_played: int) -> int:
    steps = cycle(rules, seats)
    return steps[rounds_played % len(steps)]


def pass_to(rules: HeartsRules, seats: int, rounds_played: int) -> list[int] | None:
    step = distance(rules, seats, rounds_played)
    return None if step == HOLD else [(seat + step) % seats for seat in range(seats)]


def upcoming(rules: HeartsRules, position: Position) -> dict[str, object]:
    return {"pass_to": pass_to(rules, len(position.totals), position.rounds)}
