"""A group's games going out to a file."""

from collections.abc import Iterator

from sqlalchemy import select

from ..formats.group_file import GroupGame, GroupHeader, Person, write_group_file
from ..store.database import reading
from ..store.models import GameRow
from ..store.open_game import OpenGame, read_log
from ..store.players import renamings
from ..store.series import in_series
from .groups import Group
from .house_rules import saved_rules
from .roster import roster
from .seasons import seasons_of


def export_group(group: Group) -> Iterator[bytes]:
    people = tuple(Person(player.name, player.retired) for player in roster(group.id).values())
    with reading() as session:
        renamed = tuple(renamings(session, group.id))
    return write_group_file(
        GroupHeader(group.name, people, tuple(saved_rules(group.id)), renamed, tuple(seasons_of(group.id))),
        games_of(group.id),
    )


def games_of(group_id: str) -> Iterator[GroupGame]:
    """Oldest first, each in a read of its own so that a long export holds up no table."""
    ordered = select(GameRow.id).filter_by(group_id=group_id).order_by(GameRow.started_at, GameRow.uid)
    with reading() as session:
        ids = session.scalars(ordered).all()
    for game_id in ids:
        with reading() as session:
            opened = OpenGame(session, game_id)
            stored, series = opened.stored, in_series(session, opened.row)
            log = tuple(read_log(session, game_id))
        yield GroupGame(stored.file, log, stored.deleted_at, series if series.place or series.stake else None)
