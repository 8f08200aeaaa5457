"""Our own two CSV exports. They say who was away, and which rows are no rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ...rules import KINDS
from ...rules.entries import Adjust, Entry, Reseat, Written
from ...rules.game import Game, checked
from ...rules.kind import AnyKind
from ...rules.options import Rules
from ...rules.refusal import Refusal
from ..csv_export import GROUP_COLUMNS
from .block import Block
from .numbers import whole_number
from .table import as_typed
from .xlsx import Line


class Exported(NamedTuple):
    game: Game
    uid: str | None = None
    started: str = ""
    finished: bool = False


class _Row(NamedTuple):
    is_round: bool
    points: list[int | None]
    """None for whoever is away."""
    note: str


def exported_games(page: Block) -> list[Exported]:
    """Nothing for any other sheet, or for an export with nothing in it that other sheets lack."""
    header, *lines = page.lines
    if tuple(header.cells) in (GROUP_COLUMNS, GROUP_COLUMNS[:-1]):
        records = [(line, dict(zip(header.cells, line.cells, strict=True))) for line in lines]
        return [
            _of_a_group(page, list(each)) for _, each in groupby(records, lambda record: record[1]["game_id"])
        ]
    if (header.cells[0], header.cells[-1], page.lines[-1].cells[0]) != ("Round", "Note", "Total") or len(
        lines
    ) < 2:
        return []
    seats = range(1, len(header.cells) - 1)
    rows = [
        _Row(
            line.cells[0].isdigit(),
            [_figure(line, header.cells[at], line.cells[at]) for at in seats],
            as_typed(line.cells[-1]),
        )
        for line in lines[:-1]
    ]
    has_blanks_for_zeros = not any(0 in row.points for row in rows) and all(row.is_round for row in rows)
    if has_blanks_for_zeros or all(row.is_round and None not in row.points for row in rows):
        return []
    start = rows.pop(0).points if lines[0].cells[0] == "Start" else [0] * len(seats)
    return [Exported(_game(page.kind, page.rules, header.cells[1:-1], start, rows))]


def _figure(line: Line, name: str, cell: str) -> int | None:
    if cell and whole_number(cell) is None:
        raise Refusal("bad_cell", line=line.number, name=name, found=cell)
    return whole_number(cell)


def _of_a_group(page: Block, records: list[tuple[Line, dict[str, str]]]) -> Exported:
    first, rows = records[0][1], []
    kind = KINDS.get(first["game"], page.kind)
    names = list(dict.fromkeys(record["player"] for _, record in records))
    for _, each in groupby(records, lambda record: record[1]["entry"]):
        seats = {record["player"]: (line, record) for line, record in each}
        points = {
            name: _figure(line, name, record["points"])
            for name, (line, record) in seats.items()
            if record.get("away") != "1"
        }
        about = next(iter(seats.values()))[1]
        rows.append(_Row(bool(about["round"]), [points.get(name) for name in names], as_typed(about["note"])))
    opening = {record["player"]: record for _, record in reversed(records)}
    start = [
        (whole_number(opening[name]["total"]) or 0) - (whole_number(opening[name]["points"]) or 0)
        for name in names
    ]
    rules = page.rules if kind is page.kind else kind.presets["basic"]
    return Exported(
        _game(kind, rules, names, start, rows),
        first["game_id"] or None,
        first["started_at"],
        first["status"] == "finished",
    )


def _game(
    kind: AnyKind, rules: Rules, names: Sequence[str], start: Sequence[int | None], rows: list[_Row]
) -> Game:
    seated = _seated(rows[0]) if rows else tuple(range(len(names)))
    totals = tuple(total or 0 for total in start)
    game = Game(kind, tuple(map(as_typed, names)), rules, totals, next(iter(seated), 0), seated=seated)
    return checked(replace(game, entries=tuple(_entries(seated, rows))))


def _seated(row: _Row) -> tuple[int, ...]:
    return tuple(seat for seat, figure in enumerate(row.points) if figure is not None)


def _entries(seated: tuple[int, ...], rows: list[_Row]) -> Iterator[Entry]:
    for row in rows:
        points = tuple(figure or 0 for figure in row.points)
        if _seated(row) != seated:
            seated = _seated(row)
            yield Reseat(seated=seated, points=(0,) * len(points))
        if row.is_round or any(points):
            yield (Written if row.is_round else Adjust)(points=points, note=row.note)
