"""Columns of figures that are no player's, under headings that we do not know. A fixed sum shows them up."""

from itertools import combinations

from .. import headings
from ..block import Block

_MOST_SPARE = 2
_MOST_COLUMNS = 10


def dropped(block: Block) -> list[Block]:
    """Only if no line adds up with them, the first lines all do without, and no other choice does that."""
    header = block.header.cells
    named = [
        column for column in block.figure_columns if header[column] and not headings.is_known(header[column])
    ]
    if len(block.body) < 2 or len(named) > _MOST_COLUMNS or block.adding_up(named):
        return []
    rows = [[figure or 0 for figure in row] for row in zip(*map(block.numbers, named), strict=True)]
    if len(named) > 3 and all(sum(row) == 2 * row[-1] for row in rows):  # The last is the sum of the others.
        return [
            block.noting("column_skipped", name=header[named[-1]]).only(
                at for at in block.columns if at != named[-1]
            )
        ]
    for size in range(1, _MOST_SPARE + 1):
        fitting = [
            spare
            for spare in combinations(named, size)
            if block.sample.adding_up([column for column in named if column not in spare])
            == len(block.sample.body)
        ]
        if len(fitting) == 1:
            for column in fitting[0]:
                block = block.noting("column_skipped", name=header[column])
            return [block.only(column for column in block.columns if column not in fitting[0])]
    return []
