"""The sheets of games being played, so that one more round does not mean scoring them all again.

Nothing here is trusted by its id or its age. A row is reused only where the game, as just loaded,
still has the same set-up and the same entries up to it.
"""

import threading
from collections import OrderedDict
from dataclasses import replace
from itertools import takewhile
from typing import Any

from ..rules.game import Game, replay
from ..rules.sheet import Sheet

MOST_GAMES = 64
MOST_ROWS = 100

_recent: OrderedDict[str, tuple[Game, Sheet[Any]]] = OrderedDict()
_lock = threading.Lock()


def sheet_of(game_id: str, game: Game) -> Sheet[Any]:
    setup = replace(game, entries=())
    with _lock:
        found = _recent.pop(game_id, None)
    pairs = zip(found[1].rows, game.entries, strict=False) if found and found[0] == setup else ()
    same = takewhile(lambda pair: pair[0].entry is pair[1] or pair[0].entry == pair[1], pairs)
    sheet = replay(game, [row for row, _ in same])
    if len(sheet.rows) <= MOST_ROWS:
        with _lock:
            _recent[game_id] = setup, sheet
            if len(_recent) > MOST_GAMES:
                _recent.popitem(last=False)
    return sheet
