"""The form for a round of 1000, a concession or a redeal."""

from types import MappingProxyType

from ...rules.refusal import Refusal
from ...rules.thousand import cards as pack
from ...rules.thousand.called import FEWEST, figure_matters
from ...rules.thousand.options import ThousandRules
from ...rules.thousand.position import ThousandPosition
from ...rules.thousand.rounds import piles_with_the_rest, sitting_out, talon_scores
from ...words.thousand.sheet import MARRIAGE_NAMES, MARRIAGE_SIGNS
from ...words.thousand.table import dealing
from .entries import EntryForm
from .fields import FlagField, ListField, WholeField, typed_number

NO_TRICKS, ROUNDED_ZERO = "∅", "≈0"
"""As the keys write them. A typed 0 is no tricks too."""


class ThousandForm(EntryForm):
    constants = MappingProxyType(
        {
            "pack": pack,
            "signs": MARRIAGE_SIGNS,
            "marriage_names": MARRIAGE_NAMES,
            "sitting_out": sitting_out,
            "talon_scores": talon_scores,
            "no_tricks": NO_TRICKS,
            "rounded_zero": ROUNDED_ZERO,
            "dealing": dealing,
        }
    )

    declarer = WholeField()
    bid = WholeField()
    cards = ListField()
    marriages = ListField()
    blind = FlagField()
    talon = ListField()
    made = FlagField()
    conceded = FlagField()
    points = ListField()

    @classmethod
    def hints(cls, rules: ThousandRules, position: ThousandPosition) -> object:
        return [figure_matters(rules, position, seat) for seat in range(len(position.totals))]

    def entry_type(self) -> str:
        given = super().entry_type()
        if given == "round" and self.conceded.data:
            return "concede"
        return "called" if (given, self.way.data) == ("round", "called") else given

    def declared(self) -> dict[str, object]:
        return {"declarer": self.declarer.number, "bid": self.bid.number, "blind": self.blind.data or None}

    def facts(self) -> dict[str, object]:
        if self.type.data == "redeal":
            return {}
        if self.entry_type() == "concede":
            return {**self.declared(), "blind": None}
        if self.entry_type() == "called":
            made = self.made.data if self.made.raw_data else None
            complete = None not in (made, self.declarer.number, self.bid.number)
            return {**self.declared(), "made": made, "points": self._called() if complete else []}
        return {
            **self.declared(),
            "marriages": self._marriages(),
            "cards": self._cards(),
            "talon": self.talon.data or None,
        }

    def _called(self) -> list[int]:
        seats = self.seats_of(len(self.points.data))
        may_be_blank = (self.declarer.number, sitting_out(len(seats), self.dealer.number or 0))
        figures = []
        for seat, text in zip(seats, self.points.data, strict=True):
            figure = typed_number({NO_TRICKS: "0", ROUNDED_ZERO: str(FEWEST)}.get(text, text))
            if figure is None and seat not in may_be_blank:
                raise Refusal("called_blank", seat=seat)
            figures.append(figure or 0)
        return self.by_seat(figures)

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
