"""Finding the games in a sheet. Each layout turns a block that it knows into simpler ones."""

from collections.abc import Iterator

from ..block import Block
from . import keyed, long, paired, results, side_by_side, spare_columns, stacked, transposed

_IN_TURN = (
    *(stacked.under_new_names, side_by_side.split, transposed.turned, long.pivoted, stacked.under_titles),
    *(results.one_for_each_row, keyed.split, stacked.numbered_afresh, paired.single, spare_columns.dropped),
)


def games_in(page: Block) -> Iterator[Block]:
    """In the order written."""
    blocks = [page]
    for layout in _IN_TURN:
        blocks = [part for block in blocks for part in (not block.is_result and layout(block)) or [block]]
    return stacked.without_summaries(blocks)
