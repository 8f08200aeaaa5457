"""The form for a round of Hearts."""

from types import MappingProxyType

from wtforms import StringField

from ...rules.hearts.rounds import ALL_HEARTS
from ...words.hearts.table import first_deal
from .entries import EntryForm, with_the_rest
from .fields import FlagField, ListField, WholeField


class HeartsForm(EntryForm):
    constants = MappingProxyType({"whole": ALL_HEARTS, "first_deal": first_deal})

    queen = WholeField()
    hearts = ListField()
    jack = WholeField()
    moon = StringField()
    sun = FlagField()
    no_tricks = ListField()

    def facts(self) -> dict[str, object]:
        return {
            "queen": self.queen.number,
            "hearts": self.by_seat(with_the_rest(self.hearts.numbers, ALL_HEARTS)),
            "jack": self.jack.number,
            "moon": self.moon.data or None,
            "sun": self.sun.data or None,
            "no_tricks": self.no_tricks.numbers or None,
        }
