"""Two columns for each player: the round's points, and the running total."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from .. import headings
from ..block import Block, is_heading
from ..xlsx import Line


def _owners(names: Line) -> list[str]:
    """A blank or a bare "Total" belongs to the name on its left, and "Ann total" to Ann."""
    owners, stems = [""], [cell.rpartition(" ")[0] for cell in names.cells]
    for cell, stem in zip(names.cells, stems, strict=True):
        shares_stem = stem and (stem in names.cells or stems.count(stem) == 2)
        owners.append(
            owners[-1] if not cell or headings.TOTAL.fullmatch(cell) else stem if shares_stem else cell
        )
    return owners[1:]


def _runs_with(block: Block, points: int, totals: int) -> int:
    """In how many lines the total has gone up by the points."""
    steps = pairwise([0, *block.numbers(totals)])
    return sum(
        (new or 0) - (old or 0) == (gain or 0)
        for (old, new), gain in zip(steps, block.numbers(points), strict=True)
    )


def single(block: Block) -> list[Block]:
    if block.at is None:
        return []
    labels = [cell for cell in block.header.cells if cell]
    two_lines = (
        block.at > 0 and is_heading(block.lines[block.at - 1]) and 2 * len(set(labels)) <= len(labels) + 2
    )
    names, owned = block.lines[block.at - two_lines], defaultdict(list)
    for column, owner in enumerate(_owners(names)):
        if column in block.figure_columns:
            owned[owner].append(column)
    pairs = {
        name: max((columns, columns[::-1]), key=lambda pair: _runs_with(block, *pair))
        for name, columns in owned.items()
        if name and len(columns) == 2
    }
    if len(pairs) < 2 or 2 * sum(_runs_with(block, *pair) for pair in pairs.values()) <= len(pairs) * len(
        block.body
    ):
        return []
    rounds = [line for line in block.body if not any(map(headings.TOTAL.fullmatch, line.cells))] or block.body
    lines = [Line(names.number, ["#", *pairs])]
    lines += [
        Line(number, ["", *(cells[points] for points, _ in pairs.values())]) for number, cells in rounds
    ]
    lines.append(
        Line(rounds[-1].number, ["Total", *(rounds[-1].cells[total] for _, total in pairs.values())])
    )
    day = "" if block.date_column is None else rounds[0].cells[block.date_column]
    return [replace(block.part(lines, *block.titles, day), rows="points")]
