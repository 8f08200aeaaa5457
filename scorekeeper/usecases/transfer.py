"""Games coming into a group from files."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import IO

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from ..formats.game_file import GameFile, game_file_json, parse_game_file
from ..formats.group_file import (
    GroupGame,
    GroupHeader,
    Person,
    is_group_file,
    read_group_file,
)
from ..formats.log_json import Status
from ..formats.sniff import is_json
from ..formats.strict import MAX_JSON_BYTES
from ..ledger.copies import Ahead
from ..rules.game import Game
from ..rules.text import folded
from ..store.database import reading, writing
from ..store.ids import id_from, now
from ..store.models import GameRow, GroupRow
from ..store.new_game import add_games, find_game, repeatable_uid
from ..store.open_game import OpenGame
from ..store.players import add_player, players_named
from ..store.series import relink, series_ids
from .exports import export_group as export_group
from .exports import games_of as games_of
from .fitting import Contents, check_fit
from .groups import Group, start_group
from .house_rules import add_missing_rules
from .names import Names
from .seasons import add_missing
from .versions import reconcile, with_present_names

_ROWS_AT_ONCE = 2_000
_ROWS_OF_A_GAME = 40
_PLAYERS_AT_ONCE = 500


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
    """A new game, unless this very file is already in the group. One that differs gets an id made from it."""
    with writing(group_id) as session:
        while file.id and (game_id := find_game(session, group_id, file.id)):
            here = OpenGame(session, game_id).stored
            if not here.deleted_at and _same(here.game, file.game):
                return game_id
            file = replace(file, id=id_from(file.id, _contents(file)))
        return add_games(session, group_id, [GroupGame(file)])[0]


def import_game(group_id: str, file: GameFile) -> Imported:
    with writing(group_id) as session:
        file = replace(file, id=file.id or _uid(session, group_id, file))
        names = Names(session, group_id)
    return _import(group_id, [GroupGame(file)], names)


def import_sheet(group_id: str, files: Iterable[GameFile]) -> Imported:
    """A spreadsheet's games, which have at most a day. Each goes after those that the day has already."""
    result, times, games = Imported(), Counter[str](), [GroupGame(file) for file in files]
    check_fit(group_id, Contents.of(GroupHeader("", (), ()), games))
    for batch in _batches(games):
        with writing(group_id) as session:
            names = Names(session, group_id)
            for file in (game.file for game in batch):
                times[key := _known_by(file)] += 1
                uid = file.id or _uid(session, group_id, file, times[key])
                # A sheet has only points, so it never brings a game forward.
                if game_id := find_game(session, group_id, uid):
                    result.already_here += 1
                else:
                    started_at = _free_moment(session, group_id, file.started_at or now())
                    dated = GroupGame(replace(file, id=uid, started_at=started_at))
                    (game_id,) = add_games(session, group_id, [with_present_names(dated, names)])
                    result.added += 1
                result.game_id = game_id
    return result


def _batches(games: Iterable[GroupGame]) -> Iterator[list[GroupGame]]:
    """Each is a transaction of its own, short enough for other tables to save their rounds in between."""
    batch: list[GroupGame] = []
    rows = 0
    for game in games:
        if game.file.id and any(game.file.id == other.file.id for other in batch):
            yield batch  # It is then compared with its first copy, like any game that is here.
            batch, rows = [], 0
        batch.append(game)
        rows += _ROWS_OF_A_GAME + len(game.file.game.entries) + len(game.log)
        if rows >= _ROWS_AT_ONCE:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def _free_moment(session: Session, group_id: str, moment: datetime) -> datetime:
    latest = select(func.max(GameRow.started_at)).filter_by(group_id=group_id)
    taken = session.scalar(latest.where(GameRow.started_at.between(moment, moment + timedelta(hours=1))))
    return taken + timedelta(seconds=1) if taken else moment


def _uid(session: Session, group_id: str, file: GameFile, nth: int = 1) -> str:
    """The same for the same game, in any group. One that is deleted can be imported afresh."""
    kept = set(Status) - {Status.DELETED}
    in_format_1 = repeatable_uid(session, group_id, _contents(file), reusable=kept)
    started = session.scalar(select(GameRow.started_at).filter_by(group_id=group_id, uid=in_format_1))
    if started and nth == 1 and abs(started - (file.started_at or started)) < timedelta(hours=12):
        return in_format_1
    return repeatable_uid(session, group_id, f"{_known_by(file)} {nth}", reusable=kept, in_any_group=True)


def _known_by(file: GameFile) -> str:
    return f"{_contents(file)} {file.started_at and file.started_at.astimezone(UTC)}"


def import_upload(filename: str, source: IO[bytes], group_id: Callable[[], str]) -> Imported | None:
    """None for a spreadsheet, which a person must see first. The group is asked for if the file is good."""
    if is_group_file(source):
        contents = _contents_of(source)
        return replace(_merge_group(group_id(), source, contents), game_id=None)
    data = source.read(MAX_JSON_BYTES + 1)
    if not is_json(filename, data):
        return None
    file = parse_game_file(data)
    return import_game(group_id(), file)


def _contents_of(source: IO[bytes], any_size: bool = False) -> Contents:
    return Contents.of(*read_group_file(source, any_size), any_size)


def check_group_file(source: IO[bytes]) -> None:
    _contents_of(source)


def import_group(group_id: str, source: IO[bytes]) -> Imported:
    return _merge_group(group_id, source, _contents_of(source))


def import_as_new_group(source: IO[bytes]) -> tuple[Group, Imported]:
    """For whoever runs the server, and so of any size."""
    contents = _contents_of(source, any_size=True)
    group = start_group("the command line")
    header, games = read_group_file(source, any_size=True)
    with writing(group.id) as session:
        names = _take_header(session, group.id, header)
    for people in _some_at_a_time(list(contents.people.values())):
        with writing(group.id) as session:
            for person in people:
                add_player(session, group.id, person)
    return group, _import(group.id, games, names)


def _merge_group(group_id: str, source: IO[bytes], contents: Contents) -> Imported:
    """Whatever could be refused is refused before the first batch. One that is cut off can be sent again."""
    check_fit(group_id, contents)
    header, games = read_group_file(source, any_size=True)
    with writing(group_id) as session:
        names = _take_header(session, group_id, header)
        newcomers = names.new_among(header.players)
    result = _import(group_id, games, names)
    # Only now, since the games may have shown a name to be a former one.
    newcomers = [person for person in newcomers if names.present(person.name) == person.name]
    for some in _some_at_a_time(newcomers):
        with writing(group_id) as session:
            added = players_named(session, group_id, [person.name for person in some])
            for person, player in zip(some, added, strict=True):
                player.retired = person.retired
    return result


def _some_at_a_time(people: list[Person]) -> list[list[Person]]:
    return [people[start : start + _PLAYERS_AT_ONCE] for start in range(0, len(people), _PLAYERS_AT_ONCE)]


def _take_header(session: Session, group_id: str, header: GroupHeader) -> Names:
    group = session.get_one(GroupRow, group_id)
    if not session.scalar(select(GameRow.id).filter_by(group_id=group_id).limit(1)):
        group.name = group.name or header.name
    add_missing(session, group_id, header.seasons)
    add_missing_rules(session, group_id, header.house_rules)
    return Names(session, group_id, header.renamed)


def _import(group_id: str, games: Iterable[GroupGame], names: Names) -> Imported:
    """A game that is here already has a transaction to itself, since it may be long."""
    result = Imported()
    for batch in _batches(map(_with_id, games)):
        with reading() as session:
            here = _ids_here(session, group_id, batch)
        for game in (game for game in batch if game.file.id in here):
            with writing(group_id) as names.session:
                _meet(names.session, group_id, here[game.file.id], game, names, result)
        if new := [game for game in batch if game.file.id not in here]:
            with writing(group_id) as names.session:
                came_meanwhile = _ids_here(names.session, group_id, new)
                new = [with_present_names(game, names) for game in new if game.file.id not in came_meanwhile]
                added = add_games(names.session, group_id, new)
            result.added_ids += added
            result.already_here += len(came_meanwhile)
            result.game_id = [*came_meanwhile.values(), *added][-1]
    return replace(result, added=len(result.added_ids), differing=len(result.conflict_ids))


def _ids_here(session: Session, group_id: str, games: list[GroupGame]) -> dict[str | None, str]:
    uids = [game.file.id for game in games]
    known = select(GameRow.uid, GameRow.id).where(GameRow.group_id == group_id, GameRow.uid.in_(uids))
    return {row.uid: row.id for row in session.execute(known)}


def _meet(
    session: Session, group_id: str, game_id: str, game: GroupGame, names: Names, result: Imported
) -> None:
    if game.series:
        relink(session, game_id, series_ids(session, group_id, [game.series])[0], game.series.place)
    ahead, result.game_id = reconcile(OpenGame(session, game_id), game, names), game_id
    if ahead is Ahead.THERE:
        result.updated_ids.append(game_id)
    else:
        result.already_here += 1
    if ahead is Ahead.BOTH:
        result.conflict_ids.append(game_id)


def _with_id(game: GroupGame) -> GroupGame:
    return replace(game, file=replace(game.file, id=game.file.id or id_from(_known_by(game.file))))


def _contents(file: GameFile) -> str:
    """A file without an id is known by these, so that importing it twice adds it once."""
    return repr(game_file_json(GameFile(file.game)) | {"version": 1})  # As when the first ids were made.


def _same(here: Game, game: Game) -> bool:
    """The roster's spelling of a name may differ from the file's."""
    one, other = (replace(each, players=tuple(map(folded, each.players))) for each in (here, game))
    return one == other
