"""Games coming into a group from files, and going out to them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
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
from ..ledger.copies import Ahead
from ..rules.game import Game
from ..rules.text import folded
from ..store.database import reading, writing
from ..store.ids import id_from
from ..store.models import GameRow, GroupRow, HouseRulesRow
from ..store.new_game import add_games, find_game, repeatable_uid
from ..store.open_game import OpenGame, read_log
from ..store.players import players_named, renamings
from ..store.series import in_series, relink, series_ids
from .groups import Group
from .house_rules import put_rules, saved_rules
from .names import Names
from .roster import roster
from .seasons import add_missing, seasons_of
from .versions import reconcile, with_present_names

_BATCH = 100


@dataclass
class Imported:
    added: int = 0
    already_here: int = 0
    differing: int = 0
    """Games that have gone on both here and in the file. They are left as they are here."""
    game_id: str | None = None
    """The last game added or found."""
    added_ids: list[str] = field(default_factory=list)
    updated_ids: list[str] = field(default_factory=list)
    conflict_ids: list[str] = field(default_factory=list)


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
            uid = repeatable_uid(session, group_id, _contents(file), reusable=kept)
            if not find_game(session, group_id, uid):  # As format 1 made it.
                uid = repeatable_uid(session, group_id, _contents(file), reusable=kept, in_any_group=True)
            file = replace(file, id=uid)
        return _import(session, group_id, [GroupGame(file)], Names(session, group_id))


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
        add_missing(session, group_id, header.seasons)
        names = Names(session, group_id, header.renamed)
        newcomers = [person for person in header.players if names.is_new(person.name)]
        for saved in header.house_rules:
            if not session.get(HouseRulesRow, (group_id, saved.kind.name, folded(saved.name))):
                put_rules(session, group_id, saved)
        session.flush()
        imported = _import(session, group_id, games, names)
        # Only now, since the games may have shown a name to be a former one.
        newcomers = [person for person in newcomers if names.present(person.name) == person.name]
        added = players_named(session, group_id, [person.name for person in newcomers])
        for person, player in zip(newcomers, added, strict=True):
            player.retired = person.retired
        return imported


def _import(session: Session, group_id: str, games: Iterable[GroupGame], names: Names) -> Imported:
    result, waiting = Imported(), map(_with_id, games)
    while batch := list(islice(waiting, _BATCH)):
        uids = [game.file.id for game in batch]
        known = select(GameRow.uid, GameRow.id).where(GameRow.group_id == group_id, GameRow.uid.in_(uids))
        here: dict[str | None, str] = {row.uid: row.id for row in session.execute(known)}
        linked = [(here[game.file.id], game.series) for game in batch if game.series and game.file.id in here]
        ids = series_ids(session, group_id, [series for _, series in linked])
        for (game_id, series), series_id in zip(linked, ids, strict=True):
            relink(session, game_id, series_id, series.place)
        for game in (game for game in batch if game.file.id in here):
            result.game_id = here[game.file.id]
            ahead = reconcile(OpenGame(session, result.game_id), game, names)
            if ahead is Ahead.THERE:
                result.updated_ids.append(result.game_id)
                continue
            result.already_here += 1
            if ahead is Ahead.BOTH:
                result.conflict_ids.append(result.game_id)
        session.flush()
        if new := {
            game.file.id: with_present_names(game, names) for game in batch if game.file.id not in here
        }:
            result.added_ids += add_games(session, group_id, list(new.values()))
            result.game_id = result.added_ids[-1]
    return replace(result, added=len(result.added_ids), differing=len(result.conflict_ids))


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
