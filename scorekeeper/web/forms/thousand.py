"""The form for a round of 1000, a concession or a redeal."""

from types import MappingProxyType

from ...rules.refusal import Refusal
from ...rules.thousand import cards as pack
from ...rules.thousand.rounds import piles_with_the_rest, sitting_out, talon_scores
from ...words.thousand.sheet import MARRIAGE_NAMES, MARRIAGE_SIGNS
from .entries import EntryForm
from .fields import FlagField, ListField, WholeField, typed_number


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
    blind = FlagField()
    talon = ListField()

    def declared(self) -> dict[str, object]:
        return {"declarer": self.declarer.number, "bid": self.bid.number, "blind": self.blind.data or None}

    def facts(self) -> dict[str, object]:
        if self.type.data == "redeal":
            return {}
        if self.type.data == "concede":
            return {**self.declared(), "blind": None}
        return {
            **self.declared(),
            "marriages": self._marriages(),
            "cards": self._cards(),
            "talon": self.talon.data or None,
        }

    def _cards(self) -> list[int]:
        seats = self.seats_of(len(self.cards.data))
        dealers_chair = seats.index(self.dealer.number) if self.dealer.number in seats else 0
        return self.by_seat(piles_with_the_rest(self.cards.numbers, dealers_chair))

    def _marriages(self) -> dict[str, int | None]:
        found: dict[str, int | None] = {}
        for suit, _, seat in (ticked.partition(" ") for ticked in self.marriages.data):
            if suit in found:
                raise Refusal("marriage_twice", sign=MARRIAGE_SIGNS.get(suit, "?"))
            found[suit] = typed_number(seat)
        return found
