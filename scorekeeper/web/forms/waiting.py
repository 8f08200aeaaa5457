"""The entries that a phone sends: one form's worth, or all that waited in its outbox."""

from urllib.parse import parse_qsl

from werkzeug.datastructures import MultiDict

from ...formats import strict
from ...ledger.merging import MOST_AT_ONCE, Answer
from ...ledger.placing import Choice, Sent
from ...rules.kind import AnyKind
from . import ROUND_FORMS
from .entries import POINTS_TYPES, ArrivalForm, EntryForm, PointsForm
from .fields import write_id

Typed = MultiDict[str, str]
CHOICES = strict.one_of({choice.value: choice for choice in Choice})


def form_for(kind: AnyKind, typed: Typed) -> EntryForm:
    forms = {**dict.fromkeys(POINTS_TYPES, PointsForm), "seating": ArrivalForm}
    return forms.get(typed.get("type", ""), ROUND_FORMS[kind.name])(typed)


def unpacked(query: str) -> Typed:
    return MultiDict(parse_qsl(query, keep_blank_values=True))


def waiting_forms(typed: Typed) -> list[Typed]:
    return [unpacked(query) for query in typed.getlist("waiting")[:MOST_AT_ONCE]] or [typed]


def as_sent(kind: AnyKind, typed: Typed) -> Sent:
    shown = typed.get("declared")
    return Sent(
        write_id(typed),
        form_for(kind, typed).entry(kind),
        in_turn=bool(typed.get("in_turn")),
        declared=ROUND_FORMS[kind.name](unpacked(shown)).declaration(kind) if shown else None,
        just_arrived="just_arrived" in typed,
        sure="query" not in typed or "sure" in typed,
    )


def answer_in(typed: Typed) -> Answer | None:
    return Answer(CHOICES("choice", typed["choice"]), typed.get("mark", "")) if "choice" in typed else None
