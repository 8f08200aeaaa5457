"""The form for a round of 1000, a concession or a redeal."""

from types import MappingProxyType

from wtforms import BooleanField

from ...rules.refusal import Refusal
from ...rules.thousand import cards as pack
from ...rules.thousand.rounds import sitting_out, talon_scores
from ...words.thousand.sheet import MARRIAGE_NAMES, MARRIAGE_SIGNS
from .entries import EntryForm, with_the_rest
from .fields import ListField, WholeField, typed_number


class ThousandForm(EntryForm):
    constants = MappingProxyType(
        {
            "pack": pack,
            "signs": MARRIAGE_SIGNS,
            "marriage_names": MARRIAGE_NAMES,
            "sitting_out": sitting_out,
            "talon_scores": talon_scores,
        }
    )

    declarer = WholeField()
    bid = WholeField()
    cards = ListField()
    marriages = ListField()
    blind = BooleanField()
    talon = ListField()

    def facts(self) -> dict[str, object]:
        if self.type.data == "redeal":
            return {}
        contract: dict[str, object] = {"declarer": self.declarer.number, "bid": self.bid.number}
        if self.type.data == "concede":
            return contract
        return {
            **contract,
            "cards": self._cards(),
            "marriages": self._marriages(),
            "blind": self.blind.data or None,
            "talon": self.talon.data or None,
        }

    def _cards(self) -> list[int]:
        idle = sitting_out(len(self.cards.data), self.dealer.number or 0)
        figures = [figure or 0 if seat == idle else figure for seat, figure in enumerate(self.cards.numbers)]
        return with_the_rest(figures, pack.ALL_CARDS)

    def _marriages(self) -> dict[str, int | None]:
        found: dict[str, int | None] = {}
        for suit, _, seat in (ticked.partition(" ") for ticked in self.marriages.data):
            if suit in found:
                raise Refusal("marriage_twice", sign=MARRIAGE_SIGNS.get(suit, "?"))
            found[suit] = typed_number(seat)
        return found
