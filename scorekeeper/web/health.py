"""Damage that a request has run into. The server is not well until a closer look finds none."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

from flask import current_app

from ..rules.refusal import Refusal
from ..store.database import db
from ..usecases import games
from ..usecases.access import check_database
from .settings import current_settings

_TOLD_EVERY = 60


@dataclass
class _Seen:
    told_at: float = -_TOLD_EVERY
    game_ids: set[str] = field(default_factory=set)


def note_damage(cause: BaseException | None) -> None:
    seen: _Seen = current_app.extensions.setdefault(__name__, _Seen())
    if game_id := getattr(cause, "game_id", None):
        seen.game_ids.add(game_id)
    if time.monotonic() - seen.told_at >= _TOLD_EVERY:  # Every phone asks again each second.
        seen.told_at = time.monotonic()
        current_app.logger.error("%s. %s", cause, current_settings().way_back())
    db.engine.dispose()  # Windows lets no file be replaced while it is open.


def check_health() -> None:
    seen: _Seen | None = current_app.extensions.get(__name__)
    check_database(thoroughly=seen is not None)
    for game_id in list(seen.game_ids) if seen else ():
        with suppress(Refusal):  # The restored database does not have it.
            games.load(game_id)
    current_app.extensions.pop(__name__, None)
