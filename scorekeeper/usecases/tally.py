"""A group's statistics for one kind of game, added up one finished game at a time."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from openskill.models import PlackettLuce

from ..rules.kind import AnyKind
from ..store.summary import Summary

_MODEL = PlackettLuce()


@dataclass
class Career:
    played: int = 0
    won: int = 0
    places: int = 0
    streak: int = 0
    best_streak: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    card_games: int = 0
    """Games with at least one round entered by its cards: what `figures` rests on."""
    figures: dict[str, int] = field(default_factory=dict)
    rivals: dict[str, list[int]] = field(default_factory=dict)
    """For each rival: games finished ahead, level and behind."""

    @property
    def rating(self) -> float:
        """OpenSkill's cautious estimate, which starts at 0 and rises as it grows surer."""
        return _MODEL.rating(self.mu, self.sigma).ordinal()

    @property
    def average_place(self) -> float:
        return self.places / self.played


@dataclass(frozen=True)
class Record:
    value: int
    player_id: str | None
    game_id: str


@dataclass
class Tally:
    games: int = 0
    card_games: int = 0
    careers: dict[str, Career] = field(default_factory=dict)
    records: dict[str, Record] = field(default_factory=dict)

    @classmethod
    def from_json(cls, body: dict[str, Any]) -> "Tally":
        careers = {player_id: Career(**career) for player_id, career in body["careers"].items()}
        records = {name: Record(**record) for name, record in body["records"].items()}
        return cls(body["games"], body["card_games"], careers, records)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def add(self, kind: AnyKind, game_id: str, player_ids: Sequence[str], result: Summary) -> None:
        self.games += 1
        self.card_games += any("rounds" in figures for figures in result.figures)
        careers = [self.careers.setdefault(player_id, Career()) for player_id in player_ids]
        _rate(careers, result.places)
        for seat, career in enumerate(careers):
            _add_result(career, seat, player_ids, result)
            feats = {name: result.figures[seat].get(name, 0) for name in (*kind.records, "best_comeback")}
            feats["streak"] = career.streak
            if seat in result.winners:
                feats["margin"] = _margin(kind, seat, result)
                total = Record(result.totals[seat], player_ids[seat], game_id)
                self._challenge("winning_total", total, lowest=not kind.highest_wins)
            for name, value in feats.items():
                if value > 0:
                    self._challenge(name, Record(value, player_ids[seat], game_id))
        self._challenge("longest_game", Record(result.rounds, None, game_id))

    def _challenge(self, name: str, new: Record, lowest: bool = False) -> None:
        """A record stays with whoever set it first."""
        old = self.records.get(name)
        if old is None or (new.value < old.value if lowest else new.value > old.value):
            self.records[name] = new


def _rate(careers: Sequence[Career], places: Sequence[int]) -> None:
    teams = [[_MODEL.rating(career.mu, career.sigma)] for career in careers]
    for career, (rating,) in zip(careers, _MODEL.rate(teams, ranks=list(places)), strict=True):
        career.mu, career.sigma = rating.mu, rating.sigma


def _margin(kind: AnyKind, seat: int, result: Summary) -> int:
    sign = 1 if kind.highest_wins else -1
    return min(
        sign * (result.totals[seat] - total) for other, total in enumerate(result.totals) if other != seat
    )


def _add_result(career: Career, seat: int, player_ids: Sequence[str], result: Summary) -> None:
    won, place = seat in result.winners, result.places[seat]
    career.played += 1
    career.won += won
    career.places += place
    career.streak = career.streak + 1 if won else 0
    career.best_streak = max(career.best_streak, career.streak)
    career.card_games += "rounds" in result.figures[seat]
    for name, value in result.figures[seat].items():
        old = career.figures.get(name, 0)
        career.figures[name] = max(old, value) if name.startswith("best_") else old + value
    for other, theirs in enumerate(result.places):
        if other != seat:
            career.rivals.setdefault(player_ids[other], [0, 0, 0])[(place >= theirs) + (place > theirs)] += 1
