"""A row for each game, with only its final totals."""

from dataclasses import replace
from itertools import combinations

from .. import headings
from ..block import Block
from ..numbers import whole_number
from . import paired

_MOST_SPARE = 3
_MOST_COLUMNS = 16


def _rows(block: Block, columns: list[int]) -> list[list[int]]:
    return [
        [figure for column in columns if (figure := whole_number(line.cells[column])) is not None]
        for line in block.body
    ]


def _are_totals(block: Block, columns: list[int]) -> bool:
    """With a fixed sum, each row holds several whole rounds. Without one, most have a winner."""
    rows, miscount = _rows(block, columns), block.kind.miscount
    if not all(len(row) in block.kind.seats for row in rows):
        return False
    if miscount is None:
        return 2 * sum(max(row) >= (block.kind.target(block.rules) or 0) for row in rows) > len(rows)
    whole = -(miscount(block.rules, [0, 0, 0]) or -1)
    return all(sum(row) % whole == 0 and sum(row) > whole for row in rows)


def one_for_each_row(block: Block) -> list[Block]:
    header = block.header.cells
    named = [
        column for column in block.figure_columns if header[column] and not headings.is_known(header[column])
    ]
    is_keyed = block.date_column is not None or any(map(headings.GAME.fullmatch, header))
    if not block.body or not (is_keyed or len(block.body) > 1) or paired.single(block):
        return []
    sample = block.sample
    spare = range(_MOST_SPARE + 1 if is_keyed and block.kind.miscount and len(named) <= _MOST_COLUMNS else 1)
    readings = [
        [column for column in named if column not in out]
        for size in spare
        for out in combinations(named, size)
    ]
    if any(2 * sample.adding_up(columns) > len(sample.body) for columns in readings):
        return []
    columns = next((columns for columns in readings if _are_totals(sample, columns)), None)
    has_rounds = block.numbering is not None and not headings.GAME.fullmatch(header[block.numbering])
    if columns is None or has_rounds or not _are_totals(block, columns):
        return []
    for column in block.figure_columns:
        if column not in columns:
            block = block.noting("column_skipped", name=header[column])
    days = [""] * len(block.body) if block.date_column is None else block.cells(block.date_column)
    games = (
        block.part([block.header, line], *block.titles, day).only(columns)
        for line, day in zip(block.body, days, strict=True)
    )
    return [
        replace(game, rows="points", is_result=True, remarks=() if at else game.remarks)
        for at, game in enumerate(games)
    ]
