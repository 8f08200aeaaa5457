"""What there is to say about one kind of game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..rules.entries import Adjust, Entry, Written
from ..rules.game import Game
from ..rules.kind import AnyKind
from ..rules.options import Rules, Value
from ..rules.sheet import Reason, Row, Stake
from .i18n import N_, _
from .text import number, signed

Names = Sequence[str]
Cycle = Sequence[str]
"""A text for this round, then for each round after it until it repeats: a phone can go on without us."""


class OptionWords(NamedTuple):
    label: str
    values: Mapping[Value, str]
    """Whole sentences, so that they serve both the set-up screen and the guide."""
    figure: str = ""
    """The sentence for an option that takes a number."""


class PresetWords(NamedTuple):
    name: str
    summary: str


@dataclass(frozen=True)
class Reminders:
    """What the table needs to know before a deal."""

    headline: Sequence[Cycle]
    details: Sequence[Cycle] = ()
    by_seat: Sequence[Cycle] = ()
    once: Sequence[str] = ()
    """For this round alone."""


class Tag(NamedTuple):
    """A remark beside a player in the standings."""

    text: str
    pips: str = ""


@dataclass(frozen=True)
class Wording:
    title: str
    tagline: str
    emblem: str
    presets: Mapping[str, PresetWords]
    options: Mapping[str, Mapping[str, OptionWords]]
    """By the heading that they stand under."""
    reasons: Mapping[str, str]
    stakes: Mapping[str, str]
    records: Mapping[str, str]
    legend: Sequence[tuple[str, str]]
    chart_marks: Mapping[str, tuple[str, str]]
    """The reasons that the chart points out: a sign and its meaning."""
    finish_line: Callable[[Any], tuple[int, str] | None]
    reason_values: Callable[[Reason, Row[Any]], Mapping[str, object]]
    marks: Callable[[Row[Any], int], list[str]]
    describe_play: Callable[[Entry, Names], str]
    reminders: Callable[[Game, Any, Names, int | None], Reminders]
    tags: Callable[[Game, Any, int], list[Tag]]
    figures: Callable[[Mapping[str, int]], list[tuple[str, str]]]
    moments: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The reasons worth a banner: a sign and a sentence."""

    def option(self, name: str) -> OptionWords:
        return next(group[name] for group in self.options.values() if name in group)

    def rule(self, rules: Rules, name: str) -> str:
        words, value = self.option(name), getattr(rules, name)
        return _(words.values[value]) if value in words.values else _(words.figure, figure=value)

    def differences(self, old: Rules, new: Rules) -> list[str]:
        """The rules that are new."""
        return [self.rule(new, name) for name, value in old.values().items() if getattr(new, name) != value]

    def summary(self, kind: AnyKind, rules: Rules) -> str:
        """These rules as the nearest preset and what departs from it."""
        departures = {name: self.differences(preset, rules) for name, preset in kind.presets.items()}
        nearest = min(departures, key=lambda name: len(departures[name]))
        return " ".join([f"{_(self.presets[nearest].name)}.", *departures[nearest]])

    def why(self, row: Row[Any], seat: int) -> str:
        sentences = {**_GIVEN, **self.reasons}
        said = [
            _(sentences[reason.code], points=signed(reason.points), **self.reason_values(reason, row))
            for reason in row.reasons[seat]
        ]
        return " ".join(said) or _("No points.")

    def stake(self, stake: Stake, names: Names) -> str:
        return _(self.stakes[stake.code], name=names[stake.seat], points=stake.points)

    def describe(self, entry: Entry, names: Names) -> str:
        """What happened at the table, in one line."""
        if isinstance(entry, Written | Adjust):
            points = zip(names, entry.points, strict=True)
            figures = ", ".join(f"{name} {signed(figure)}" for name, figure in points)
            label = _("Points only") if isinstance(entry, Written) else _("Fine or bonus")
            said = f"{label}: {figures}"
        else:
            said = self.describe_play(entry, names)
        return f"{said} · {entry.note}" if entry.note else said


RECORDS = {
    "margin": N_("Widest winning margin"),
    "best_comeback": N_("Biggest comeback"),
    "streak": N_("Most wins in a row"),
    "longest_game": N_("Most rounds in a game"),
}
"""The records that every kind of game has."""

_GIVEN = {"written": N_("As written: %(points)s."), "adjust": N_("Fine or bonus: %(points)s.")}


def per_seat(names: Names, figures: Sequence[int]) -> str:
    return ", ".join(f"{name} {number(figure)}" for name, figure in zip(names, figures, strict=True))


def dealers(dealer: int, seats: int) -> list[int]:
    return [(dealer + ahead) % seats for ahead in range(seats)]


def deals(seat: int, names: Names, me: int | None) -> str:
    return _("Your deal") if seat == me else _("%(name)s deals", name=names[seat])


def share(part: int, whole: int) -> str:
    if not whole:
        return "–"
    return _(
        "%(part)s of %(whole)s (%(percent)s%%)", part=part, whole=whole, percent=round(100 * part / whole)
    )
