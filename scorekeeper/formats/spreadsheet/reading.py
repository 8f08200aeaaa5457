"""One game as a sheet has it, and where it does not add up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate
from operator import add

from ...rules.entries import End, Written
from ...rules.game import Game, checked, replay
from ...rules.refusal import Refusal
from .block import Rows
from .cells import Remark

Points = tuple[int, ...]


def running(points: Sequence[Points]) -> list[Points]:
    return list(accumulate(points, lambda totals, row: tuple(map(add, totals, row))))


@dataclass(frozen=True)
class Reading:
    game: Game
    rows: Rows
    remarks: tuple[Remark, ...]
    stated_totals: Points | None = None
    day: date | None = None
    finished: bool = False
    """Whether the sheet says that the game is over, whatever its totals."""
    uid: str | None = None
    has_rounds: bool = True
    """Whether its rows are rounds as they were written down, and so can be checked."""

    @property
    def stops_short(self) -> bool:
        return not replay(self.game).finished

    @property
    def goes_on(self) -> bool:
        """After its end."""
        return bool(replay(self.game).uncounted)

    def played(self, finish: bool) -> Game:
        ending = (End(),) if finish and self.stops_short else ()
        return checked(replace(self.game, entries=(*self.game.entries, *ending)))

    def moons(self) -> dict[int, Points]:
        """By round, what a player's 26 scores as the moon that it is."""
        game, found = self.game, {}
        for number, (entry, turn) in enumerate(zip(game.entries, game.turns, strict=False), 1):
            doubt = game.kind.doubt(turn, entry) if self.has_rounds else None
            if doubt and doubt.code == "written_moon" and game.kind.miscount:
                points = self.points[number - 1]
                added = tuple(max(points) - figure for figure in points)
                found[number] = (
                    added
                    if game.kind.miscount(game.rules, added) is None
                    else tuple(-figure for figure in points)
                )
        return found

    @property
    def has_moons(self) -> bool:
        return bool(self.moons())

    def with_moons(self) -> "Reading":
        moons = self.moons()
        if not moons:
            return self
        scored = self.corrected([moons.get(number, points) for number, points in enumerate(self.points, 1)])
        return (
            replace(scored, stated_totals=None) if self.stated_totals == running(self.points)[-1] else scored
        )

    @property
    def points(self) -> list[Points]:
        return [entry.points for entry in self.game.entries if isinstance(entry, Written)]

    @property
    def on_paper(self) -> list[Points]:
        """The totals at the start and after each entry, by adding alone."""
        nothing = (0,) * self.game.seats
        return running([self.game.start, *(getattr(entry, "points", nothing) for entry in self.game.entries)])

    def corrected(self, points: Sequence[Points]) -> "Reading":
        rounds = zip(points, self.game.entries, strict=True)
        entries = tuple(Written(points=figures, note=entry.note) for figures, entry in rounds)
        return replace(self, game=checked(replace(self.game, entries=entries)))

    def faults(self) -> list[Refusal]:
        """Where the sheet does not add up. It can still be kept as written."""
        found: list[Refusal] = []
        if not self.has_rounds:
            return []
        miscount, moons = self.game.kind.miscount, self.moons()
        for number, points in enumerate(self.points, 1):
            if miscount and (over := miscount(self.game.rules, points)) is not None:
                wrong_sum = Refusal("miscounted", found=sum(points), whole=sum(points) - over)
                moon = Refusal("written_moon", seat=points.index(max(points)), whole=max(points))
                found.append(moon if number in moons else wrong_sum if over else Refusal("impossible_points"))
                found[-1].entry = number
        sums = running(self.points)[-1]
        for seat, stated in enumerate(self.stated_totals or ()):
            if stated != sums[seat]:
                found.append(
                    Refusal("wrong_total", name=self.game.players[seat], found=stated, sum=sums[seat])
                )
        return found

    def departure(self) -> Remark | None:
        """The first round in which the chosen rules and the paper part ways."""
        sheet = replay(self.game)
        for number, (row, on_paper) in enumerate(zip(sheet.rows, self.on_paper[1:], strict=False), 1):
            for name, ours, theirs in zip(self.game.players, row.after.totals, on_paper, strict=True):
                if ours != theirs:
                    return Remark("departs", {"round": number, "name": name, "rules": ours, "paper": theirs})
        return Remark("ends_early", {"round": len(sheet.rows)}) if sheet.uncounted else None
