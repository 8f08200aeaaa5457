"""The app inside a phone's service worker, which is static/js/pocket.

The worker keeps the database's file and the cookies. Bodies pass through a file, and all else as JSON.
"""

import json
import random
from collections.abc import Callable, Mapping
from functools import cache
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any

from flask import Flask, request
from werkzeug.test import Client, EnvironBuilder, run_wsgi_app

from ..rules import KINDS
from ..rules.refusal import Refusal
from ..store.database import db
from ..store.migrate import upgrade
from ..usecases import groups
from ..web import create_app, visitor
from ..web.settings import Settings
from ..words import i18n

SETTINGS = Settings(Path("/data"), pocket=True)
BODY = Path("/tmp/body")
_TROUBLE = "scorekeeper.trouble"


@cache
def _app() -> Flask:
    app = create_app(SETTINGS)
    app.config["SESSION_COOKIE_NAME"] = "session"
    app.before_request(_refuse_if_storage_did)
    app.before_request(_own_every_group)
    return app


def _refuse_if_storage_did() -> None:
    if trouble := request.environ.get(_TROUBLE):
        raise Refusal(trouble)


def _own_every_group() -> None:
    """There is no invitation to come back by, so the home screen lets the phone into all that is on it."""
    if request.endpoint == "home.index":
        current = visitor.current_group()
        for group in groups.all_groups() or [groups.start_group("phone")]:
            if group.key not in visitor.group_keys():
                visitor.enter_group(group.key)
        if current:
            visitor.enter_group(current.key)


def warm_up() -> None:
    """Do once, ahead of the snapshot, whatever is slow only the first time. The data is thrown away."""
    app = _app()
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    client = Client(app)
    for language, kind in zip(i18n.LANGUAGES, [*KINDS] * len(i18n.LANGUAGES), strict=False):
        made = client.post("/api/games", json={"game": kind, "players": ["A", "B", "C"]}).get_json()
        entry = {"id": "an-example", "after": None, "entry": {"type": "written", "points": [0, 0, 0]}}
        client.post(
            f"/api/games/{made['id']}/entries",
            json=entry,
            headers={"Authorization": f"Bearer {made['score_key']}"},
        )
        client.get(f"/language/{language}")
        for path in (f"/join/{made['group_key']}", "/", "/new", f"/games/{made['id']}"):
            client.get(path)
    _close()


def _close() -> None:
    SETTINGS.make_data_folder()
    with _app().app_context():
        db.engine.dispose()


def _open(secret: str, migrate: bool) -> None:
    random.seed()  # A snapshot holds the same state every time.
    app = _app()
    app.secret_key = secret
    if migrate:
        with app.app_context():
            if copy := upgrade(db.engine):
                copy.unlink()  # The phone's storage is the copy, until the new file is stored whole.


def _answer(
    root: str,
    method: str,
    url: str,
    headers: Mapping[str, str],
    cookies: Mapping[str, str],
    trouble: str = "",
) -> dict[str, object]:
    path, _, query = url.partition("#")[0].removeprefix(root).partition("?")
    sent = {**headers, "cookie": "; ".join(f"{name}={value}" for name, value in cookies.items() if value)}
    builder = EnvironBuilder(
        f"/{path}",
        root,
        query,
        method,
        headers=list(sent.items()),
        data=BODY.read_bytes(),
        environ_base={_TROUBLE: trouble},
    )
    body, status, answered = run_wsgi_app(_app(), builder.get_environ(), buffered=True)
    BODY.write_bytes(b"".join(body))
    jar = SimpleCookie()
    for line in answered.getlist("Set-Cookie"):
        jar.load(line)
    return {
        "status": int(status.split()[0]),
        "headers": [pair for pair in answered.items() if pair[0] != "Set-Cookie"],
        "cookies": {name: cookie.coded_value for name, cookie in jar.items()},
    }


_CALLS: Mapping[str, Callable[..., Any]] = {"close": _close, "open": _open, "answer": _answer}


def call(name: str, values: str) -> str:
    return json.dumps(_CALLS[name](**json.loads(values)))
