"""Some lines of a sheet, and what can be told of them without knowing their layout."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from operator import sub
from typing import Literal

from ...rules.kind import AnyKind
from ...rules.options import Rules
from . import headings
from .cells import Remark
from .dates import is_date
from .numbers import is_blank, whole_number
from .xlsx import Line

Rows = Literal["points", "totals"]
_SAMPLE = 20


def is_figure(cell: str) -> bool:
    """Whether it was meant as a number, readable or not."""
    if len(cell) < 8 and cell.isascii() and cell.isdigit():
        return True
    is_moment = re.fullmatch(r"\d+([-./])\d+\1\d+.*|\d+:\d\d.*|(?:19|20)\d{6}", cell)
    return not is_moment and (
        whole_number(cell) is not None or bool(re.fullmatch(r"[-+−(]?\d[\d.,\seE+-]*\)?", cell))
    )


def count(line: Line) -> tuple[int, int]:
    """How many cells hold words, and how many hold digits."""
    filled = [cell for cell in line.cells if not is_blank(cell)]
    numbers = sum(map(is_figure, filled))
    return len(filled) - numbers, numbers


def is_heading(line: Line) -> bool:
    words, numbers = count(line)
    return words >= 2 and not numbers


def header_at(lines: Sequence[Line]) -> int | None:
    """The last line of words before the figures begin."""
    found = None
    for index, line in enumerate(lines):
        words, numbers = count(line)
        if is_heading(line):
            found = index
        elif (
            found is not None
            and numbers
            and (numbers > 1 or words <= 1 or words + 1 >= count(lines[found])[0])
        ):
            return found
    return None


def counts_up(numbers: Iterable[int | None]) -> bool:
    return all(earlier is not None and later == earlier + 1 for earlier, later in pairwise(numbers))


@dataclass(frozen=True)
class Block:
    lines: Sequence[Line]
    """All of one width."""
    kind: AnyKind
    rules: Rules
    above: tuple[str, ...] = ()
    """The titles that it stands under, the nearest last."""
    remarks: tuple[Remark, ...] = ()
    rows: Rows | None = None
    """Where the layout settles it."""
    is_result: bool = False
    """Whether its one row is a whole game's totals."""
    dates_part_games: bool = True

    @cached_property
    def at(self) -> int | None:
        return header_at(self.lines)

    @property
    def header(self) -> Line:
        return self.lines[self.at or 0]

    @property
    def titles(self) -> tuple[str, ...]:
        return (*self.above, *(" ".join(line.cells).strip() for line in self.lines[: self.at or 0]))

    @cached_property
    def body(self) -> list[Line]:
        """The lines under the header that have figures."""
        return [] if self.at is None else [line for line in self.lines[self.at + 1 :] if count(line)[1]]

    @property
    def columns(self) -> range:
        return range(len(self.header.cells))

    def cells(self, column: int) -> list[str]:
        return [line.cells[column] for line in self.body]

    def numbers(self, column: int) -> list[int | None]:
        return [whole_number(cell) for cell in self.cells(column)]

    @cached_property
    def figure_columns(self) -> list[int]:
        filled = ([cell for cell in self.cells(column) if not is_blank(cell)] for column in self.columns)
        return [column for column, cells in enumerate(filled) if 2 * sum(map(is_figure, cells)) > len(cells)]

    @cached_property
    def date_column(self) -> int | None:
        filled = ([cell for cell in self.cells(column) if cell] for column in self.columns)
        dated = (column for column, cells in enumerate(filled) if 2 * sum(map(is_date, cells)) > len(cells))
        return next(dated, None)

    @cached_property
    def numbering(self) -> int | None:
        """The column that numbers its rounds right through, if one does."""
        for column, heading in enumerate(self.header.cells):
            numbers = [number for number in self.numbers(column) if number is not None]
            if (
                headings.ROUND.fullmatch(heading)
                and len(numbers) > 1
                and numbers[0] <= 1
                and counts_up(numbers)
            ):
                return column
        return None

    @cached_property
    def sample(self) -> "Block":
        """Its first lines: enough to try many readings on."""
        return self.part([self.header, *self.body[:_SAMPLE]])

    def part(self, lines: Iterable[Line], *titles: str) -> "Block":
        return replace(self, lines=list(lines), above=(*self.above, *titles))

    def only(self, columns: Iterable[int]) -> "Block":
        kept = list(columns)
        narrow = (Line(number, [cells[column] for column in kept]) for number, cells in self.lines)
        return self.part(line for line in narrow if any(line.cells))

    def noting(self, code: str, **values: object) -> "Block":
        return replace(self, remarks=(*self.remarks, Remark(code, values)))

    def adding_up(self, columns: Sequence[int]) -> int:
        """How many lines have the game's fixed sum in these columns, as points or as running totals."""
        miscount = self.kind.miscount
        if miscount is None or len(columns) not in self.kind.seats:
            return 0
        rows = [[whole_number(line.cells[column]) or 0 for column in columns] for line in self.body]
        steps = [list(map(sub, new, old)) for old, new in pairwise([[0] * len(columns), *rows])]
        return max(
            sum(miscount(self.rules, row) in (None, 0) for row in reading) for reading in (rows, steps)
        )
