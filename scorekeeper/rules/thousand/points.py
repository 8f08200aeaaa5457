"""What a round of 1000 is worth to each seat: steps 1 to 3 of docs/thousand.md."""

from typing import NamedTuple

from .cards import MARRIAGES, PACK, marriages_among
from .options import ThousandRules
from .position import Player
from .rounds import Concede, Contract, ThousandRound

FINE = 120
CONCESSION_SHARE = 60
TALON_ACE = 50
THIRD = 3


class Count(NamedTuple):
    """How a seat's points were added up. `points` is `exact` after any rounding."""

    cards: int
    marriages: tuple[str, ...]
    exact: int
    points: int


def rounded(points: int, step: int) -> int:
    return (points + step // 2) // step * step


def _count(cards: int, marriages: tuple[str, ...], step: int) -> Count:
    exact = cards + sum([MARRIAGES[suit] for suit in marriages])
    return Count(cards, marriages, exact, rounded(exact, step))


def declarer_count(rules: ThousandRules, entry: ThousandRound) -> Count:
    step = rules.rounding if rules.declarer_rounded else 1
    return _count(entry.cards[entry.declarer], entry.marriages_of(entry.declarer), step)


def score_round(rules: ThousandRules, entry: ThousandRound, players: list[Player], idle: int | None) -> None:
    for player in players:
        if player.seat == idle:
            _score_talon(rules, entry, player)
            continue
        zero = False
        if player.seat == entry.declarer:
            _score_declarer(rules, entry, player)
        else:
            count = _count(entry.cards[player.seat], entry.marriages_of(player.seat), rules.rounding)
            zero = count.exact == 0
            if not zero:
                player.add("taken", count.points, count)
        _score_zero(rules, player, zero)


def _score_declarer(rules: ThousandRules, entry: ThousandRound, player: Player) -> None:
    """Step 1."""
    count = declarer_count(rules, entry)
    if count.points < entry.bid:
        player.add("bid_failed", -entry.bid, count)
        return
    player.add("bid_made", entry.bid, count)
    if rules.made_bid == "taken" and (taken := rounded(count.exact, rules.rounding)) != entry.bid:
        player.add("bid_taken", taken - entry.bid, taken)


def _score_zero(rules: ThousandRules, player: Player, zero: bool) -> None:
    """Step 2."""
    keeps_marks = rules.zeros in ("third", "in_a_row") and not player.barrel
    if not zero:
        if keeps_marks and rules.zeros == "in_a_row":
            player.zeros = 0
    elif rules.zeros == "every":
        player.add("zero_fine", -FINE)
    elif not keeps_marks:
        player.add("zero", 0)
    elif player.zeros + 1 < THIRD:
        player.zeros += 1
        player.add("zero_mark", 0, player.zeros)
    else:
        player.zeros = 0
        player.add("third_zero", -FINE)


def _score_talon(rules: ThousandRules, entry: ThousandRound, dealer: Player) -> None:
    if entry.talon is None:
        return
    if rules.talon == "cards":
        cards = sum(PACK[card] for card in entry.talon)
    else:
        cards = TALON_ACE * sum(card.startswith("A") for card in entry.talon)
    count = _count(cards, marriages_among(entry.talon), rules.rounding)
    dealer.add("talon", count.points, count)


def score_concession(rules: ThousandRules, entry: Concede, players: list[Player], idle: int | None) -> None:
    declarer = players[entry.declarer]
    declarer.concessions += 1
    share = CONCESSION_SHARE
    if rules.concede == "bid":
        declarer.add("conceded", -entry.bid)
        share = (entry.bid + 9) // 10 * 5  # half the bid, rounded up to a multiple of 5
    elif rules.concede == "third" and declarer.concessions % THIRD == 0:
        declarer.add("third_concession", -FINE)
    else:
        declarer.add("conceded", 0)
    for player in players:
        if player.seat not in (entry.declarer, idle):
            player.add("concession_share", share)


def double(rules: ThousandRules, entry: Contract, players: list[Player], golden: bool) -> None:
    """Step 3."""
    blind = isinstance(entry, ThousandRound) and entry.blind
    if not (golden or blind):
        return
    for player in players:
        if player.score and (golden or rules.blind == "everyone" or player.seat == entry.declarer):
            player.add("golden" if golden else "blind", player.score)
