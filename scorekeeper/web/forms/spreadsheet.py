"""The preview of a spreadsheet. The file travels with the form, so nothing is stored until it is imported."""

import base64
import binascii
from dataclasses import dataclass, field, replace
from datetime import datetime, time, tzinfo

from werkzeug.datastructures import MultiDict

from ...formats.game_file import GameFile
from ...formats.spreadsheet.cells import ENCODINGS, MAX_SPREADSHEET
from ...formats.spreadsheet.scores import ROLES, Choices, Reading, Rows, Spreadsheet
from ...formats.strict import MEGABYTE
from ...rules import KINDS
from ...rules.game import checked
from ...rules.refusal import Refusal
from ...rules.text import checked_note, folded
from ...store.ids import id_from
from ...usecases import house_rules, roster
from ...words.i18n import _
from ...words.refusals import explain, remark_on
from .fields import typed_date, typed_number
from .rules import RulesForm

_ROWS: dict[str, Rows] = {"points": "points", "totals": "totals"}


@dataclass
class GamePreview:
    number: int
    reading: Reading
    date: str = ""
    finish: bool = False
    faults: dict[int | None, str] = field(default_factory=dict)

    def name_of(self, answer: str) -> str:
        """In the form."""
        return answer if self.number == 1 else f"{answer}-of-{self.number}"


@dataclass
class SheetPreview:
    date: str
    roster: dict[str, str]
    """The group's names, by their folded form."""
    rules_form: RulesForm | None = None
    reading: Reading | None = None
    names: list[str] = field(default_factory=list)
    mark: str = ""
    """Stands for the reading that is shown. Only that one may be imported."""
    faults: dict[int | None, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    worksheets: tuple[str, ...] = ()
    error: str = ""
    file: GameFile | None = None
    """The first of `files`, as `date`, `reading` and `faults` are those of the first of `games`."""
    games: list[GamePreview] = field(default_factory=list)
    written_names: list[str] = field(default_factory=list)
    """As the sheet has them, each once. `names` are whom they stand for."""
    headings: list[str] = field(default_factory=list)
    files: list[GameFile] = field(default_factory=list)
    """Set once nothing is left to ask."""

    def is_known(self, name: str) -> bool:
        return folded(name) in self.roster


class SpreadsheetForm:
    encodings = ENCODINGS

    def __init__(self, data: bytes, typed: MultiDict[str, str]) -> None:
        if len(data) > MAX_SPREADSHEET:
            raise Refusal("too_large", megabytes=MAX_SPREADSHEET // MEGABYTE)
        self.data = data
        self.typed = typed
        self.kind = KINDS.get(typed.get("game", ""))

    @classmethod
    def resent(cls, typed: MultiDict[str, str]) -> "SpreadsheetForm":
        try:
            return cls(base64.urlsafe_b64decode(typed["data"].encode()), typed)
        except binascii.Error:
            raise Refusal("not_spreadsheet") from None

    @property
    def encoded(self) -> str:
        return base64.urlsafe_b64encode(self.data).decode()

    @staticmethod
    def letters_in(encoding: str) -> str:
        """Some that it has, for people who know their names but no code pages."""
        return " ".join("éøñęłśжяю".encode(encoding, "ignore").decode(encoding)[-3:])

    def preview(self, group_id: str | None, zone: tzinfo) -> SheetPreview:
        players = roster.roster(group_id).values() if group_id else ()
        preview = SheetPreview("", {folded(player.name): player.name for player in players})
        try:
            self._read(preview, group_id)
            self._finish(preview, zone)
        except Refusal as refusal:
            preview.error = explain(refusal, preview.names)
            if refusal.code == "which_worksheet" and isinstance(titles := refusal.values["allowed"], tuple):
                preview.worksheets = titles
        return preview

    def _read(self, preview: SheetPreview, group_id: str | None) -> None:
        typed = self.typed
        if self.kind is None:
            raise Refusal("which_game")
        preview.rules_form = RulesForm(self.kind, house_rules.offers(group_id, self.kind), typed)
        preview.rules_form = preview.rules_form.restated()  # If that is refused, what was typed stays.
        encoding = typed.get("encoding") if typed.get("encoding") in ENCODINGS else None
        said = zip(typed.getlist("headings"), typed.getlist("roles"), strict=False)
        roles = {heading: role for heading, role in said if role in ROLES}
        choices = Choices(_ROWS.get(typed.get("rows", "")), encoding, typed.get("worksheet") or None, roles)
        sheet = Spreadsheet(self.data, self.kind, preview.rules_form.rules(), choices)
        preview.headings = sheet.headings
        readings = sheet.games()
        preview.mark = id_from(
            repr([(self.kind.name, each.game.rules, each.game.players, each.points) for each in readings])
        )
        is_answered = typed.get("mark") == preview.mark
        spellings = {folded(name): name for each in readings for name in each.game.players}
        preview.written_names = list(spellings.values())
        preview.names = [preview.roster.get(key, name) for key, name in spellings.items()]
        if is_answered and len(typed.getlist("names")) == len(spellings):
            preview.names = typed.getlist("names")
        preview.games = [
            GamePreview(number, each, each.day.isoformat() if each.day else "", each.finished, _faults(each))
            for number, each in enumerate(readings, 1)
        ]
        preview.remarks = list(
            dict.fromkeys(remark_on(remark) for each in readings for remark in each.remarks)
        )
        for game in preview.games if is_answered else ():
            self._take_answers(game)
        first = preview.games[0]
        preview.date, preview.reading, preview.faults = first.date, first.reading, first.faults

    def _take_answers(self, game: GamePreview) -> None:
        typed, reading = self.typed, game.reading
        game.date = typed.get(game.name_of("date"), game.date)
        game.finish = (
            "1" in typed.getlist(game.name_of("finish")) if game.name_of("finish") in typed else game.finish
        )
        if reading.has_rounds:
            rounds = [
                tuple(typed_number(text) or 0 for text in typed.getlist(game.name_of(f"round-{number}")))
                or points
                for number, points in enumerate(reading.points, 1)
            ]
            reading = reading.corrected(rounds)
        game.reading = reading.with_moons() if "moons" in typed else reading
        game.faults = _faults(game.reading)

    def _finish(self, preview: SheetPreview, zone: tzinfo) -> None:
        if self.typed.get("mark") != preview.mark:
            return
        whom, files = dict(zip(map(folded, preview.written_names), preview.names, strict=True)), []
        for each in preview.games:
            game, day = each.reading.played(each.finish), typed_date(each.date)
            game = checked(replace(game, players=tuple(whom[folded(name)] for name in game.players)))
            note, noon = (
                checked_note(self.typed.get("note", "")),
                datetime.combine(day, time(12), zone) if day else None,
            )
            files.append(GameFile(game, id=each.reading.uid, note=note, started_at=noon))
        if "keep" in self.typed or not any(each.faults for each in preview.games):
            preview.files, preview.file = files, files[0]
        elif self.typed.get("step") == "import":
            preview.error = _(
                "Some figures do not add up. Correct them, or tick the box to keep them as written."
            )


def _faults(reading: Reading) -> dict[int | None, str]:
    """By round; None for the totals row."""
    found: dict[int | None, str] = {}
    for fault in reading.faults():
        number, fault.entry = fault.entry, None
        found.setdefault(number, explain(fault, reading.game.players))
    return found
