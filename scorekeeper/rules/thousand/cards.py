"""The pack of 1000 and what its cards are worth. A card is written as rank and suit letter: "10D"."""

from .options import ThousandRules

RANKS = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2, "9": 0}
SUITS = {"hearts": "H", "diamonds": "D", "clubs": "C", "spades": "S"}
MARRIAGES = {"hearts": 100, "diamonds": 80, "clubs": 60, "spades": 40, "aces": 200}
PACK = {rank + suit: points for suit in SUITS.values() for rank, points in RANKS.items()}
ALL_CARDS = sum(PACK.values())
TALON_SIZE = 3


def marriages_allowed(rules: ThousandRules) -> tuple[str, ...]:
    return tuple(MARRIAGES if rules.ace_marriage else SUITS)


def marriages_among(cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name, suit in SUITS.items() if f"K{suit}" in cards and f"Q{suit}" in cards)


def rounded(points: int, step: int) -> int:
    return (points + step // 2) // step * step
