"""The house rules of Hearts."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from ..options import OnlyWith, Rules

_PLAYED_TO_TARGET = OnlyWith("rounds", None)


@dataclass(frozen=True)
class HeartsRules(Rules):
    target: Annotated[int, range(10, 1001), _PLAYED_TO_TARGET] = 100
    rounds: Annotated[int | None, range(1, 51)] = None
    passing: Literal[
        "left_right", "left_right_hold", "left_right_across_hold", "rotating", "right", "none"
    ] = "left_right"
    moon: Literal["add", "subtract", "choice", "auto"] = "add"
    sun: bool = False
    jack: bool = False
    no_tricks: bool = False
    exact_target: Annotated[Literal["ends", "halves", "zero"], _PLAYED_TO_TARGET] = "ends"
    tie: Literal["share", "play_on"] = "share"


_CLASSIC = HeartsRules(passing="left_right_across_hold", tie="play_on")

PRESETS = {
    "basic": HeartsRules(),
    "classic": _CLASSIC,
    "omnibus": replace(_CLASSIC, jack=True, moon="choice"),
}
