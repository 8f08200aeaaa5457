"""From one game's table of figures to each round's points."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import sub

from ...rules.entries import Written
from ...rules.game import Game, checked
from ...rules.refusal import Refusal
from .block import Block, Rows
from .cells import Remark
from .reading import Points, Reading, running
from .table import Figures, Table, read_table


def read_block(block: Block, said: Rows | None, named: Collection[str]) -> Reading:
    """A person may have `said` what the rows hold, and `named` columns as players'."""
    kind, rules, remarks = block.kind, block.rules, list(block.remarks)
    table = read_table(list(block.lines), kind, remarks, named)
    game = checked(Game(kind, table.names, rules, start=(0,) * len(table.names)))
    if len(table.rows) > 1 and not any(table.rows[0].figures) and table.rows[0].label != "1":
        remarks.append(Remark("starting_line", {"line": table.rows.pop(0).line}))
    rows = block.rows or said or _points_or_totals(table, game)
    rounds, totals = _without_totals_row(table, rows, game)
    if totals and not table.totals:
        remarks.append(Remark("totals_line", {"line": totals.line}))
    if rows == "totals" and kind.miscount is None:
        _refuse_open_blanks(table.names, rounds)
    entries = [
        Written(points=points, note=row.note)
        for points, row in zip(_points(rounds, rows), rounds, strict=True)
    ]
    stated = _filled(totals) if totals else None
    game, finished = checked(replace(game, entries=tuple(entries))), table.finished or block.is_result
    reading = Reading(game, rows, tuple(remarks), stated, finished=finished, has_rounds=not block.is_result)
    return _with_its_first_dealer(reading)


def _with_its_first_dealer(reading: Reading) -> Reading:
    """Who dealt matters to the rules where the dealer sits out, and a sheet does not say."""
    others = (
        replace(reading, game=replace(reading.game, first_dealer=seat)).corrected(reading.points)
        for seat in range(reading.game.seats)
    )
    return next((each for each in others if each.departure() is None), reading)


def _filled(row: Figures) -> Points:
    return tuple(figure or 0 for figure in row.figures)


def _points(rounds: Sequence[Figures], rows: Rows) -> list[Points]:
    if rows == "points":
        return [_filled(row) for row in rounds]
    totals = [(0,) * len(rounds[0].figures)]
    for row in rounds:
        totals.append(
            tuple(old if new is None else new for old, new in zip(totals[-1], row.figures, strict=True))
        )
    return [tuple(map(sub, new, old)) for old, new in pairwise(totals)]


def _refuse_open_blanks(names: Sequence[str], rounds: Sequence[Figures]) -> None:
    """Under a total, a blank may mean zero or no change. Without a fixed sum, nothing tells which."""
    for above, row in pairwise(rounds):
        for name, old, new in zip(names, above.figures, row.figures, strict=True):
            if old and new is None:
                raise Refusal("blank_total", line=row.line, name=name)


def _without_totals_row(table: Table, rows: Rows, game: Game) -> tuple[list[Figures], Figures | None]:
    """A last line that repeats the totals is a totals row, labelled or not, unless it is a round too."""
    *above, last = table.rows
    if table.totals or not above or _filled(last) != running(_points(above, rows))[-1]:
        return table.rows, table.totals
    if table.numbered:
        is_round = last.numbered
    elif game.kind.miscount:
        is_round = game.kind.miscount(game.rules, _points(table.rows, rows)[-1]) is None
    else:
        is_round = len(above) == 1 and rows == "points"
    return (table.rows, None) if is_round else (above, last)


def _points_or_totals(table: Table, game: Game) -> Rows:
    miscount = game.kind.miscount
    if miscount is None:
        raise Refusal("points_or_totals")

    def off(rows: Rows) -> int:
        rounds, _ = _without_totals_row(table, rows, game)
        faults = (miscount(game.rules, points) for points in _points(rounds, rows))
        return sum(max(1, abs(over)) for over in faults if over is not None)

    as_points, as_totals = off("points"), off("totals")
    # One reading must fit far better than the other; a slip of the pencil moves neither much.
    if len(table.rows) == 1 or 2 * as_points < as_totals:
        return "points"
    if 2 * as_totals < as_points:
        return "totals"
    raise Refusal("points_or_totals")
