"""From a table of figures to a game of written rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from operator import add, sub
from typing import Literal

from ...rules.entries import Written
from ...rules.game import Game, checked, replay
from ...rules.kind import AnyKind
from ...rules.options import Rules
from ...rules.refusal import Refusal
from .cells import Remark, read_cells
from .table import Figures, Table, read_table

Rows = Literal["points", "totals"]
Points = tuple[int, ...]


@dataclass(frozen=True)
class Choices:
    """Answers to what a file may leave open."""

    rows: Rows | None = None
    encoding: str | None = None
    worksheet: str | None = None


@dataclass(frozen=True)
class Reading:
    game: Game
    rows: Rows
    remarks: tuple[Remark, ...]
    stated_totals: Points | None = None

    @property
    def points(self) -> list[Points]:
        return [entry.points for entry in self.game.entries if isinstance(entry, Written)]

    def corrected(self, points: Sequence[Points]) -> "Reading":
        rounds = zip(points, self.game.entries, strict=True)
        entries = tuple(Written(points=figures, note=entry.note) for figures, entry in rounds)
        return replace(self, game=checked(replace(self.game, entries=entries)))

    def faults(self) -> list[Refusal]:
        """Where the sheet does not add up. It can still be kept as written."""
        found = []
        miscount = self.game.kind.miscount
        for number, points in enumerate(self.points, 1):
            if miscount and (over := miscount(self.game.rules, points)) is not None:
                wrong_sum = Refusal("miscounted", found=sum(points), whole=sum(points) - over)
                found.append(wrong_sum if over else Refusal("impossible_points"))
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
        for number, (row, on_paper) in enumerate(zip(sheet.rows, _running(self.points), strict=False), 1):
            for name, ours, theirs in zip(self.game.players, row.after.totals, on_paper, strict=True):
                if ours != theirs:
                    return Remark("departs", {"round": number, "name": name, "rules": ours, "paper": theirs})
        return Remark("ends_early", {"round": len(sheet.rows)}) if sheet.uncounted else None


def read_spreadsheet(data: bytes, kind: AnyKind, rules: Rules, choices: Choices) -> Reading:
    lines, remarks = read_cells(data, choices.encoding, choices.worksheet)
    table = read_table(lines, kind, remarks)
    game = checked(Game(kind, table.names, rules, start=(0,) * len(table.names)))
    if len(table.rows) > 1 and not any(table.rows[0].figures) and table.rows[0].label != "1":
        remarks.append(Remark("starting_line", {"line": table.rows.pop(0).line}))
    rows = choices.rows or _points_or_totals(table, game)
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
    return Reading(checked(replace(game, entries=tuple(entries))), rows, tuple(remarks), stated)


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
