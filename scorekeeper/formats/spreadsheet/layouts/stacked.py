"""Games one below another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ....rules.text import folded
from .. import headings
from ..block import Block, count, counts_up, is_figure, is_heading
from ..cells import Remark
from ..xlsx import Line


def _names(line: Line, below: Line) -> bool:
    """A line of words heads a game if each figure below it has a word, bar perhaps the round's number."""
    bare = [column for column, cell in enumerate(below.cells) if is_figure(cell) and not line.cells[column]]
    return is_heading(line) and count(below)[1] >= 2 and bare in ([], [0])


def _cuts(lines: Sequence[Line], starts: list[int]) -> list[tuple[int, int]]:
    """A title goes with the game below it."""
    moved = []
    for start in starts:
        while sum(map(bool, lines[start - 1].cells)) == 1 and not count(lines[start - 1])[1]:
            start -= 1
        moved.append(start)
    return list(pairwise([0, *moved, len(lines)]))


def under_new_names(block: Block) -> list[Block]:
    lines = block.lines
    below = range(block.at + 2, len(lines) - 1) if block.at is not None else ()
    starts = [at for at in below if _names(lines[at], lines[at + 1])]
    if (column := block.numbering) is not None:
        starts = [at for at in starts if lines[at].cells[column] == block.header.cells[column]]
    return [block.part(lines[start:end]) for start, end in _cuts(lines, starts)]


def numbered_afresh(block: Block) -> list[Block]:
    """One line of names, and rounds that begin at 1 again."""
    for column in block.figure_columns if block.numbering is None else ():
        heading, numbers = block.header.cells[column], [number for number in block.numbers(column) if number]
        ones = [at for at, number in enumerate(numbers) if number == 1]
        runs = [numbers[start:end] for start, end in pairwise([*ones, len(numbers)])]
        is_label = (
            not heading
            or headings.ROUND.fullmatch(heading)
            or (len(numbers) == len(block.body) > 2 * len(runs) and not _goes_round(runs, block))
        )
        if is_label and ones[:1] == [0] and 1 < len(runs) < len(numbers) and all(map(counts_up, runs)):
            starts = [at for at, line in enumerate(block.lines) if line.cells[column] == "1"][1:]
            return _under_one_header(block, starts)
    return []


def _goes_round(runs: list[list[int]], block: Block) -> bool:
    """As the number of the dealer or of the pass does."""
    return len(set(map(len, runs[:-1]))) == 1 and len(runs[-1]) <= len(runs[0]) <= len(block.columns)


def under_titles(block: Block) -> list[Block]:
    """One line of names, and a line such as "Game 2" before each game."""
    numbers = [line.number for line in block.body]
    starts = [
        at
        for at, line in enumerate(block.lines)
        if numbers and numbers[0] < line.number < numbers[-1]
        if (title := re.fullmatch(r"(\D+) \d+:?", " ".join(line.cells).strip()))
        and headings.GAME.fullmatch(title[1])
    ]
    return _under_one_header(block, starts) if starts else []


def at_gaps(block: Block) -> list[Block]:
    """One line of names, and empty lines among rounds that have no numbers. They may just space them out."""
    numbers = {line.number for line in block.lines}
    below = {
        line.number for above, line in pairwise(block.body) if above.number < line.number - 1 not in numbers
    }
    starts = [at for at, line in enumerate(block.lines) if line.number in below]
    is_spaced = 2 * len(starts) >= len(block.body)
    return _under_one_header(block, starts) if starts and not is_spaced and block.numbering is None else []


def _under_one_header(block: Block, starts: list[int]) -> list[Block]:
    first, *rest = (block.lines[start:end] for start, end in _cuts(block.lines, starts))
    games = [block.part(first)]
    for lines in rest:
        at = next((at for at, line in enumerate(lines) if count(line)[1]), 0)
        games.append(block.part([*lines[:at], block.header, *lines[at:]]))
    return games


def without_summaries(blocks: list[Block]) -> Iterator[Block]:
    """A table with a line for each player of a game beside it is that game's summary."""
    tables = {frozenset(folded(cell) for cell in block.header.cells if cell) for block in blocks}
    summaries = [block for block in blocks if len(blocks) > 1 and _sums_up(block, tables)]
    remarks = [Remark("block_skipped", {"line": block.header.number}) for block in summaries]
    for block in blocks:
        if block not in summaries:
            yield replace(block, remarks=(*remarks, *block.remarks))
            remarks = []


def _sums_up(block: Block, tables: set[frozenset[str]]) -> bool:
    own = set(map(folded, block.header.cells))
    listed = ({folded(cell) for cell in block.cells(column)} for column in block.columns)
    return any(
        len(names) > 1 and not names & own and any(names <= table for table in tables) for names in listed
    )
