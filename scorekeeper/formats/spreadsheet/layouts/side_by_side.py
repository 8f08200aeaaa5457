"""Games beside one another, with an empty column between."""

from itertools import groupby

from ....rules.text import folded
from .. import headings
from ..block import Block


def split(block: Block) -> list[Block]:
    """An empty column may also just space the players of one game out."""
    used = [bool(block.header.cells[column] or any(block.cells(column))) for column in block.columns]
    runs = [list(columns) for is_used, columns in groupby(block.columns, used.__getitem__) if is_used]
    parts = [
        block.only(columns)
        for columns in runs
        if sum(bool(block.header.cells[column]) for column in columns) > 1
    ]
    if len(parts) < 2 or len(parts) < len(runs) or not all(part.body for part in parts):
        return []
    names = [folded(cell) for cell in block.header.cells if cell]
    repeats = len(set(names)) < len(names) and not any(map(_is_a_pair, parts))
    return (
        parts
        if repeats or any(2 * part.adding_up(_unlabelled(part)) > len(part.body) for part in parts)
        else []
    )


def _is_a_pair(part: Block) -> bool:
    return all(map(headings.is_known, part.header.cells))


def _unlabelled(part: Block) -> list[int]:
    return [
        column for column in part.figure_columns if not headings.is_known(part.header.cells[column] or "#")
    ]
