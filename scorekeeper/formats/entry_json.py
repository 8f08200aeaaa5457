"""An entry as JSON: the one shape used by game files, the API, forms and the database."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from typing import Any, TypeVar

from ..rules.entries import Entry, Round, Shape, Shaped
from ..rules.hand import Declaration, Hand
from ..rules.kind import AnyKind
from ..rules.refusal import Refusal
from . import strict

S = TypeVar("S", bound=Shaped)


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
    Shape.OPTIONS: strict.mapping,
}


def read_entry(kind: AnyKind, value: object) -> Entry:
    """The entry that this JSON describes. Whether the rules allow it is not asked here."""
    given = strict.mapping("entry", value)
    if "type" not in given:
        raise Refusal("missing", field="type")
    entry = strict.one_of({entry.type: entry for entry in kind.entries})("type", given["type"])
    found = strict.Fields("entry", given, ["type", "id", *entry.shapes])
    found.optional("id", strict.identifier, None)
    return _read_facts(entry, found)


def _read_facts(facts: type[S], found: strict.Fields) -> S:
    values: dict[str, Any] = {
        field.name: found.required(field.name, _READERS[facts.shapes[field.name]])
        for field in fields(facts)
        if field.name in found or (field.default is MISSING and field.default_factory is MISSING)
    }
    return facts(**values)


def entry_json(entry: Entry) -> dict[str, object]:
    return {"type": entry.type, **facts_json(entry)}


def facts_json(facts: Shaped) -> dict[str, object]:
    written: dict[str, object] = {}
    # What happened comes first; the dealer and the note, which every round inherits, last.
    for name in sorted(vars(facts), key=Round.shapes.__contains__):
        value = getattr(facts, name)
        if value not in (None, "", {}):
            written[name] = list(value) if isinstance(value, tuple) else value
    return written


def read_declaration(kind: AnyKind, value: object) -> Declaration:
    if kind.declaration is None:
        raise Refusal("not_found")
    return _read_facts(kind.declaration, strict.Fields("hand", value, kind.declaration.shapes))


def read_hand(kind: AnyKind, value: object) -> Hand:
    """A chosen `dealer`, and the fields of whatever this game declares."""
    declarable = kind.declaration.shapes if kind.declaration else ()
    dealer = strict.Fields("hand", value, ["dealer", *declarable]).optional("dealer", strict.whole, None)
    declared = {name: given for name, given in strict.mapping("hand", value).items() if name != "dealer"}
    return Hand(dealer, read_declaration(kind, declared) if declared else None)


def hand_json(hand: Hand) -> dict[str, object]:
    dealer = {} if hand.dealer is None else {"dealer": hand.dealer}
    return {**dealer, **(facts_json(hand.declared) if hand.declared else {})}
