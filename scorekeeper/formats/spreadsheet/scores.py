"""From a file to its games of written rounds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from ...rules.kind import AnyKind
from ...rules.options import Rules
from ...rules.refusal import Refusal
from .block import Block, count, is_heading
from .block import Rows as Rows
from .cells import Remark, read_pages
from .dates import date_in, month_comes_first
from .own_exports import exported_games
from .reading import Points as Points
from .reading import Reading as Reading
from .rounds import read_block
from .table import padded
from .weighing import games_on
from .xlsx import Line, only_page

MAX_WIDTH = 400
MAX_GAMES = 1000
ROLES = {"player": None, "game": "Game", "round": "Round", "note": "Note", "skip": None}
"""What a person can say that a column is, and the heading that says the same."""


@dataclass(frozen=True)
class Choices:
    """Answers to what a file may leave open."""

    rows: Rows | None = None
    encoding: str | None = None
    worksheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """One of `ROLES`, by the heading."""


class Spreadsheet:
    """A file's cells, taken out once."""

    def __init__(self, data: bytes, kind: AnyKind, rules: Rules, choices: Choices) -> None:
        self._choices = choices
        self._cells, self._remarks = read_pages(data, choices.encoding, choices.worksheet)
        self._pages = [
            Block(padded(lines, MAX_WIDTH), kind, rules, (title,))
            for title, lines in (self._cells or {"": []}).items()
        ]
        self._month_first = month_comes_first(
            cell for page in self._pages for line in page.lines for cell in line.cells
        )

    @property
    def headings(self) -> list[str]:
        """Those that a person can say something about."""
        return list(
            dict.fromkeys(cell for page in self._pages if page.body for cell in page.header.cells if cell)
        )

    def only_game(self) -> Reading:
        only_page(self._cells)
        first, *others = self.games(one_expected=True)
        if others:
            raise Refusal("several_games", count=len(others) + 1)
        return first

    def games(self, one_expected: bool = False) -> list[Reading]:
        """From every worksheet, in the order written."""
        pages = [page for page in self._pages if any(count(line)[1] for line in page.lines)] or self._pages
        remarks = [
            *self._remarks,
            *(
                Remark("worksheet_skipped", {"name": page.above[0]})
                for page in self._pages
                if page not in pages
            ),
            *[Remark("day_first", {})] * (self._month_first is None),
        ]
        found: list[Reading] = []
        for page in pages:
            for reading in self._on_page(_as_said(page, self._choices.columns), one_expected):
                if len(found) == MAX_GAMES:
                    raise Refusal("sheet_too_large")
                found.append(replace(reading, remarks=(*(() if found else remarks), *reading.remarks)))
        if not found:
            raise Refusal("no_rounds")
        return found

    def _on_page(self, page: Block, one_expected: bool) -> Iterator[Reading]:
        if not page.lines:
            return
        if exported := exported_games(page):
            for game, uid, started, finished in exported:
                yield Reading(game, "points", (), None, date_in(started), finished, uid, has_rounds=False)
        else:
            yield from games_on(page, self._read, one_expected)

    def _read(self, block: Block) -> Reading:
        named = [heading for heading, role in self._choices.columns.items() if role == "player"]
        dated = [] if block.date_column is None else block.cells(block.date_column)
        days = (date_in(text, bool(self._month_first)) for text in (*dated, *reversed(block.titles)))
        return replace(read_block(block, self._choices.rows, named), day=next(filter(None, days), None))


def read_spreadsheet(data: bytes, kind: AnyKind, rules: Rules, choices: Choices) -> Reading:
    """A sheet of one game."""
    return Spreadsheet(data, kind, rules, choices).only_game()


def read_games(data: bytes, kind: AnyKind, rules: Rules, choices: Choices) -> list[Reading]:
    return Spreadsheet(data, kind, rules, choices).games()


def _as_said(page: Block, roles: Mapping[str, str]) -> Block:
    skipped = {column for column, cell in enumerate(page.header.cells) if roles.get(cell) == "skip"}
    lines = (
        Line(line.number, [ROLES.get(roles.get(cell, "")) or cell for cell in line.cells])
        if is_heading(line)
        else line
        for line in page.lines
    )
    return (
        page.part(lines).only(column for column in page.columns if column not in skipped) if roles else page
    )
