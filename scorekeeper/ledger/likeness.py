"""Whether two entries are the same round, entered on two phones."""

from collections.abc import Sequence
from functools import cache

from ..rules.entries import Entry, Shape

_BESIDE_THE_POINT = ("dealer", "dealer_chosen", "note")


def _slips(one: Entry, other: Entry) -> int | None:
    """How many wrong taps lie between them. One slip moves two figures that have a fixed sum."""
    if type(one) is not type(other):
        return None
    slips = 0
    for name, shape in one.shapes.items():
        mine, theirs = getattr(one, name), getattr(other, name)
        if name in _BESIDE_THE_POINT or mine == theirs or (shape is not Shape.SEAT and not (mine or theirs)):
            continue
        if shape is Shape.PER_SEAT and mine and theirs and len(mine) == len(theirs):
            slips += (sum(a != b for a, b in zip(mine, theirs, strict=True)) + 1) // 2
        else:
            slips += 1
    return slips


def agree(stored: Entry, sent: Entry) -> bool:
    """Phones may differ on who dealt and still mean the same round, but a new note must not be lost."""
    return _slips(stored, sent) == 0 and sent.note in ("", stored.note)


def nearly_agree(stored: Entry, sent: Entry) -> bool:
    return _slips(stored, sent) in (0, 1)


def likeliest_pairs(stored: Sequence[Entry], sent: Sequence[Entry]) -> list[tuple[int, int]]:
    """As in a diff: which of the sent are which of the stored, in order, each as (sent, stored).

    Empty unless that fits better than taking them place by place.
    """

    @cache
    def fit(mine: int, theirs: int) -> int:
        return agree(stored[theirs], sent[mine]) + nearly_agree(stored[theirs], sent[mine])

    best = [[0] * (len(stored) + 1) for _ in range(len(sent) + 1)]
    for mine in reversed(range(len(sent))):
        for theirs in reversed(range(len(stored))):
            paired = fit(mine, theirs) + best[mine + 1][theirs + 1]
            best[mine][theirs] = max(paired, best[mine + 1][theirs], best[mine][theirs + 1])
    if best[0][0] <= sum(fit(place, place) for place in range(min(len(sent), len(stored)))):
        return []

    pairs = []
    mine = theirs = 0
    while best[mine][theirs]:
        if fit(mine, theirs) and best[mine][theirs] == fit(mine, theirs) + best[mine + 1][theirs + 1]:
            pairs.append((mine, theirs))
            mine, theirs = mine + 1, theirs + 1
        elif best[mine][theirs] == best[mine + 1][theirs]:
            mine += 1
        else:
            theirs += 1
    return pairs
