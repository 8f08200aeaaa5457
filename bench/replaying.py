"""Replaying a game takes time in proportion to its length."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scorekeeper.formats.game_file import read_game_file
from scorekeeper.rules import KINDS
from scorekeeper.rules.game import Game, replay

from .games import long_game
from .harness import Figure, medians, ratio


def _endless(kind: str, length: int) -> Game:
    """Every tenth entry takes the totals back to where they began, so that all of them count."""
    document = long_game(kind, length, random.Random(1))
    for end in range(9, length, 10):
        sheet = replay(read_game_file({**document, "entries": document["entries"][end - 9 : end]}).game)
        back = [start - total for start, total in zip(sheet.start.totals, sheet.totals, strict=True)]
        document["entries"][end] = {"type": "adjust", "points": back}
    game = read_game_file(document).game
    assert len(replay(game).rows) == length
    return game


def measure(folder: Path) -> Iterator[Figure]:
    for kind in KINDS:
        long, short = medians([partial(replay, _endless(kind, length)) for length in (2000, 200)], 50)
        yield ratio(f"Replaying 2,000 entries of {kind}, against 200", long, short, 12)
