"""`links`, `backup` and `restore`."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from scorekeeper.cli import terminal

from ..support.games import hearts, hearts_game
from ..support.visitor import Visitor


@pytest.fixture
def game(new_game):
    return new_game(hearts_game(hearts()))


@pytest.fixture
def data(run, tmp_path):
    return lambda *arguments: run(*arguments, "--data", tmp_path / "data")


@pytest.fixture
def backup(data, game, tmp_path):
    assert data("backup", tmp_path / "backup.db")[0] == 0
    return tmp_path / "backup.db"


def test_links_recovers_every_invitation(data, game, new_game):
    member = game.member()
    member.post(f"{member.group}/name", name="Family")
    other = new_game(hearts_game())
    assert data("links", "--public-url", "https://cards.example")[1].splitlines() == [
        f"https://cards.example/join/{game.group_key}  Family",
        f"https://cards.example/join/{other.group_key}  (no name)",
    ]


def test_a_wrong_folder_is_not_backed_up_as_empty(run, tmp_path):
    status, _, complaint = run("backup", tmp_path / "backup.db", "--data", tmp_path / "elsewhere")
    assert (status, "no database" in complaint, list(tmp_path.iterdir())) == (1, True, [])


def test_a_backup_overwrites_only_a_backup(data, backup, tmp_path):
    (tmp_path / "notes.txt").write_text("Mine")
    assert data("backup", backup)[0] == 0
    assert (
        data("backup", tmp_path / "notes.txt")[0]
        == data("backup", tmp_path / "data" / "scorekeeper.db")[0]
        == 1
    )
    assert (tmp_path / "notes.txt").read_text() == "Mine"


@pytest.mark.both_databases
def test_restore_brings_everything_back_while_serving_and_keeps_what_it_replaces(
    data, game, backup, tmp_path
):
    game.add(hearts(queen=0))
    seen = game.fetch()["revision"]
    assert data("restore", backup)[0] == 0
    assert game.totals == [3, 17, 0, 6]
    assert game.fetch()["revision"] > seen
    (kept,) = (tmp_path / "data").glob("before-restore-*")
    assert data("restore", kept)[0] == 0
    assert game.totals == [19, 21, 0, 12]


@pytest.mark.both_databases
def test_a_backup_restores_on_a_new_machine_over_a_ruined_database(
    run, game, backup, make_app, tmp_path, monkeypatch
):
    monkeypatch.delenv("SCOREKEEPER_DATABASE_URL", raising=False)
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "scorekeeper.db").write_bytes(b"ruined" * 1000)
    assert run("restore", backup, "--data", tmp_path / "new")[0] == 0
    assert "Round 2" in Visitor(make_app("new", database=None), game.watch_key).text(game.path)
    assert next((tmp_path / "new").glob("before-restore-*")).read_bytes() == b"ruined" * 1000


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("UPDATE entries SET body = replace(body, '6', '7')", "damaged"),
        ("UPDATE entries SET position = 'first'", "damaged"),
        ("UPDATE games SET setup = '['", "damaged"),
        ("UPDATE games SET hand = json_set(hand, '$.dealer', 9)", "damaged"),
        ("UPDATE games SET started_at = 'yesterday'", "damaged"),
        ("UPDATE games SET hand = '[]'", "damaged"),
        ("DELETE FROM seats WHERE seat = 1", "damaged"),
        ("DELETE FROM players", "damaged"),
        ("DROP TABLE changes", "damaged"),
        ("CREATE VIEW trap AS SELECT 1", "not a Scorekeeper backup"),
        ("DROP TABLE alembic_version", "not a Scorekeeper backup"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer Scorekeeper"),
    ],
)
def test_a_bad_backup_changes_nothing(data, game, backup, damage, message):
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute(damage)
    game.add(hearts(queen=0))
    status, _, complaint = data("restore", backup)
    assert (status, message in complaint, game.totals) == (1, True, [19, 21, 0, 12])


def test_a_backup_over_the_limit_is_refused_unread(data, backup):
    with backup.open("ab") as file:
        file.truncate(201 * 1024 * 1024)
    assert "over 200 MB" in data("restore", backup)[2]


def test_long_work_reports_its_progress(data, backup, monkeypatch):
    seconds = iter(range(0, 10_000, 2))
    monkeypatch.setattr(terminal, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    assert "Copying: 100%" in data("backup", backup)[2]
    assert "Restoring: 100%" in data("restore", backup)[2]
