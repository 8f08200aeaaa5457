"""The sheet as JSON, for the API and `scorekeeper score --json`."""

from typing import Any

from ..rules.game import Game
from ..rules.sheet import Sheet


def sheet_json(game: Game, sheet: Sheet[Any], dealer: int | None = None) -> dict[str, object]:
    """`dealer` is one whom the table has chosen for the next round."""
    position = sheet.position
    upcoming = {
        "dealer": position.dealer if dealer is None else dealer,
        "seated": list(position.seating.seated),
        **game.kind.upcoming(game.turn.rules, position),
    }
    return {
        "players": list(game.players),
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
