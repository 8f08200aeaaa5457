import random
from dataclasses import replace

from hypothesis import given

from scorekeeper.formats.game_file import read_game_file
from scorekeeper.rules.game import replay, replay_since

from ..support.random_games import games


@given(games(disturbed=False))
def test_a_remembered_sheet_never_differs_from_a_fresh_one(document):
    whole, chance = read_game_file(document).game, random.Random(1)
    earlier = None
    for _ in range(10):
        entries = tuple(entry for entry in whole.entries if chance.random() < 0.9)
        game = replace(whole, entries=entries, rounds_played=chance.choice([0, 0, 0, 7]))
        earlier = game, replay_since(game, earlier)
        assert earlier[1] == replay(game)
