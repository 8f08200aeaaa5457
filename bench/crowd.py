"""A club night: 40 tables of 4 phones, polling as the page does, and a round every 10 s at each."""

import asyncio
import gzip
import json
import random
import re
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .games import form_fields, long_game, random_round
from .harness import FORM_HEADERS, Figure, Phone, memory, scorekeeper

TABLES, PHONES, ROUNDS = 40, 4, 6
ROUND_EVERY, POLL_EVERY = 10.0, 0.5


@dataclass
class Table:
    kind: str
    path: str
    phones: list[Phone]
    saved_at: dict[int, float] = field(default_factory=dict)
    """When Save was tapped for each round."""


class Line:
    """One kept-alive connection. By hand, so that 200 of them leave the cores to the server."""

    def __init__(self, phone: Phone, streams: tuple[asyncio.StreamReader, asyncio.StreamWriter]) -> None:
        self.reader, self.writer = streams
        headers = {**FORM_HEADERS, "Host": "127.0.0.1", "Accept-Encoding": "gzip", "Cookie": phone.cookie}
        self.headers = "".join(f"{name}: {value}\r\n" for name, value in headers.items())

    async def ask(self, path: str, body: str = "") -> Any:
        start = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nContent-Length: {len(body)}\r\n"
        self.writer.write(f"{start}{self.headers}\r\n{body}".encode())
        head = await asyncio.wait_for(self.reader.readuntil(b"\r\n\r\n"), 4)
        data = await self.reader.readexactly(int(re.findall(rb"Content-Length: (\d+)", head)[0]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(head.splitlines()[0])
        return json.loads(gzip.decompress(data) if b"gzip" in head else data)


async def _watch(port: int, table: Table, phone: Phone, delays: list[float], until: float) -> None:
    line = Line(phone, await asyncio.open_connection("127.0.0.1", port))
    await asyncio.sleep(random.random())
    seen, shown = "", 0
    while time.monotonic() < until:
        if state := (await line.ask(f"{table.path}/live/table?seen={seen}")).get("state"):
            seen = f"{state['revision']}-{state['release']}"
            delays += [
                time.monotonic() - at
                for number, at in table.saved_at.items()
                if shown <= number < state["round"]
            ]
            shown = state["round"]
        await asyncio.sleep(POLL_EVERY)
    line.writer.close()


async def _keep_score(port: int, table: Table, chance: random.Random) -> None:
    phone, after = table.phones[0], "round-0009"
    line = Line(phone, await asyncio.open_connection("127.0.0.1", port))
    first = time.monotonic() + 2 + chance.random() * ROUND_EVERY
    for number in range(ROUNDS):
        await asyncio.sleep(first + number * ROUND_EVERY - time.monotonic())
        table.saved_at[11 + number] = time.monotonic()
        form = phone.form(after=after, **form_fields(random_round(table.kind, chance)))
        after = (await line.ask(f"{table.path}/entries", form))["id"]
    line.writer.close()


async def _play(port: int, tables: list[Table], delays: list[float]) -> int:
    chance, until = random.Random(1), time.monotonic() + ROUNDS * ROUND_EVERY + 4
    tasks = [_keep_score(port, table, chance) for table in tables]
    tasks += [_watch(port, table, phone, delays, until) for table in tables for phone in table.phones]
    return sum(outcome is not None for outcome in await asyncio.gather(*tasks, return_exceptions=True))


def measure(folder: Path) -> Iterator[Figure]:
    chance, tables = random.Random(1), []
    delays: list[float] = []
    with scorekeeper(folder / "data") as server:
        for kind in ["hearts", "thousand"] * (TABLES // 2):
            made = Phone(server.port).api("/api/games", long_game(kind, 10, chance))
            phones = [Phone(server.port).join(made["score_key"]) for _ in range(PHONES)]
            tables.append(Table(kind, f"/games/{made['id']}", phones))
            for phone in phones:
                phone.connection.close()
        errors = asyncio.run(_play(server.port, tables, delays))
        peak = memory(server.pid) if sys.platform == "linux" else None

    expected = TABLES * PHONES * ROUNDS
    in_time = sum(delay <= 1 for delay in delays) / expected
    spread = f"95th percentile {statistics.quantiles(delays, n=20)[-1]:.2f} s, slowest {max(delays):.2f} s"
    yield Figure(f"{TABLES} tables of {PHONES} phones: errors", str(errors), "none", not errors)
    yield Figure(
        "… phones that show a round within 1 s",
        f"{in_time:.1%} of {expected} ({spread})",
        "95%",
        in_time >= 0.95,
    )
    if peak is None:
        yield Figure("… the server's peak memory", "measured on Linux only")
    else:
        yield Figure("… the server's peak memory", f"{peak:.0f} MB", "under 150 MB", peak < 150)
