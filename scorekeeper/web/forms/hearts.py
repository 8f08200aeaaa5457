"""The form for a round of Hearts, by its cards or by the points that each calls."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from wtforms import StringField

from ...formats import strict
from ...rules.entries import Entry
from ...rules.hearts.called import cards_behind, points_called
from ...rules.hearts.options import PENALTIES, HeartsRules
from ...rules.hearts.rounds import ALL_HEARTS, HeartsRound
from ...rules.options import amended
from ...words.hearts.table import first_deal
from .entries import EntryForm, with_the_rest
from .fields import FlagField, ListField, WholeField

_BY_PENALTIES = strict.one_of({name: amended(HeartsRules(), {"penalties": name}) for name in PENALTIES})


class HeartsForm(EntryForm):
    constants = MappingProxyType({"whole": ALL_HEARTS, "first_deal": first_deal})

    penalties = StringField()
    queen = WholeField()
    king = WholeField()
    ace = WholeField()
    hearts = ListField()
    points = ListField()
    jack = WholeField()
    moon = StringField()
    sun = FlagField()
    no_tricks = ListField()

    @classmethod
    def as_called(cls, rules: HeartsRules, entry: Entry) -> Mapping[str, Sequence[int]]:
        return {"points": points_called(rules, entry)} if isinstance(entry, HeartsRound) else {}

    def facts(self) -> dict[str, object]:
        rules = _BY_PENALTIES("penalties", self.penalties.data or "standard")
        picked = {"queen": self.queen.number, "king": self.king.number, "ace": self.ace.number}
        cards = {card: seat for card, seat in picked.items() if seat is not None}
        if self.way.data == "called":
            points = self.by_seat(with_the_rest(self.points.numbers, rules.worth.whole))
            hearts, cards = cards_behind(rules, points, cards)
        else:
            hearts = self.by_seat(with_the_rest(self.hearts.numbers, rules.worth.hearts))
        return {
            **cards,
            "hearts": hearts,
            "jack": self.jack.number,
            "moon": self.moon.data or None,
            "sun": self.sun.data or None,
            "no_tricks": self.no_tricks.numbers or None,
        }
