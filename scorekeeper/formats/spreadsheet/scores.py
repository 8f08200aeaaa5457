"""From a table of figures to a game of written rounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import accumulate, pairwise
from operator import add, sub

from ...rules.entries import End, Written
from ...rules.game import Game, checked, replay
from ...rules.kind import AnyKind
from ...rules.options import Rules
from ...rules.refusal import Refusal
from . import layouts
from .block import Block, count, is_heading
from .block import Rows as Rows
from .cells import Remark, read_pages
from .dates import date_in, month_comes_first
from .own_exports import exported_games
from .table import Figures, Table, padded, read_table
from .xlsx import Line, only_page

Points = tuple[int, ...]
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


@dataclass(frozen=True)
class Reading:
    game: Game
    rows: Rows
    remarks: tuple[Remark, ...]
    stated_totals: Points | None = None
    day: date | None = None
    finished: bool = False
    """Whether the sheet says that the game is over, whatever its totals."""
    uid: str | None = None
    has_rounds: bool = True
    """Whether its rows are rounds as they were written down, and so can be checked."""

    @property
    def stops_short(self) -> bool:
        return not replay(self.game).finished

    def played(self, finish: bool) -> Game:
        ending = (End(),) if finish and self.stops_short else ()
        return checked(replace(self.game, entries=(*self.game.entries, *ending)))

    def moons(self) -> dict[int, Points]:
        """By round, what a player's 26 scores as the moon that it is."""
        game, found = self.game, {}
        for number, (entry, turn) in enumerate(zip(game.entries, game.turns, strict=False), 1):
            doubt = game.kind.doubt(turn, entry) if self.has_rounds else None
            if doubt and doubt.code == "written_moon" and game.kind.miscount:
                points = self.points[number - 1]
                added = tuple(max(points) - figure for figure in points)
                found[number] = (
                    added
                    if game.kind.miscount(game.rules, added) is None
                    else tuple(-figure for figure in points)
                )
        return found

    @property
    def has_moons(self) -> bool:
        return bool(self.moons())

    def with_moons(self) -> "Reading":
        moons = self.moons()
        if not moons:
            return self
        scored = self.corrected([moons.get(number, points) for number, points in enumerate(self.points, 1)])
        return (
            replace(scored, stated_totals=None) if self.stated_totals == _running(self.points)[-1] else scored
        )

    @property
    def points(self) -> list[Points]:
        return [entry.points for entry in self.game.entries if isinstance(entry, Written)]

    @property
    def on_paper(self) -> list[Points]:
        """The totals at the start and after each entry, by adding alone."""
        nothing = (0,) * self.game.seats
        return _running(
            [self.game.start, *(getattr(entry, "points", nothing) for entry in self.game.entries)]
        )

    def corrected(self, points: Sequence[Points]) -> "Reading":
        rounds = zip(points, self.game.entries, strict=True)
        entries = tuple(Written(points=figures, note=entry.note) for figures, entry in rounds)
        return replace(self, game=checked(replace(self.game, entries=entries)))

    def faults(self) -> list[Refusal]:
        """Where the sheet does not add up. It can still be kept as written."""
        found: list[Refusal] = []
        if not self.has_rounds:
            return []
        miscount, moons = self.game.kind.miscount, self.moons()
        for number, points in enumerate(self.points, 1):
            if miscount and (over := miscount(self.game.rules, points)) is not None:
                wrong_sum = Refusal("miscounted", found=sum(points), whole=sum(points) - over)
                moon = Refusal("written_moon", seat=points.index(max(points)), whole=max(points))
                found.append(moon if number in moons else wrong_sum if over else Refusal("impossible_points"))
                found[-1].entry = number
        sums = _running(self.points)[-1]
        for seat, stated in enumerate(self.stated_totals or ()):
            if stated != sums[seat]:
                found.append(
                    Refusal("wrong_total", name=self.game.players[seat], found=stated, sum=sums[seat])
                )
        return found

    def departure(self) -> Remark | None:
        """The first round in which the chosen rules and the paper part ways."""
        sheet = replay(self.game)
        for number, (row, on_paper) in enumerate(zip(sheet.rows, self.on_paper[1:], strict=False), 1):
            for name, ours, theirs in zip(self.game.players, row.after.totals, on_paper, strict=True):
                if ours != theirs:
                    return Remark("departs", {"round": number, "name": name, "rules": ours, "paper": theirs})
        return Remark("ends_early", {"round": len(sheet.rows)}) if sheet.uncounted else None


def read_spreadsheet(data: bytes, kind: AnyKind, rules: Rules, choices: Choices) -> Reading:
    """A sheet of one game."""
    pages, remarks = read_pages(data, choices.encoding, choices.worksheet)
    first, *others = _readings({"": only_page(pages)}, remarks, kind, rules, choices)
    if others:
        raise Refusal("several_games", count=len(others) + 1)
    return first


def read_games(data: bytes, kind: AnyKind, rules: Rules, choices: Choices) -> list[Reading]:
    """Every game, from every worksheet, in the order written."""
    return _readings(*read_pages(data, choices.encoding, choices.worksheet), kind, rules, choices)


def headings_in(data: bytes, kind: AnyKind, choices: Choices) -> list[str]:
    """Those that a person can say something about."""
    pages = read_pages(data, choices.encoding, choices.worksheet)[0].values()
    blocks = [Block(padded(lines, MAX_WIDTH), kind, kind.presets["basic"]) for lines in pages]
    return list(dict.fromkeys(cell for block in blocks if block.body for cell in block.header.cells if cell))


def _readings(
    pages: dict[str, list[Line]], remarks: list[Remark], kind: AnyKind, rules: Rules, choices: Choices
) -> list[Reading]:
    blocks = [
        Block(padded(lines, MAX_WIDTH), kind, rules, (title,)) for title, lines in (pages or {"": []}).items()
    ]
    with_figures = [block for block in blocks if any(count(line)[1] for line in block.lines)] or blocks
    remarks += [
        Remark("worksheet_skipped", {"name": block.above[0]}) for block in blocks if block not in with_figures
    ]
    month_first = month_comes_first(cell for lines in pages.values() for line in lines for cell in line.cells)
    remarks += [Remark("day_first", {})] * (month_first is None)
    found: list[Reading] = []
    for page in with_figures:
        for reading in _on_page(_as_said(page, choices.columns), choices, bool(month_first)):
            if len(found) == MAX_GAMES:
                raise Refusal("sheet_too_large")
            found.append(replace(reading, remarks=(*(() if found else remarks), *reading.remarks)))
    if not found:
        raise Refusal("no_rounds")
    return found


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


def _on_page(page: Block, choices: Choices, month_first: bool) -> Iterator[Reading]:
    if not page.lines:
        return
    if exported := exported_games(page):
        for game, uid, started, finished in exported:
            yield Reading(game, "points", (), None, date_in(started), finished, uid, has_rounds=False)
        return
    for block in layouts.games_in(page):
        dated = [] if block.date_column is None else block.cells(block.date_column)
        days = (date_in(text, month_first) for text in (*dated, *reversed(block.titles)))
        yield replace(_read_block(block, choices), day=next(filter(None, days), None))


def _read_block(block: Block, choices: Choices) -> Reading:
    kind, rules, remarks = block.kind, block.rules, list(block.remarks)
    named = [heading for heading, role in choices.columns.items() if role == "player"]
    table = read_table(list(block.lines), kind, remarks, named)
    game = checked(Game(kind, table.names, rules, start=(0,) * len(table.names)))
    if len(table.rows) > 1 and not any(table.rows[0].figures) and table.rows[0].label != "1":
        remarks.append(Remark("starting_line", {"line": table.rows.pop(0).line}))
    rows = block.rows or choices.rows or _points_or_totals(table, game)
    rounds, totals = _without_totals_row(table, rows, game)
    if totals and not table.totals:
        remarks.append(Remark("totals_line", {"line": totals.line}))
    if rows == "totals" and kind.miscount is None:
        _refuse_open_blanks(table.names, rounds)
    entries = [
        Written(points=points, note=row.note)
        for points, row in zip(_points(rounds, rows), rounds, strict=True)
    ]
    stated = _filled(totals) if totals else None
    game, finished = checked(replace(game, entries=tuple(entries))), table.finished or block.is_result
    reading = Reading(game, rows, tuple(remarks), stated, finished=finished, has_rounds=not block.is_result)
    return _with_its_first_dealer(reading)


def _with_its_first_dealer(reading: Reading) -> Reading:
    """Who dealt matters to the rules where the dealer sits out, and a sheet does not say."""
    others = (
        replace(reading, game=replace(reading.game, first_dealer=seat)).corrected(reading.points)
        for seat in range(reading.game.seats)
    )
    return next((each for each in others if each.departure() is None), reading)


def _filled(row: Figures) -> Points:
    return tuple(figure or 0 for figure in row.figures)


def _running(points: Sequence[Points]) -> list[Points]:
    return list(accumulate(points, lambda totals, row: tuple(map(add, totals, row))))


def _points(rounds: Sequence[Figures], rows: Rows) -> list[Points]:
    if rows == "points":
        return [_filled(row) for row in rounds]
    totals = [(0,) * len(rounds[0].figures)]
    for row in rounds:
        totals.append(
            tuple(old if new is None else new for old, new in zip(totals[-1], row.figures, strict=True))
        )
    return [tuple(map(sub, new, old)) for old, new in pairwise(totals)]


def _refuse_open_blanks(names: Sequence[str], rounds: Sequence[Figures]) -> None:
    """Under a total, a blank may mean zero or no change. Without a fixed sum, nothing tells which."""
    for above, row in pairwise(rounds):
        for name, old, new in zip(names, above.figures, row.figures, strict=True):
            if old and new is None:
                raise Refusal("blank_total", line=row.line, name=name)


def _without_totals_row(table: Table, rows: Rows, game: Game) -> tuple[list[Figures], Figures | None]:
    """A last line that repeats the totals is a totals row, labelled or not, unless it is a round too."""
    *above, last = table.rows
    if table.totals or not above or _filled(last) != _running(_points(above, rows))[-1]:
        return table.rows, table.totals
    if table.numbered:
        is_round = last.numbered
    elif game.kind.miscount:
        is_round = game.kind.miscount(game.rules, _points(table.rows, rows)[-1]) is None
    else:
        is_round = len(above) == 1 and rows == "points"
    return (table.rows, None) if is_round else (above, last)


def _points_or_totals(table: Table, game: Game) -> Rows:
    miscount = game.kind.miscount
    if miscount is None:
        raise Refusal("points_or_totals")

    def off(rows: Rows) -> int:
        rounds, _ = _without_totals_row(table, rows, game)
        faults = (miscount(game.rules, points) for points in _points(rounds, rows))
        return sum(max(1, abs(over)) for over in faults if over is not None)

    as_points, as_totals = off("points"), off("totals")
    # One reading must fit far better than the other; a slip of the pencil moves neither much.
    if len(table.rows) == 1 or 2 * as_points < as_totals:
        return "points"
    if 2 * as_totals < as_points:
        return "totals"
    raise Refusal("points_or_totals")
