"""A row for each player and round."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from ....rules.refusal import Refusal
from ....rules.text import folded
from .. import headings
from ..block import Block, counts_up
from ..numbers import whole_number
from ..xlsx import Line

Games = dict[str, dict[int, dict[str, Line]]]
"""Each line by its game, round and player."""
_MOST_COLUMNS = 16


def _name_columns(block: Block) -> Iterator[int]:
    header = set(map(folded, block.header.cells))
    for column in block.columns:
        names = set(map(folded, block.cells(column)))
        is_words = column not in (*block.figure_columns, block.date_column) and "" not in names
        if is_words and 2 <= len(names) < len(block.body) and not names & header:
            yield column


def _grouped(block: Block, game: int | None, round_: int, name: int) -> Games | None:
    """None unless the rounds count up, each with several players and none twice."""
    games: Games = defaultdict(lambda: defaultdict(dict))
    for line in block.body:
        number = whole_number(line.cells[round_])
        seats = games["" if game is None else line.cells[game]][number or 0]
        if number is None or seats.setdefault(line.cells[name], line) is not line:
            return None
    fits = all(
        min(rounds) <= 1 and counts_up(sorted(rounds)) and all(len(seats) > 1 for seats in rounds.values())
        for rounds in games.values()
    )
    return games if fits else None


def pivoted(block: Block) -> list[Block]:
    if len(block.columns) > _MOST_COLUMNS:
        return []
    rounds = sorted(
        block.figure_columns,
        key=lambda column: (
            bool(headings.GAME.fullmatch(block.header.cells[column])),
            -len(set(block.cells(column))),
        ),
    )
    for name, game, round_ in product(_name_columns(block), [None, *block.columns], rounds):
        if game not in (name, round_) and (games := _grouped(block, game, round_, name)):
            column = _scores(
                block, games, [column for column in block.figure_columns if column not in (game, round_)]
            )
            return [_game(block, each, column) for each in games.values()]
    return []


def _game(block: Block, rounds: dict[int, dict[str, Line]], column: int) -> Block:
    names = list(dict.fromkeys(name for seats in rounds.values() for name in seats))
    lines = [Line(block.header.number, names)]
    for _, seats in sorted(rounds.items()):
        first = next(iter(seats.values()))
        lines.append(
            Line(first.number, [seats[name].cells[column] if name in seats else "" for name in names])
        )
    return block.part(
        lines, *block.titles, "" if block.date_column is None else first.cells[block.date_column]
    )


def _scores(block: Block, games: Games, columns: list[int]) -> int:
    """Points and running totals are equally good, so the first that adds up will do."""
    tables = [seats.values() for rounds in games.values() for seats in rounds.values()]
    varying = [
        column
        for column in columns
        if any(len({line.cells[column] for line in lines}) > 1 for lines in tables)
    ]

    def fit(column: int) -> tuple[int, bool, bool]:
        parts, heading = [_game(block, each, column) for each in games.values()], block.header.cells[column]
        adding_up = sum(part.adding_up(part.columns) for part in parts)
        return adding_up, bool(headings.POINTS.fullmatch(heading)), bool(headings.TOTAL.fullmatch(heading))

    best = max(varying, key=fit, default=None)
    if best is None or (len(varying) > 1 and not any(fit(best))):
        raise Refusal(
            "which_column", allowed=tuple(block.header.cells[column] for column in varying or columns)
        )
    return best
