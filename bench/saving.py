"""Saving round 30, as the table screen sends it and with the new standings in the answer."""

import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from scorekeeper.rules import KINDS

from .games import form_fields, long_game, random_round
from .harness import FORM_HEADERS, Figure, Phone, ratio, running, scorekeeper, seconds

RUNS = 200


def measure(folder: Path) -> Iterator[Figure]:
    with scorekeeper(folder / "data") as server, running("-m", "bench.bare", str(folder / "bare.db")) as bare:
        for kind in KINDS:
            yield from _measure_kind(kind, Phone(server.port), Phone(bare.port))


def _measure_kind(kind: str, phone: Phone, yardstick: Phone) -> Iterator[Figure]:
    chance = random.Random(1)
    key = phone.api("/api/games", long_game(kind, 0, chance))["group_key"]
    phone.join(key)

    def after_round_29() -> str:
        """A new game, whose last round was entered as at a table."""
        path = f"/games/{phone.api('/api/games', long_game(kind, 28, chance), key)['id']}/entries"
        phone.post(path, id="round-0028", after="round-0027", **form_fields(random_round(kind, chance)))
        return path

    page, api, bare, outcome = [], [], [], []
    for _ in range(RUNS):
        form = phone.form(after="round-0028", **form_fields(random_round(kind, chance)))
        page.append(seconds(partial(phone.send, after_round_29(), form, FORM_HEADERS)))
        asked = after_round_29().replace("/entries", "/outcome")
        outcome.append(seconds(partial(phone.send, asked, form, FORM_HEADERS)))
        body = json.dumps({"id": "round-0029", "after": "round-0028", "entry": random_round(kind, chance)})
        api.append(
            seconds(partial(phone.send, f"/api{after_round_29()}", body, {"Authorization": f"Bearer {key}"}))
        )
        bare.append(seconds(partial(yardstick.send, "/", form)))
    yield ratio(
        f"Saving round 30 of {kind} from the table screen, against a bare route",
        median(page),
        median(bare),
        4,
    )
    yield ratio(
        f"Saving round 30 of {kind} through the API, against a bare route", median(api), median(bare), 4
    )
    slowest = max(outcome)
    yield Figure(
        "… its outcome before Save, at the slowest",
        f"{slowest * 1000:.0f} ms",
        "at most 200 ms",
        slowest <= 0.2,
    )
