"""Choosing rules: one of the sets on offer, then any single options on top of it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from werkzeug.datastructures import MultiDict

from ...formats.group_file import NamedRules
from ...rules.kind import AnyKind
from ...rules.options import Option, Rules, Value, amended
from ...rules.refusal import Refusal
from ...rules.text import checked_name
from ...usecases.house_rules import Offer, check_name
from ...words import WORDINGS
from ...words.i18n import _, in_every_language
from .fields import typed_number


def as_text(value: Value) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _from_text(option: Option, text: str) -> object:
    chosen = [choice for choice in option.choices if as_text(choice) == text.strip()]
    return chosen[0] if chosen else typed_number(text) if option.span else text


def texts(rules: Rules) -> dict[str, str]:
    return {name: as_text(value) for name, value in rules.values().items()}


@dataclass(frozen=True)
class RulesForm:
    """Field names start with the game's, so that one page can hold the form of every game.

    The page's script copies a chosen set into the options. Without it the options stay at the set that
    was `shown`, so only those that differ from that set count as changed.
    """

    kind: AnyKind
    offers: Sequence[Offer]
    typed: MultiDict[str, str]

    def field(self, name: str) -> str:
        return f"{self.kind.name}-{name}"

    def token(self, offer: Offer) -> str:
        """A set travels as its values, so it means the same whatever is saved or played meanwhile."""
        return ",".join(texts(offer.rules).values())

    def _set(self, field: str) -> Rules:
        token = self.typed.get(self.field(field))
        if token is None:
            return self.offers[0].rules
        values = zip(self.kind.options.items(), token.split(","), strict=False)
        return amended(
            self.offers[0].rules, {name: _from_text(option, text) for (name, option), text in values}
        )

    def sent(self, field: str) -> str:
        return self.typed.get(self.field(field), self.token(self.offers[0]))

    @property
    def chosen(self) -> int:
        tokens = [self.token(offer) for offer in self.offers]
        return tokens.index(self.sent("set")) if self.sent("set") in tokens else 0

    def text(self, name: str) -> str:
        return self.typed.get(self.field(name), as_text(getattr(self.offers[0].rules, name)))

    @property
    def in_front(self) -> list[str]:
        """The few options that are shown unasked."""
        return [name for name, option in self.kind.options.items() if option.span and option.default]

    def applies(self, name: str) -> bool:
        """Whether the chosen set gives this option any effect."""
        return self.kind.options[name].applies(self.offers[self.chosen].rules, None)

    def restated(self) -> "RulesForm":
        """With its options as they are in force, for a page that is shown again and has no script."""
        typed = self.typed.copy()
        for name, text in {**texts(self.rules()), "shown": self.sent("set")}.items():
            typed[self.field(name)] = text
        return replace(self, typed=typed)

    def rules(self) -> Rules:
        shown, rules = texts(self._set("shown")), self._set("set")
        changed = {
            name: text
            for name in shown
            if (text := self.typed.get(self.field(name), shown[name])) != shown[name]
        }
        unfit = []
        for name, text in changed.items():
            try:
                rules = amended(rules, {name: _from_text(self.kind.options[name], text)})
            except Refusal:
                if not self.kind.options[name].span:
                    raise
                unfit.append(self.kind.options[name])
        # A figure that the other options leave without effect is hidden, and may hold anything.
        for option in unfit:
            if option.span and option.applies(rules, None):
                label = _(WORDINGS[self.kind.name].option(option.name).label)
                raise Refusal("option_range", label=label, least=option.span[0], most=option.span[-1])
        return rules

    def to_save(self, group_id: str | None, rules: Rules) -> NamedRules | None:
        """The rules under the name that was typed for them, if one was and it is free."""
        typed = self.typed.get(self.field("name"), "")
        if not typed.strip():
            return None
        saved = NamedRules(checked_name(typed), self.kind, rules)
        presets = [
            name
            for words in WORDINGS[self.kind.name].presets.values()
            for name in in_every_language(words.name)
        ]
        check_name(group_id, saved, presets, replacing=self.field("replace") in self.typed)
        return saved

    def describe(self, offer: Offer) -> tuple[str, str]:
        """A name and a summary of one line."""
        wording = WORDINGS[self.kind.name]
        if offer.preset:
            return _(wording.presets[offer.preset].name), _(wording.presets[offer.preset].summary)
        return offer.name or _("As last played"), wording.summary(self.kind, offer.rules)
