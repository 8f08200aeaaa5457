from scorekeeper.formats.game_file import read_game_file
from scorekeeper.rules.game import replay
from scorekeeper.rules.recap import Moment, Recap, recap

from ..support.games import thousand_game, written


def recap_of(*entries):
    return recap(replay(read_game_file(thousand_game(*entries)).game))


def test_a_recap_has_the_lead_changes_the_biggest_round_and_the_comeback():
    # Ola leads, Ivan draws level, Ola leads again, then Ivan, then Ruta wins from 700 behind.
    rounds = [(100, 0, 0), (0, 100, 0), (300, 0, 0), (0, 600, 0), (0, 0, 500), (0, 0, 500)]
    story = recap_of(*(written(*points) for points in rounds))
    assert story == Recap(lead_changes=2, biggest_round=Moment(1, 600, 4), comeback=Moment(2, 700, 4))


def test_a_game_without_rounds_has_no_story():
    assert recap_of() == Recap(0, None, None)
