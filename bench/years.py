"""Pages with 100, 1,000 and 10,000 games stored, all in one group."""

import random
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from scorekeeper.formats.game_file import GameFile, read_game_file
from scorekeeper.formats.group_file import GroupGame
from scorekeeper.rules.game import replay
from scorekeeper.store.database import writing
from scorekeeper.store.new_game import add_games
from scorekeeper.usecases.groups import Group, start_group
from scorekeeper.usecases.roster import Player
from scorekeeper.usecases.statistics import leaderboard
from scorekeeper.usecases.tally import Career, Tally
from scorekeeper.web import create_app
from scorekeeper.web.settings import Settings

from .games import ROSTER, long_game, random_round
from .harness import Figure, Phone, medians, ratio, scorekeeper, seconds

SIZES = (100, 1_000, 10_000)
RUNS = 100


def _finished_game(kind: str, chance: random.Random) -> GameFile:
    players = ROSTER[: 4 if kind == "hearts" else 3]
    while True:
        entries = [random_round(kind, chance) for _ in range(60)]
        game = read_game_file({"game": kind, "players": players, "entries": entries}).game
        if (sheet := replay(game)).finished:
            return GameFile(replace(game, entries=game.entries[: len(sheet.rows)]))


def fill(data: Path, count: int) -> tuple[Group, list[str]]:
    """A group with this many finished games, three to an evening. Returns it and their ids, oldest first."""
    chance = random.Random(1)
    samples = [_finished_game(kind, chance) for kind in ["hearts", "thousand"] * 50]
    games = []
    for number in range(count):
        sample = chance.choice(samples)
        started = datetime(2024, 1, 1, 18, tzinfo=UTC) + timedelta(
            days=(number - count) // 3, hours=number % 3
        )
        game = replace(sample.game, players=tuple(chance.sample(ROSTER, sample.game.seats)))
        games.append(
            GroupGame(GameFile(game, started_at=started, finished_at=started + timedelta(minutes=50)))
        )
    with create_app(Settings(data)).app_context():
        group = start_group("bench")
        with writing(group.id) as session:
            return group, [
                id_
                for at in range(0, count, 500)
                for id_ in add_games(session, group.id, games[at : at + 500])
            ]


def _ranking(count: int) -> Callable[[], object]:
    chance = random.Random(1)
    tally = Tally(careers={str(number): Career(played=1, mu=chance.gauss(25, 5)) for number in range(count)})
    return partial(leaderboard, tally, [Player(name, name, False) for name in tally.careers])


def measure(folder: Path) -> Iterator[Figure]:
    pages: dict[tuple[str, int], Callable[[], bytes]] = {}
    with ExitStack() as servers:
        filled = {size: fill(folder / str(size), size) for size in SIZES}
        ports = {size: servers.enter_context(scorekeeper(folder / str(size))).port for size in SIZES}
        for size, (group, _) in filled.items():
            phone, root = Phone(ports[size]).join(group.key), f"/groups/{group.id}"
            playing = phone.api("/api/games", long_game("hearts", 10, random.Random(1)), group.key)["id"]
            player = re.findall(r"/players/[0-9a-f]{16}", phone.send(f"{root}/players").decode())[0]
            paths = {"Table screen": f"/games/{playing}", "History": f"{root}/history"}
            paths |= {"Leaderboard": f"{root}/players", "Player page": root + player}
            phone.post(f"{root}/players/seasons", name="All", first="1990-01-01", last="2030-01-01")
            paths["Season"] = f"{root}/players?period=season:All"
            pages |= {(name, size): partial(phone.send, path) for name, path in paths.items()}
        taken = dict(zip(pages, medians(list(pages.values()), RUNS), strict=True))

        few, many, most = SIZES
        for name in ("Table screen", "History"):
            yield ratio(f"{name}, {most:,} games against {few}", taken[name, most], taken[name, few], 1.5)
        for name in ("Leaderboard", "Player page"):
            yield ratio(f"{name}, {most:,} games against {many:,}", taken[name, most], taken[name, many], 10)
            yield ratio(
                f"{name} against the table screen", taken[name, most], taken["Table screen", most], 30
            )
        season = f"Leaderboard of a season with all {most:,} games, against all time"
        yield ratio(season, taken["Season", most], taken["Leaderboard", most], 3)
        crowd, club = medians([_ranking(10_000), _ranking(1000)], 20)
        yield ratio("Ranking 10,000 players, against 1,000", crowd, club, 14)
        for which, game_id in (("newest", filled[most][1][-1]), ("oldest", filled[most][1][0])):
            phone.post(f"/games/{game_id}/delete")
            once = seconds(pages["Leaderboard", most])
            yield Figure(
                f"Leaderboard, first view after changing the {which} of {most:,} games",
                f"{once * 1000:.0f} ms",
            )
