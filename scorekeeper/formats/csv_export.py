"""Games as CSV that Excel and LibreOffice open as meant."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..rules.game import Game, replay
from ..rules.sheet import Sheet
from .game_file import GameFile

Cell = str | int | None
GROUP_COLUMNS = (
    *("game_id", "game", "started_at", "status", "entry", "round", "type"),
    *("seat", "player", "dealer", "points", "total", "reasons", "note", "away"),
)


def write_csv(rows: Iterable[Sequence[Cell]], separator: str = ",") -> Iterator[bytes]:
    yield "\ufeff".encode()  # Without the mark, Excel takes UTF-8 for the local code page.
    for row in rows:
        line = io.StringIO()
        # Quoted text is safe from whichever separator the reader assumes.
        writer = csv.writer(line, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow([_inert(cell) for cell in row])
        yield line.getvalue().encode()


def _inert(cell: Cell) -> Cell:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell


def game_rows(game: Game) -> Iterator[Sequence[Cell]]:
    """A column per player and a row of points per entry, with a blank for whoever was away."""
    sheet = replay(game)
    seats = sheet.took_part
    yield ["Round", *(game.players[seat] for seat in seats), "Note"]
    if any(sheet.start.totals):
        yield ["Start", *(sheet.start.totals[seat] if seat in game.seating else None for seat in seats), None]
    for row in sheet.rows:
        if row.round or any(row.changes):
            yield [
                row.round,
                *(None if row.is_away(seat) else row.changes[seat] for seat in seats),
                row.entry.note,
            ]
    yield ["Total", *(sheet.totals[seat] for seat in seats), None]


def group_rows(files: Iterable[GameFile]) -> Iterator[Sequence[Cell]]:
    """A row per player per entry, which is the shape that pivot tables want."""
    yield GROUP_COLUMNS
    for file in files:
        game, sheet = file.game, replay(file.game)
        took_part = sheet.took_part
        started, status = _started(file), _status(file, sheet)
        for number, row in enumerate(sheet.rows, 1):
            about = (file.id, game.kind.name, started, status, number, row.round, row.entry.type)
            for seat in took_part:
                change, away = row.changes[seat], int(seat not in row.after.seating)
                reasons = " ".join(reason.code for reason in row.reasons[seat])
                dealt = int(seat == row.dealer)
                total = row.after.totals[seat]
                yield (*about, seat, game.players[seat], dealt, change, total, reasons, row.entry.note, away)


def result_rows(files: Iterable[GameFile], players: Sequence[str]) -> Iterator[Sequence[Cell]]:
    """A row per game, and a column per player with the total of those who were at the table at the end."""
    yield ["Date", "Game", "Status", "Rounds", "Winner", *players]
    for file in files:
        game, sheet = file.game, replay(file.game)
        totals = {game.players[seat]: sheet.totals[seat] for seat in sheet.position.seating.seated}
        winners = ", ".join(game.players[seat] for seat in sheet.winners)
        yield [
            _started(file),
            game.kind.name,
            _status(file, sheet),
            sheet.position.rounds,
            winners,
            *map(totals.get, players),
        ]


def _started(file: GameFile) -> str | None:
    return f"{file.started_at:%Y-%m-%d %H:%M:%S}" if file.started_at else None


def _status(file: GameFile, sheet: Sheet[Any]) -> str:
    return "abandoned" if file.abandoned_at else "finished" if sheet.finished else "playing"
