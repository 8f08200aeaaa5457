"""The entries of 1000, who takes part in a round, and when an entry cannot have happened."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from ..entries import Entry, MaybeFlag, PerSeat, Round, Seat, Shape, check_option_is_on, check_sum
from ..refusal import Refusal
from .cards import ALL_CARDS, PACK, TALON_SIZE, marriages_allowed
from .options import ThousandRules


@dataclass(frozen=True, kw_only=True)
class Contract(Round):
    """A round with a declarer and a bid."""

    declarer: Seat
    bid: Annotated[int, Shape.NUMBER]


@dataclass(frozen=True, kw_only=True)
class ThousandRound(Contract):
    type = "round"
    cards: PerSeat
    marriages: Annotated[Mapping[str, int], Shape.SEAT_BY_NAME] = field(default_factory=dict)
    blind: MaybeFlag = None
    talon: Annotated[tuple[str, ...] | None, Shape.TEXTS] = None

    def marriages_of(self, seat: int) -> tuple[str, ...]:
        return tuple([suit for suit, holder in self.marriages.items() if holder == seat])


@dataclass(frozen=True, kw_only=True)
class Concede(Contract):
    type = "concede"


@dataclass(frozen=True, kw_only=True)
class Redeal(Entry):
    type = "redeal"


def sitting_out(seats: int, dealer: int) -> int | None:
    return dealer if seats == 4 else None


def talon_scores(rules: ThousandRules, seats: int) -> bool:
    return seats == 4 and rules.talon != "nothing"


def forced_bidder(rules: ThousandRules, seats: int, dealer: int) -> int:
    """Who must play 100 when the others pass. With four, the last bidder is on the dealer's right."""
    if rules.forced_bid == "left":
        return (dealer + 1) % seats
    return dealer if sitting_out(seats, dealer) is None else (dealer - 1) % seats


def check(rules: ThousandRules, entry: Entry, seats: int, dealer: int) -> None:
    if isinstance(entry, Concede) and rules.concede == "off":
        raise Refusal("option_off", field="concede")
    if isinstance(entry, Contract):
        check_contract(rules, entry.declarer, entry.bid, seats, dealer)
    if isinstance(entry, ThousandRound):
        _check_cards(rules, entry, sitting_out(seats, dealer))
        check_option_is_on("blind", entry.blind, rules.blind != "off")
        check_option_is_on("talon", entry.talon, talon_scores(rules, seats))
        if talon_scores(rules, seats):
            _check_talon(entry.talon)


def check_contract(rules: ThousandRules, declarer: int, bid: int, seats: int, dealer: int) -> None:
    bids = rules.bids
    if not bids[0] <= bid <= bids[-1]:
        raise Refusal("bid_range", found=bid, least=bids[0], most=bids[-1])
    if bid not in bids:
        below = bid - bid % bids.step
        raise Refusal("bid_step", found=bid, step=bids.step, below=below, above=below + bids.step)
    if declarer == sitting_out(seats, dealer):
        raise Refusal("sits_out", seat=dealer)


def _check_cards(rules: ThousandRules, entry: ThousandRound, idle: int | None) -> None:
    check_sum("cards", entry.cards, ALL_CARDS)
    if 1 in entry.cards:
        raise Refusal("one_point", seat=entry.cards.index(1))
    allowed = marriages_allowed(rules)
    for suit in entry.marriages:
        if suit == "aces" and not rules.ace_marriage:
            raise Refusal("option_off", field="ace_marriage")
        if suit not in allowed:
            raise Refusal("field_value", field="marriages", found=suit, allowed=allowed)
    if idle is not None and (entry.cards[idle] or entry.marriages_of(idle)):
        raise Refusal("sits_out", seat=idle)


def _check_talon(talon: tuple[str, ...] | None) -> None:
    if talon is None or len(talon) != TALON_SIZE:
        raise Refusal("talon_size", found=len(talon or ()))
    for card in talon:
        if card not in PACK:
            raise Refusal("field_value", field="talon", found=card, allowed=tuple(PACK))
        if talon.count(card) > 1:
            raise Refusal("listed_twice", field="talon", found=card)
