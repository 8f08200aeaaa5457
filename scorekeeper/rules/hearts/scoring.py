"""Scoring Hearts. The step numbers are those of docs/hearts.md."""

from ..entries import Adjust, Entry, Round, Written
from ..sheet import Position, Reason, Reasons, as_given, points_of
from .options import HeartsRules
from .rounds import HeartsRound

QUEEN = 13
MOON = 26
SUN = 52
JACK = -10
NO_TRICKS = -5


def target(rules: HeartsRules) -> int | None:
    return rules.target if rules.rounds is None else None


def begin(rules: HeartsRules, start: tuple[int, ...], rounds: int, dealer: int) -> Position:
    return Position(totals=start, rounds=rounds, dealer=dealer)


def play(rules: HeartsRules, before: Position, entry: Entry, dealer: int) -> tuple[Position, Reasons]:
    if not isinstance(entry, HeartsRound):
        assert isinstance(entry, Written | Adjust)
        reasons = as_given(entry.type, entry.points)
    elif entry.is_moon:
        reasons = _moon(entry, subtract=_subtracts(rules, before, entry))
    else:
        reasons = _penalties(entry)
    totals = _totals(rules, before.totals, reasons)
    is_round = isinstance(entry, Round)
    rounds = before.rounds + is_round
    after = Position(
        totals=totals,
        rounds=rounds,
        dealer=(dealer + is_round) % len(totals),
        winners=_winners(rules, totals, rounds),
    )
    return after, reasons


def _penalties(entry: HeartsRound) -> Reasons:
    """Step 1, with the bonuses of step 3."""
    reasons = as_given("hearts", entry.hearts)
    reasons[entry.queen].append(Reason("queen", QUEEN))
    for seat in entry.no_tricks or ():
        reasons[seat].append(Reason("no_tricks", NO_TRICKS))
    return _with_jack(reasons, entry)


def _moon(entry: HeartsRound, subtract: bool) -> Reasons:
    """Step 2."""
    code, value = ("sun", SUN) if entry.sun else ("moon", MOON)
    reasons: Reasons = [[] if subtract else [Reason(f"{code}_against", value)] for _ in entry.hearts]
    reasons[entry.queen] = [Reason(code, -value if subtract else 0)]
    return _with_jack(reasons, entry)


def _subtracts(rules: HeartsRules, before: Position, entry: HeartsRound) -> bool:
    if rules.moon != "auto":
        return "subtract" in (rules.moon, entry.moon)
    if_added = _totals(rules, before.totals, _moon(entry, subtract=False))
    return at_end(rules, if_added, before.rounds + 1) and min(if_added) < if_added[entry.queen]


def _with_jack(reasons: Reasons, entry: HeartsRound) -> Reasons:
    if entry.jack is not None:
        reasons[entry.jack].append(Reason("jack", JACK))
    return reasons


def _totals(rules: HeartsRules, before: tuple[int, ...], reasons: Reasons) -> tuple[int, ...]:
    """The new totals. Where `exact_target` (step 3) cuts one, it joins that seat's reasons."""
    totals = []
    for old, why in zip(before, reasons, strict=True):
        total = old + points_of(why)
        if rules.exact_target != "ends" and total != old and total == target(rules):
            kept = total // 2 if rules.exact_target == "halves" else 0
            why.append(Reason(f"exact_{rules.exact_target}", kept - total))
            total = kept
        totals.append(total)
    return tuple(totals)


def at_end(rules: HeartsRules, totals: tuple[int, ...], rounds: int) -> bool:
    return max(totals) >= rules.target if rules.rounds is None else rounds >= rules.rounds


def _winners(rules: HeartsRules, totals: tuple[int, ...], rounds: int) -> tuple[int, ...]:
    """Step 4."""
    if not at_end(rules, totals, rounds):
        return ()
    lowest = tuple(seat for seat, total in enumerate(totals) if total == min(totals))
    return () if len(lowest) > 1 and rules.tie == "play_on" else lowest
