"""The sheet as JSON, for the API and `scorekeeper score --json`."""

from typing import Any

from ..rules.game import Game
from ..rules.sheet import Sheet


def sheet_json(game: Game, sheet: Sheet[Any]) -> dict[str, object]:
    position = sheet.position
    upcoming = {"dealer": position.dealer, **game.kind.upcoming(game.rules, position)}
    return {
        "totals": list(sheet.totals),
        "finished": sheet.finished,
        "winners": list(sheet.winners),
        "uncounted": sheet.uncounted,
        "rows": [
            {
                "changes": list(row.changes),
                "totals": list(row.after.totals),
                "reasons": [
                    [{"code": why.code, "points": why.points} for why in seat] for seat in row.reasons
                ],
            }
            for row in sheet.rows
        ],
        "next": None if sheet.finished else upcoming,
    }
