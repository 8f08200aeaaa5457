"""What a key allows."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import bindparam, or_, select

from ..formats.log_json import Status
from ..rules import KINDS
from ..rules.kind import AnyKind
from ..store.database import db, reading
from ..store.ids import TOKEN
from ..store.models import GameRow, GroupRow


class Role(IntEnum):
    """Each role may do all that the ones below it may."""

    WATCH = 1
    SCORE = 2
    MEMBER = 3


@dataclass(frozen=True)
class Access:
    """A visitor's way into one game. It holds only the keys that this visitor may pass on."""

    game_id: str
    group_id: str
    kind: AnyKind
    revision: int
    role: Role
    watch_key: str
    score_key: str | None


class Link(NamedTuple):
    group_id: str
    game_id: str | None = None


_KEYS = (
    select(
        GameRow.group_id,
        GameRow.kind,
        GameRow.revision,
        GameRow.status,
        GameRow.score_key,
        GameRow.watch_key,
        GroupRow.key,
    )
    .join(GroupRow)
    .where(GameRow.id == bindparam("id"))
)


def access_to(game_id: str, keys: Collection[str]) -> Access | None:
    if not TOKEN.fullmatch(game_id):
        return None
    # Every poll comes through here. One statement needs neither a session nor a snapshot.
    with db.engine.connect() as connection:
        game = connection.execute(_KEYS, {"id": game_id}).first()
    if game is None:
        return None
    held = set(keys)
    roles = ((Role.MEMBER, game.key), (Role.SCORE, game.score_key), (Role.WATCH, game.watch_key))
    role = next((role for role, key in roles if key in held), None)
    if role is None or (game.status == Status.DELETED and role < Role.MEMBER):
        return None
    score_key = game.score_key if role >= Role.SCORE else None
    return Access(game_id, game.group_id, KINDS[game.kind], game.revision, role, game.watch_key, score_key)


def follow(key: str) -> Link | None:
    """Where a link leads."""
    if not TOKEN.fullmatch(key):
        return None
    with reading() as session:
        if group_id := session.scalar(select(GroupRow.id).filter_by(key=key)):
            return Link(group_id)
        opened = or_(GameRow.score_key == key, GameRow.watch_key == key)
        game = session.execute(
            select(GameRow.group_id, GameRow.id).where(opened, GameRow.status != Status.DELETED)
        ).first()
        return Link(*game) if game else None


def check_database() -> None:
    with reading() as session:
        session.execute(select(GroupRow.id).limit(1)).all()
