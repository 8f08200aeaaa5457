"""An entry as JSON: the one shape used by game files, the API, forms and the database."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from typing import Any

from ..rules.entries import Entry, Shape
from ..rules.kind import AnyKind
from ..rules.refusal import Refusal
from . import strict


def _seat_by_name(name: str, value: object) -> dict[str, int]:
    return {key: strict.whole(name, seat) for key, seat in strict.mapping(name, value).items()}


_READERS: Mapping[Shape, strict.Reader[object]] = {
    Shape.SEAT: strict.whole,
    Shape.SEATS: strict.list_of(strict.whole),
    Shape.PER_SEAT: strict.list_of(strict.whole),
    Shape.SEAT_BY_NAME: _seat_by_name,
    Shape.NUMBER: strict.whole,
    Shape.FLAG: strict.flag,
    Shape.TEXT: strict.text,
    Shape.TEXTS: strict.list_of(strict.text),
}


def read_entry(kind: AnyKind, value: object) -> Entry:
    """The entry that this JSON describes. Whether the rules allow it is not asked here."""
    given = strict.mapping("entry", value)
    if "type" not in given:
        raise Refusal("missing", field="type")
    entry = strict.one_of({entry.type: entry for entry in kind.entries})("type", given["type"])
    found = strict.Fields("entry", given, ["type", "id", *entry.shapes])
    found.optional("id", strict.identifier, None)
    values: dict[str, Any] = {
        field.name: found.required(field.name, _READERS[entry.shapes[field.name]])
        for field in fields(entry)
        if field.name in found or (field.default is MISSING and field.default_factory is MISSING)
    }
    return entry(**values)


def entry_json(entry: Entry) -> dict[str, object]:
    written: dict[str, object] = {"type": entry.type}
    # What happened comes first; the dealer and the note, which every entry inherits, last.
    for name in sorted(vars(entry), key=lambda name: name in ("note", "dealer")):
        value = getattr(entry, name)
        if value not in (None, "", {}):
            written[name] = list(value) if isinstance(value, tuple) else value
    return written
