"""Saving round 30, as the table screen sends it and with the new standings in the answer."""

import random
import uuid
from collections.abc import Iterator
from pathlib import Path

from scorekeeper.rules import KINDS

from .games import form_fields, long_game, random_round
from .harness import Figure, Phone, medians, ratio, running, scorekeeper

RUNS = 200


def measure(folder: Path) -> Iterator[Figure]:
    with scorekeeper(folder / "data") as server, running("-m", "bench.bare", str(folder / "bare.db")) as bare:
        for kind in KINDS:
            yield from _measure_kind(kind, Phone(server.port), Phone(bare.port))


def _measure_kind(kind: str, phone: Phone, yardstick: Phone) -> Iterator[Figure]:
    chance = random.Random(1)
    key = phone.api("/api/games", long_game(kind, 0, chance))["group_key"]
    phone.join(key)
    ids = [phone.api("/api/games", long_game(kind, 28, chance), key)["id"] for _ in range(2 * RUNS + 1)]

    def save(number: int, after: str) -> None:
        fields = {**form_fields(random_round(kind, chance)), "id": f"round-{number:04}", "after": after}
        assert f"Round {number + 2}".encode() in phone.post(f"/games/{ids[-1]}/entries", **fields)

    def next_table() -> None:
        ids.pop()
        save(28, after="round-0027")

    def by_page() -> None:
        save(29, after="round-0028")

    def by_api() -> None:
        body = {"id": uuid.uuid4().hex, "after": "round-0028", "entry": random_round(kind, chance)}
        assert len(phone.api(f"/api/games/{ids[-1]}/entries", body, key)["sheet"]["rows"]) == 30

    tasks = [next_table, by_page, next_table, by_api, lambda: yardstick.send("/", "a row")]
    _, page, _, api, baseline = medians(tasks, RUNS)
    yield ratio(f"Saving round 30 of {kind} from the table screen, against a bare route", page, baseline, 3)
    yield ratio(f"Saving round 30 of {kind} through the API, against a bare route", api, baseline, 3)
