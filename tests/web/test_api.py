from datetime import timedelta

import pytest

from scorekeeper.usecases import groups

from ..support.games import hearts, hearts_game, played, thousand_game, written
from ..support.visitor import Visitor, bearer

pytestmark = pytest.mark.both_databases


def test_the_server_says_that_it_is_well(app):
    assert app.test_client().get("/healthz").status_code == 200


def test_a_new_game_comes_with_its_keys_links_and_sheet(app, new_game):
    game = new_game(hearts_game(hearts()))
    made = game.made
    assert made["sheet"]["totals"] == [3, 17, 0, 6]
    assert made["sheet"]["next"] == {"dealer": 1, "seated": [0, 1, 2, 3], "pass_to": [3, 0, 1, 2]}
    assert made["score_url"].endswith(f"/join/{game.score_key}")
    assert made["watch_url"].endswith(f"/join/{game.watch_key}")
    assert len({game.group_key, game.score_key, game.watch_key}) == 3
    assert min(map(len, (game.group_key, game.score_key, game.watch_key))) >= 22
    assert not any(key in str(game.fetch()) for key in (game.group_key, game.score_key, game.watch_key))


def test_only_a_group_key_adds_a_game_to_a_group(app, new_game):
    first = new_game(hearts_game())
    assert new_game(thousand_game(), first.group_key).group_key == first.group_key
    for key in (first.score_key, first.watch_key, "wrong", "ü\0"):
        assert (
            app.test_client().post("/api/games", json=hearts_game(), headers=bearer(key)).status_code == 404
        )


def test_cookies_open_nothing_in_the_api(new_game):
    game = new_game(hearts_game())
    assert game.member().get(f"/api{game.path}").status_code == 404


def test_an_unchanged_game_is_not_sent_again(new_game):
    game = new_game(hearts_game(*[hearts()] * 3))
    headers = {**bearer(game.watch_key), "Accept-Encoding": "gzip"}
    headers["If-None-Match"] = game.client.get(f"/api{game.path}", headers=headers).headers["ETag"]
    assert game.client.get(f"/api{game.path}", headers=headers).status_code == 304
    game.add(hearts())
    assert game.client.get(f"/api{game.path}", headers=headers).status_code == 200


def test_an_entry_is_stored_once_even_if_it_was_undone_since(new_game):
    game = new_game(hearts_game())
    assert game.add(hearts(), id="first-round", after=None).status_code == 201
    assert game.add(hearts(), id="first-round", after=None).status_code == 200
    assert game.entries == [{"id": "first-round", **hearts(), "dealer": 0}]
    game.member().post(f"{game.path}/undo", seen=game.fetch()["revision"])
    assert game.add(hearts(), id="first-round", after=None).status_code == 200
    assert game.entries == []


def test_an_entry_must_follow_the_last_one_even_if_it_says_the_same(new_game):
    game = new_game(hearts_game(hearts()))
    assert game.add(hearts(), after=None).status_code == 409
    assert game.add(hearts(), after="unknown").status_code == 409
    assert len(game.entries) == 1


def test_a_game_that_is_over_takes_no_more(new_game):
    game = new_game(thousand_game(written(1000, 0, 0)))
    refused = game.add(written(0, 5, 0))
    assert (refused.status_code, refused.json) == (409, {"error": "The game is already over."})


@pytest.mark.parametrize(
    "body",
    [{"entry": played(0, 112, [70, 20, 30])}, {"entry": None}, {"id": "short"}, {"after": 5}, {"more": 1}],
    ids=str,
)
def test_an_invalid_entry_is_not_stored(new_game, body):
    game = new_game(thousand_game())
    refused = game.add(**{"entry": played(0, 100, [70, 20, 30]), **body})
    assert refused.status_code == 422
    assert refused.json["error"]
    assert game.entries == []


def test_a_game_holds_2000_entries(new_game):
    game = new_game(thousand_game(*[{"type": "redeal"}] * 1999))
    assert game.add({"type": "redeal"}).status_code == 201
    assert game.add({"type": "redeal"}).status_code == 422


def test_a_bad_game_file_names_its_entry_and_starts_no_group(app):
    client = app.test_client()
    refused = client.post("/api/games", json=hearts_game(hearts(), hearts([9, 9, 9, 9])))
    assert (refused.status_code, refused.json["entry"]) == (422, 2)
    assert client.post("/api/games", data="{").status_code == 400
    too_large = client.post("/api/games", data=" " * 2_200_000)
    assert (too_large.status_code, too_large.json["error"]) == (
        413,
        "The file is too large: the limit is 2 MB.",
    )
    with app.app_context():
        assert groups.all_groups() == []


def test_posting_an_export_again_adds_nothing_unless_it_differs(new_game):
    game = new_game(hearts_game(hearts()))
    exported = game.fetch()["game"]
    assert new_game(exported, game.group_key).id == game.id
    assert new_game({**exported, "players": ["ann", "BOB", "Cy", "Di"]}, game.group_key).id == game.id
    assert new_game({**exported, "entries": []}, game.group_key).totals == [0, 0, 0, 0]
    assert game.totals == [3, 17, 0, 6]


def test_an_address_may_start_sixty_groups_an_hour(app, monkeypatch):
    def start(address, key=None):
        sender = {"environ_base": {"REMOTE_ADDR": address}, "headers": bearer(key)}
        return app.test_client().post("/api/games", json=hearts_game(), **sender)

    answers = [start(f"2001:db8::{n:x}") for n in range(61)]
    assert [answer.status_code for answer in answers] == [201] * 60 + [429]
    assert "60 an hour" in answers[-1].json["error"]
    assert start("2001:db8::1", answers[0].json["group_key"]).status_code == 201
    assert start("192.0.2.1").status_code == 201
    later = groups.now() + timedelta(minutes=61)
    monkeypatch.setattr(groups, "now", lambda: later)
    assert start("2001:db8::1").status_code == 201


def test_a_closed_server_serves_only_the_groups_it_has(make_app, new_game):
    key = new_game(hearts_game()).group_key
    closed = make_app(closed=True)
    assert closed.test_client().post("/api/games", json=hearts_game()).status_code == 403
    assert closed.test_client().post("/api/games", json=hearts_game(), headers=bearer(key)).status_code == 201
    stranger = Visitor(closed)
    assert "takes no new groups" in stranger.text("/")
    assert {stranger.post(path).status_code for path in ("/new", "/import", "/groups")} == {403}
    assert Visitor(closed, key).get("/new").status_code == 200


@pytest.mark.parametrize("host", ["localhost:99999", "[::1", "localhost:x", ""])
def test_a_senseless_host_header_is_no_crash(app, host):
    assert app.test_client().post("/api/games", json=hearts_game(), headers={"Host": host}).status_code < 500
