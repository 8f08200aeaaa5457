"""The preview of a spreadsheet. The file travels with the form, so nothing is stored until it is imported."""

import base64
import binascii
from dataclasses import dataclass, field, replace
from datetime import datetime, time, tzinfo

from werkzeug.datastructures import MultiDict

from ...formats.game_file import GameFile
from ...formats.spreadsheet.cells import ENCODINGS, MAX_SPREADSHEET
from ...formats.spreadsheet.scores import Choices, Reading, Rows, read_spreadsheet
from ...formats.strict import MEGABYTE
from ...rules import KINDS
from ...rules.game import checked
from ...rules.refusal import Refusal
from ...rules.text import checked_note, folded
from ...store.ids import id_from, now
from ...usecases import house_rules, roster
from ...usecases.history import evening_of
from ...words.i18n import _
from ...words.refusals import explain, remark_on
from .fields import typed_date, typed_number
from .rules import RulesForm

_ROWS: dict[str, Rows] = {"points": "points", "totals": "totals"}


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

    def preview(self, group_id: str | None, zone: tzinfo) -> SheetPreview:
        players = roster.roster(group_id).values() if group_id else ()
        date = self.typed.get("date", evening_of(now(), zone).isoformat())
        preview = SheetPreview(date, {folded(player.name): player.name for player in players})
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
        encoding = typed.get("encoding") if typed.get("encoding") in ENCODINGS else None
        choices = Choices(_ROWS.get(typed.get("rows", "")), encoding, typed.get("worksheet") or None)
        reading = preview.reading = read_spreadsheet(
            self.data, self.kind, preview.rules_form.rules(), choices
        )
        preview.mark = id_from(
            repr((self.kind.name, reading.game.rules, reading.game.players, reading.points))
        )
        preview.names = [preview.roster.get(folded(name), name) for name in reading.game.players]
        preview.faults = _faults(reading)
        if typed.get("mark") == preview.mark:
            if len(typed.getlist("names")) == reading.game.seats:
                preview.names = typed.getlist("names")
            reading = preview.reading = self._corrected(reading)
            preview.faults = _faults(reading)
        preview.remarks = [remark_on(remark) for remark in (*reading.remarks, reading.departure()) if remark]

    def _corrected(self, reading: Reading) -> Reading:
        rounds = [
            tuple(typed_number(text) or 0 for text in self.typed.getlist(f"round-{number}")) or points
            for number, points in enumerate(reading.points, 1)
        ]
        return reading.corrected(rounds)

    def _finish(self, preview: SheetPreview, zone: tzinfo) -> None:
        assert preview.reading
        if self.typed.get("mark") != preview.mark:
            return
        game = checked(replace(preview.reading.game, players=tuple(preview.names)))
        note, date = checked_note(self.typed.get("note", "")), typed_date(preview.date)
        if date is None:
            raise Refusal("bad_date", found=preview.date)
        if not preview.faults or "keep" in self.typed:
            noon = datetime.combine(date, time(12), zone)
            preview.file = GameFile(game, note=note, started_at=noon)
        elif self.typed.get("step") == "import":
            preview.error = _(
                "Some figures do not add up. Correct them, or tick the box to keep them as written."
            )


def _faults(reading: Reading) -> dict[int | None, str]:
    """By round; None for the totals row."""
    found: dict[int | None, str] = {}
    for fault in reading.faults():
        number, fault.entry = fault.entry, None
        found.setdefault(number, explain(fault))
    return found
