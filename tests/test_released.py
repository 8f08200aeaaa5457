"""What a released Scorekeeper stored opens whole in this one. The files in tests/released never change."""

import io
import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.formats.game_file import game_file_json, parse_game_file
from scorekeeper.rules.game import replay
from scorekeeper.store.copies import unwatched
from scorekeeper.usecases import backups

from .support.visitor import Visitor, bearer, hidden_fields

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: f"format {path.name}")


def holds(found, stored):
    """A later release may add keys, but must keep each one that there was."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], stored[key]) for key in stored.keys() - {"version"})
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def assert_group_is_whole(member, release):
    exported = member.get(f"{member.group}/group.jsonl").data.splitlines()
    stored = (release / "group.jsonl").read_bytes().splitlines()
    assert holds([json.loads(line) for line in exported], [json.loads(line) for line in stored])


def assert_everything_is_there(app, release):
    expected = json.loads((release / "expected.json").read_bytes())
    member = Visitor(app, expected["group_key"])
    assert_group_is_whole(member, release)
    for game in expected["games"]:
        sheet = (
            app.test_client().get(f"/api/games/{game['id']}", headers=bearer(game["watch_key"])).json["sheet"]
        )
        assert sheet["totals"] == game["totals"]
    playing = f"/games/{expected['games'][0]['id']}"
    assert expected["bid_in_play"] in member.text(playing)
    assert "redone" in member.post(f"{playing}/redo", hidden_fields(member.get(playing), "undo")).text


def test_undo_retraces_a_released_log_to_the_start(release, make_app, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copyfile(release / "scorekeeper.db", tmp_path / "data" / "scorekeeper.db")
    expected = json.loads((release / "expected.json").read_bytes())
    member = Visitor(make_app(), expected["group_key"])
    for path in (f"/games/{game['id']}" for game in expected["games"][:2]):
        entries, steps = member.get(f"{path}/game.json").json["entries"], 0
        while 'id="undo"' in (page := member.get(path)).text:
            assert "undone" in member.post(f"{path}/undo", hidden_fields(page, "undo")).text
            steps += 1
        assert (member.get(f"{path}/game.json").json["entries"], steps >= len(entries)) == ([], True)
        for _ in range(steps):
            member.post(f"{path}/redo", hidden_fields(member.get(path), "undo"))
        assert member.get(f"{path}/game.json").json["entries"] == entries


def test_a_database(release, make_app, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copyfile(release / "scorekeeper.db", tmp_path / "data" / "scorekeeper.db")
    assert_everything_is_there(make_app(), release)


@pytest.mark.both_databases
def test_a_backup(release, app, tmp_path):
    backups.restore(
        app.config["SETTINGS"].database_url, release / "backup.db", tmp_path, unwatched, unwatched
    )
    assert_everything_is_there(app, release)


def test_a_game_file(release):
    data = (release / "game.json").read_bytes()
    file = parse_game_file(data)
    assert holds(game_file_json(file), json.loads(data))
    assert (
        list(replay(file.game).totals)
        == json.loads((release / "expected.json").read_bytes())["games"][0]["totals"]
    )


def test_a_group_file(release, app):
    visitor = Visitor(app)
    visitor.post("/import", file=(io.BytesIO((release / "group.jsonl").read_bytes()), "group.jsonl"))
    assert_group_is_whole(visitor, release)
