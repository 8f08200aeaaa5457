"""What the forms for all entries share, and the one for bare points."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from werkzeug.datastructures import MultiDict
from wtforms import Form, StringField

from ...formats.entry_json import entry_json, read_entry
from ...rules.entries import Entry, Round
from ...rules.kind import AnyKind
from .fields import ListField, WholeField


class EntryForm(Form):
    constants: ClassVar[Mapping[str, object]] = {}
    """What the game's templates need from its rules."""

    type = StringField()
    dealer = WholeField()
    note = StringField()

    def facts(self) -> dict[str, object]:
        """The entry's own fields; None for one that was not given."""
        raise NotImplementedError

    def entry(self, kind: AnyKind) -> Entry:
        given = {"type": self.type.data or "round", "note": self.note.data, **self.facts()}
        if any(entry.type == given["type"] and issubclass(entry, Round) for entry in kind.entries):
            given["dealer"] = self.dealer.number
        return read_entry(kind, {name: value for name, value in given.items() if value is not None})


class PointsForm(EntryForm):
    points = ListField()

    def facts(self) -> dict[str, object]:
        return {"points": [figure or 0 for figure in self.points.numbers]}


POINTS_TYPES = ("written", "adjust")


def with_the_rest(figures: Sequence[int | None], whole: int) -> list[int]:
    """A single blank is whatever the others leave; any other blank is 0."""
    rest = whole - sum(figure or 0 for figure in figures)
    blank = max(rest, 0) if figures.count(None) == 1 else 0
    return [blank if figure is None else figure for figure in figures]


def as_typed(entry: Entry) -> MultiDict[str, str]:
    """What someone would send to enter this entry."""
    typed: MultiDict[str, str] = MultiDict()
    for name, value in entry_json(entry).items():
        if isinstance(value, dict):
            typed.setlist(name, [f"{key} {seat}" for key, seat in value.items()])
        elif value is not False:
            typed.setlist(name, [str(item) for item in (value if isinstance(value, list) else [value])])
    return typed
