"""Scoring 1000, in the order of the steps in docs/thousand.md."""

from ..entries import Adjust, Entry, Round, Written
from ..sheet import Reasons
from . import points
from .barrel import BARREL, BARREL_ROUNDS, apply_barrel
from .options import ThousandRules
from .position import Player, ThousandPosition
from .rounds import Concede, Contract, ThousandRound, sitting_out

DUMP_TRUCK = {"off": (), "plus": (555,), "both": (555, -555)}


def begin(rules: ThousandRules, start: tuple[int, ...], rounds: int, dealer: int) -> ThousandPosition:
    seated = [rules.endgame == "barrel" and total >= BARREL for total in start]
    fresh = (0,) * len(start)
    return ThousandPosition(
        totals=tuple(BARREL if on else total for total, on in zip(start, seated, strict=True)),
        rounds=rounds,
        dealer=dealer,
        barrel=tuple(BARREL_ROUNDS * on for on in seated),
        zeros=fresh,
        falls=fresh,
        concessions=fresh,
    )


def play(
    rules: ThousandRules, before: ThousandPosition, entry: Entry, dealer: int
) -> tuple[ThousandPosition, Reasons]:
    seats = len(before.totals)
    players = [Player(before, seat) for seat in range(seats)]
    idle = sitting_out(seats, dealer)

    if isinstance(entry, ThousandRound):
        points.score_round(rules, entry, players, idle)
    elif isinstance(entry, Concede):
        points.score_concession(rules, entry, players, idle)
    elif isinstance(entry, Written | Adjust):
        for player, figure in zip(players, entry.points, strict=True):
            if figure:
                player.add(entry.type, figure)

    if isinstance(entry, Contract):
        points.double(rules, entry, players, golden=rules.is_golden(before.rounds, seats))
        _apply_lock(rules.lock, entry, players)
    if rules.endgame == "barrel":
        apply_barrel(rules, entry, players, idle)
    for player in players:
        if player.total in DUMP_TRUCK[rules.dump_truck] and player.score:
            player.move_to(0, "dump_truck", player.total)

    is_round = isinstance(entry, Round)
    after = ThousandPosition(
        totals=tuple([player.total for player in players]),
        rounds=before.rounds + is_round,
        dealer=(dealer + is_round) % seats,
        winners=_winners(rules, entry, players),
        barrel=tuple([player.barrel for player in players]),
        zeros=tuple([player.zeros for player in players]),
        falls=tuple([player.falls for player in players]),
        concessions=tuple([player.concessions for player in players]),
    )
    return after, [player.reasons for player in players]


def _apply_lock(lock: int | None, entry: Contract, players: list[Player]) -> None:
    if lock is None:
        return
    for player in players:
        if player.old_total >= lock and player.seat != entry.declarer and player.score > 0:
            player.move_to(player.old_total, "locked", lock)


def _winners(rules: ThousandRules, entry: Entry, players: list[Player]) -> tuple[int, ...]:
    """Step 7."""
    highest = max([player.total for player in players])
    if highest < rules.target:
        return ()
    if isinstance(entry, Contract) and players[entry.declarer].total >= rules.target:
        return (entry.declarer,)
    return tuple(player.seat for player in players if player.total == highest)
