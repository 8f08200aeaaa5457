"""Games told apart by a column: the game's number or name, or its date."""

import re
from collections.abc import Iterator
from itertools import groupby

from .. import headings
from ..block import Block, counts_up
from ..dates import is_date


def _keys(block: Block, column: int) -> Iterator[str]:
    """For each line under the header. A blank or a label such as "Total" goes with the line above."""
    key = ""
    for line in block.lines[(block.at or 0) + 1 :]:
        cell = line.cells[column]
        if column == block.date_column:
            key = re.sub(r"[ T]\d+:.*", "", cell) if is_date(cell) else key
        elif cell and not headings.TOTAL.fullmatch(cell):
            key = cell
        yield key


def split(block: Block) -> list[Block]:
    """A column that never repeats counts rounds. So do dates over rounds that are numbered right through."""
    header = block.header.cells
    if not block.body or any(
        headings.ROUND.fullmatch(cell) and counts_up(block.numbers(at)) for at, cell in enumerate(header)
    ):
        return []
    named = [column for column in block.columns if headings.GAME.fullmatch(header[column])]
    keys = {column: _keys(block, column) for column in (*named, block.date_column) if column is not None}
    both = list(zip(*keys.values(), strict=True))
    if not keys or len(set(both)) == len(both):
        return []
    kept, games = [column for column in block.columns if column not in keys], []
    for key, lines in groupby(
        zip(both, block.lines[(block.at or 0) + 1 :], strict=True), lambda pair: pair[0]
    ):
        games.append(block.part([block.header, *(line for _, line in lines)], *block.titles, *key).only(kept))
    return [game for game in games if game.body]
