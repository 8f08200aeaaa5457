"""Finding the players and their figures among the cells."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from ...rules.kind import AnyKind
from ...rules.refusal import Refusal
from ...rules.text import folded
from .cells import Remark
from .numbers import is_blank, whole_number
from .xlsx import Line

MAX_COLUMNS = 40


def _words(words: str) -> re.Pattern[str]:
    return re.compile(rf"\W*(?:{words})(?:\W+(?:no|nr|number|points|score))?\W*", re.IGNORECASE)


_ROUND = _words(
    "#|№|no|nr|lp|l\\.p|rnd|rounds?|hands?|deals?|games?|index|unnamed: 0"
    "|runda|rozdanie|kolejka|partia|gra|раунд|кон|сдача|раздача|партия|игра|тур"
)
_TOTAL = _words(
    "σ|∑|=|totals?|grand total|sum|final|score|result|suma|razem|ogółem|łącznie|wynik|итого|итог|всего|сумма"
)
_NOTE = _words("notes?|comments?|remarks?|uwagi|notatka|komentarz|заметка|примечание|комментарий")
_ASIDE = _words(
    "dealer|pass|passing|date|time|check|bid|declarer"
    "|rozdaje|rozdający|data|licytacja|сдаёт|сдает|сдающий|дата|заказ"
)


@dataclass(frozen=True)
class Figures:
    """One line of the sheet. None is a blank or a dash."""

    line: int
    label: str
    figures: tuple[int | None, ...]
    note: str

    @property
    def numbered(self) -> bool:
        return any(map(str.isdigit, self.label))


@dataclass
class Table:
    names: tuple[str, ...]
    rows: list[Figures] = field(default_factory=list)
    totals: Figures | None = None
    numbered: bool = False


def read_table(lines: list[Line], kind: AnyKind, remarks: list[Remark]) -> Table:
    if not lines:
        raise Refusal("empty_file")
    width = max(index + 1 for line in lines for index, cell in enumerate(line.cells) if cell)
    if width > MAX_COLUMNS:
        raise Refusal("sheet_too_large")
    lines = [Line(number, (cells + [""] * width)[:width]) for number, cells in lines]
    at = _header(lines)
    header, body = lines[at], _lines_with_figures(lines[at], lines[at + 1 :], remarks)
    players = _player_columns(header, body, kind, remarks)
    labels = range(players[0] if players else 0)
    notes = [column for column, name in enumerate(header.cells) if _NOTE.fullmatch(name)]
    # An apostrophe is how a spreadsheet keeps a name such as "=Ann" from being a formula.
    table = Table(tuple(re.sub(r"^'(?=[=+\-@])", "", header.cells[column]) for column in players))
    for line in body:
        if not any(line.cells[column] for column in players):
            continue
        is_total = any(_TOTAL.fullmatch(cell) for cell in line.cells[: players[0]] if cell)
        if is_total and any(line.cells[column].startswith("=") for column in players):
            continue
        if table.totals:
            raise Refusal("below_totals", line=line.number)
        row = Figures(
            line.number,
            " ".join(line.cells[column] for column in labels).strip(),
            tuple(_figure(line, column, header) for column in players),
            " ".join(line.cells[column] for column in notes).strip(),
        )
        if is_total:
            table.totals = row
        else:
            table.rows.append(row)
    if not table.rows:
        raise Refusal("no_rounds")
    table.numbered = any(row.numbered for row in table.rows)
    for row in table.rows[1:] if table.numbered else ():
        # A subtotal or a row of places would pass for a round wherever there is no sum to check.
        if any(map(str.isalpha, row.label)) and not row.numbered:
            raise Refusal("unnumbered_row", line=row.line, text=row.label)
    return table


def _count(line: Line) -> tuple[int, int]:
    """How many cells hold words, and how many hold digits."""
    filled = [cell for cell in line.cells if not is_blank(cell)]
    numbers = sum(map(_is_figure, filled))
    return len(filled) - numbers, numbers


def _is_figure(cell: str) -> bool:
    """Whether it was meant as a number, readable or not."""
    is_date = re.fullmatch(r"\d+([-./])\d+\1\d+.*|\d+:\d\d.*", cell)
    return whole_number(cell) is not None or bool(
        re.fullmatch(r"[-+−(]?\d[\d.,\seE+-]*\)?", cell) and not is_date
    )


def _header(lines: list[Line]) -> int:
    """The last line of words before the figures begin."""
    found = None
    for index, line in enumerate(lines):
        words, numbers = _count(line)
        if words >= 2 and not numbers:
            found = index
        elif found is not None and numbers and (numbers > 1 or words <= 1):
            return found
    raise Refusal("no_header" if found is None else "no_rounds")


def _lines_with_figures(header: Line, below: list[Line], remarks: list[Remark]) -> list[Line]:
    body = []
    for line in below:
        if sorted(map(folded, line.cells)) == sorted(map(folded, header.cells)):
            raise Refusal("second_game", line=line.number)
        words, numbers = _count(line)
        is_rule = all(re.fullmatch(r":?-{3,}:?|", cell) for cell in line.cells)
        if words and not numbers and not any(cell.startswith("=") for cell in line.cells):
            remarks.append(
                Remark("line_skipped", {"line": line.number, "text": " ".join(line.cells).strip()})
            )
        elif not is_rule:
            body.append(line)
    return body


def _player_columns(header: Line, body: list[Line], kind: AnyKind, remarks: list[Remark]) -> list[int]:
    players: list[int] = []
    for column, name in enumerate(header.cells):
        filled = [line.cells[column] for line in body if not is_blank(line.cells[column])]
        numbers = [number for number in map(whole_number, filled) if number is not None]
        consecutive = all(later == earlier + 1 for earlier, later in pairwise(numbers))
        if _NOTE.fullmatch(name) or (_ROUND.fullmatch(name) and consecutive):
            continue
        if not name:
            if numbers and (players or not consecutive):
                raise Refusal("nameless_column", column=column + 1)
        elif (
            any(heading.fullmatch(name) for heading in (_ROUND, _TOTAL, _ASIDE))
            or (filled and not any(_is_figure(cell) or cell.startswith(("=", "#")) for cell in filled))
            or (not players and _counts_rounds(column, numbers, body, kind))
        ):
            remarks.append(Remark("column_skipped", {"name": name}))
        else:
            players.append(column)
            if not any(line.cells[column] for line in body):
                remarks.append(Remark("column_empty", {"name": name}))
    return players


def _counts_rounds(column: int, numbers: list[int], body: list[Line], kind: AnyKind) -> bool:
    """A column of 1, 2, 3 … is the round's number, unless the first round needs its 1 to add up."""
    if not numbers or numbers != list(range(1, len(numbers) + 1)) or len(numbers) < len(body) - 1:
        return False
    first = [whole_number(cell) or 0 for cell in body[0].cells[column:]]
    return kind.miscount is None or kind.miscount(kind.presets["basic"], first) is not None


def _figure(line: Line, column: int, header: Line) -> int | None:
    cell = line.cells[column]
    if is_blank(cell):
        return None
    number = whole_number(cell)
    if number is None:
        raise Refusal("bad_cell", line=line.number, name=header.cells[column], found=cell)
    return number
