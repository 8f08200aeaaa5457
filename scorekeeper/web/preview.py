"""What a correction or a change of rules would do, before it is saved."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..rules.game import Game, replay
from ..rules.sheet import Sheet
from ..words.i18n import _
from ..words.text import listed
from .board import Board


class Side(NamedTuple):
    totals: Sequence[int]
    tags: list[str]
    outcome: str
    uncounted: int


class Preview:
    def __init__(self, board: Board, game: Game, was: str = "", becomes: str = "") -> None:
        """`was` and `becomes` describe the entry, if it is one that changes."""
        self.was, self.becomes = was, becomes
        self.rules = board.wording.differences(board.game.rules, game.rules)
        self.before = _side(board, board.game, board.sheet)
        self.after = _side(board, game, replay(game))


def _side(board: Board, game: Game, sheet: Sheet[Any]) -> Side:
    tags = [
        ""
        if sheet.finished
        else ", ".join(tag.text for tag in board.wording.tags(game, sheet.position, seat))
        for seat in range(game.seats)
    ]
    winners = listed([game.players[seat] for seat in sheet.winners])
    outcome = _("Winner: %(names)s", names=winners) if winners else _("The game goes on")
    return Side(sheet.totals, tags, outcome, sheet.uncounted)
