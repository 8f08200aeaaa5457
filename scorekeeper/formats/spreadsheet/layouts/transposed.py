"""A row for each player, and a column for each round."""

import re

from .. import headings
from ..block import Block, count, counts_up, is_figure
from ..xlsx import Line


def _round_numbers(line: Line) -> list[int]:
    return [int(found[1]) for cell in line.cells if (found := re.fullmatch(r"\D{0,12}(\d{1,3})\.?", cell))]


def _name_column(lines: list[Line]) -> int | None:
    for column, cells in enumerate(zip(*(line.cells for line in lines), strict=True)):
        if all(re.search(r"^\D+$", cell) and not is_figure(cell) for cell in cells) and len(
            set(cells)
        ) == len(cells):
            return column
    return None


def turned(block: Block) -> list[Block]:
    """Its header numbers the rounds. So does "Player 1, Player 2", under which the rows add up."""
    at = next((at for at, line in enumerate(block.lines) if len(_round_numbers(line)) > 1), None)
    if at is None:
        return []
    header, rows = block.lines[at], [line for line in block.lines[at + 1 :] if count(line)[1]]
    numbers, names = sorted(_round_numbers(header)), _name_column(rows)
    if names is None or numbers[0] != 1 or not counts_up(numbers) or len(rows) < 2:
        return []
    if (
        headings.ASIDE.fullmatch(header.cells[names])
        or (block.at or at) < at
        or 2 * block.adding_up(block.figure_columns) > len(rows)
    ):
        return []

    def order(column: int) -> tuple[bool, list[int]]:
        own = _round_numbers(Line(0, [header.cells[column]]))
        return not own, own

    columns = sorted(
        (column for column in range(len(header.cells)) if column != names and header.cells[column]), key=order
    )
    lines = [Line(header.number, ["#", *(row.cells[names] for row in rows)])]
    lines += [
        Line(header.number, [header.cells[column], *(row.cells[column] for row in rows)])
        for column in columns
    ]
    return [block.part(lines, *(" ".join(line.cells) for line in block.lines[:at]))]
