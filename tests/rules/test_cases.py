"""The worked examples in tests/cases."""

import json
from pathlib import Path

import pytest

from scorekeeper.formats.game_file import read_game_file
from scorekeeper.formats.sheet_json import sheet_json
from scorekeeper.rules.game import replay
from scorekeeper.rules.refusal import Refusal

FILES = sorted((Path(__file__).parents[1] / "cases").glob("*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text(encoding="utf-8"))]


def cases_with(key):
    return [pytest.param(case["game"], case[key], id=case["name"]) for case in CASES if key in case]


@pytest.mark.parametrize(("document", "expected"), cases_with("expect"))
def test_a_worked_example_scores_as_stated(document, expected):
    game = read_game_file(document).game
    sheet = sheet_json(game, replay(game))
    if sheet["next"] and expected.get("next"):
        sheet["next"] = {key: sheet["next"][key] for key in expected["next"]}
    assert {key: sheet[key] for key in expected} == expected


@pytest.mark.parametrize(("document", "expected"), cases_with("refused"))
def test_an_impossible_game_is_refused_at_the_right_entry(document, expected):
    with pytest.raises(Refusal) as refused:
        read_game_file(document)
    assert refused.value.entry == expected["entry"]
