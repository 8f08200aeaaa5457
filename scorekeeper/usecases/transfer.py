"""Games coming into a group from files, and going out to them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO

from sqlalchemy import select
from sqlalchemy.orm import Session

from ..formats.game_file import GameFile, game_file_json, parse_game_file
from ..formats.group_file import (
    GroupGame,
    GroupHeader,
    Person,
    is_group_file,
    read_group_file,
    write_group_file,
)
from ..formats.log_json import Status
from ..formats.sniff import is_json
from ..formats.strict import MAX_JSON
from ..rules.game import Game
from ..rules.text import folded
from ..store.database import reading, writing
from ..store.ids import id_from
from ..store.models import GameRow, GroupRow, HouseRulesRow
from ..store.new_game import add_games, find_game, repeatable_uid
from ..store.open_game import OpenGame, read_log
from ..store.players import find_player, players_named
from .groups import Group
from .house_rules import put_rules, saved_rules
from .roster import roster

_BATCH = 100


@dataclass
class Imported:
    added: int = 0
    already_here: int = 0
    differing: int = 0
    """Games that are here already in another state. They are left as they are here."""
    game_id: str | None = None
    """The last game added or found."""


def create_game(group_id: str, file: GameFile) -> str:
    """A new game, unless this very file, id and all, is already in the group."""
    with writing(group_id) as session:
        if file.id and (game_id := find_game(session, group_id, file.id)):
            here = OpenGame(session, game_id).stored
            if not here.deleted_at and _same(here.game, file.game):
                return game_id
            file = replace(file, id=None)
        return add_games(session, group_id, [GroupGame(file)])[0]


def import_game(group_id: str, file: GameFile) -> Imported:
    with writing(group_id) as session:
        if file.id is None:
            # Deleting a sheet and importing it again is how a wrong date is put right.
            kept = set(Status) - {Status.DELETED}
            file = replace(file, id=repeatable_uid(session, group_id, _contents(file), reusable=kept))
        return _import(session, group_id, [GroupGame(file)])


def import_upload(filename: str, source: IO[bytes], group_id: Callable[[], str]) -> Imported | None:
    """None for a spreadsheet, which a person must see first. The group is asked for if the file is good."""
    if is_group_file(source):
        check_group_file(source)
        return replace(import_group(group_id(), source), game_id=None)
    data = source.read(MAX_JSON + 1)
    if not is_json(filename, data):
        return None
    file = parse_game_file(data)
    return import_game(group_id(), file)


def check_group_file(source: IO[bytes]) -> None:
    """Read it through, so that a bad file is refused before any table has to wait for the import."""
    for _ in read_group_file(source)[1]:
        pass


def import_group(group_id: str, source: IO[bytes]) -> Imported:
    header, games = read_group_file(source)
    with writing(group_id) as session:
        group = session.get_one(GroupRow, group_id)
        group.name = group.name or header.name
        for person in header.players:
            if not find_player(session, group_id, person.name):
                players_named(session, group_id, [person.name])[0].retired = person.retired
        for saved in header.house_rules:
            if not session.get(HouseRulesRow, (group_id, saved.kind.name, folded(saved.name))):
                put_rules(session, group_id, saved)
        session.flush()
        return _import(session, group_id, games)


def _import(session: Session, group_id: str, games: Iterable[GroupGame]) -> Imported:
    result, waiting = Imported(), map(_with_id, games)
    while batch := list(islice(waiting, _BATCH)):
        uids = [game.file.id for game in batch]
        known = select(GameRow.uid, GameRow.id).where(GameRow.group_id == group_id, GameRow.uid.in_(uids))
        here: dict[str | None, str] = {row.uid: row.id for row in session.execute(known)}
        new = {}
        for game in batch:
            if game.file.id not in here:
                new[game.file.id] = game
                continue
            result.game_id = here[game.file.id]
            result.already_here += 1
            result.differing += not _same(OpenGame(session, result.game_id).stored.game, game.file.game)
        if new:
            result.game_id = add_games(session, group_id, list(new.values()))[-1]
            result.added += len(new)
    return result


def _with_id(game: GroupGame) -> GroupGame:
    return replace(game, file=replace(game.file, id=game.file.id or id_from(_contents(game.file))))


def _contents(file: GameFile) -> str:
    """A file without an id is known by these, so that importing it twice adds it once."""
    return repr(game_file_json(GameFile(file.game)) | {"version": 1})  # As when the first ids were made.


def _same(here: Game, game: Game) -> bool:
    """The roster's spelling of a name may differ from the file's."""
    one, other = (replace(each, players=tuple(map(folded, each.players))) for each in (here, game))
    return one == other


def export_group(group: Group) -> Iterator[bytes]:
    people = tuple(Person(player.name, player.retired) for player in roster(group.id).values())
    return write_group_file(GroupHeader(group.name, people, tuple(saved_rules(group.id))), games_of(group.id))


def games_of(group_id: str) -> Iterator[GroupGame]:
    """Oldest first, each in a read of its own so that a long export holds up no table."""
    ordered = select(GameRow.id).filter_by(group_id=group_id).order_by(GameRow.started_at, GameRow.uid)
    with reading() as session:
        ids = session.scalars(ordered).all()
    for game_id in ids:
        with reading() as session:
            stored = OpenGame(session, game_id).stored
            log = tuple(read_log(session, game_id))
        yield GroupGame(stored.file, log, stored.deleted_at)
