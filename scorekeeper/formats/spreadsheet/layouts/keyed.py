"""Games told apart by a column: the game's number or name, or its date."""

import re
from collections.abc import Iterator
from itertools import groupby

from .. import headings
from ..block import Block, is_heading
from ..dates import is_date

_SMALL_HOURS = re.compile(r"[ T]0?[0-4]:(?!00:00)\d\d(?!.*[pP][mM])")


def _keys(block: Block, column: int) -> Iterator[str]:
    """For each line under the header. A blank or a label such as "Total" goes with the line above."""
    key = ""
    for line in block.lines[(block.at or 0) + 1 :]:
        cell = line.cells[column]
        if column == block.date_column:
            key = (
                re.sub(r"[ T]\d+:.*", "", cell)
                if is_date(cell) and not (key and _SMALL_HOURS.search(cell))
                else key
            )
        elif cell and not headings.TOTAL.fullmatch(cell):
            key = cell
        yield key


def split(block: Block) -> list[Block]:
    """A column that never repeats counts rounds. So do dates over rounds that are numbered right through."""
    header = block.header.cells
    if block.at is None or block.numbering is not None:
        return []
    named = [column for column in block.columns if headings.GAME.fullmatch(header[column])]
    dates = block.date_column if block.dates_part_games else None
    keys = {column: _keys(block, column) for column in (*named, dates) if column is not None}
    both = list(zip(*keys.values(), strict=True))
    if not keys or len(set(both)) == len(both):
        return []
    # The names may stand a line above the header, over two columns each.
    head = [line for line in block.lines[max(0, block.at - 1) : block.at + 1] if is_heading(line)]
    kept = [column for column in block.columns if column not in keys]
    runs = groupby(zip(both, block.lines[block.at + 1 :], strict=True), lambda pair: pair[0])
    parts = (
        block.part([*head, *(line for _, line in lines)], *block.titles, *key).only(kept)
        for key, lines in runs
    )
    games = [part for part in parts if part.body]
    if not named and len(games) > 1:
        if sum(game.adding_up(game.figure_columns) for game in games) < block.adding_up(block.figure_columns):
            return []  # Running totals that go on from one date to the next.
        games[0] = games[0].noting("split_by_date", name=header[block.date_column or 0])
    return games
