"""Starting a game, opening it, and the changes that are not about scores."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from ..formats.game_file import GameFile
from ..formats.group_file import GroupGame
from ..formats.log_json import Action, Logged, Status, Subject
from ..rules.entries import check_seat
from ..rules.game import Game, checked, checked_players
from ..rules.refusal import Refusal
from ..rules.text import checked_note
from ..store.database import reading, writing
from ..store.ids import now
from ..store.models import PlayerRow, SeatRow
from ..store.new_game import add_games, find_game, repeatable_uid
from ..store.open_game import OpenGame, read_log, status_of
from ..store.players import find_player, players_named, rename_player
from ..store.stored_game import StoredGame
from .access import Access, Role


def load(game_id: str) -> StoredGame:
    with reading() as session:
        return OpenGame(session, game_id).stored


def log_of(game_id: str) -> list[Logged]:
    with reading() as session:
        return read_log(session, game_id)


@contextmanager
def changing(access: Access, even_deleted: bool = False) -> Iterator[OpenGame]:
    with writing(access.group_id) as session:
        opened = OpenGame(session, access.game_id)
        if opened.row.deleted_at and not even_deleted:
            raise Refusal("not_found")
        yield opened


def draw_dealer(seats: int) -> int:
    return secrets.randbelow(seats)


def start_game(group_id: str, game: Game, write_id: str) -> str:
    game = checked(game)
    # The dealer is left out: it may have been drawn, and differently for a request that came twice.
    request = repr((write_id, game.players, game.rules, game.start, game.rounds_played))
    with writing(group_id) as session:
        return _start(session, group_id, game, request)


def rematch(access: Access) -> str:
    """The same table and rules, the first deal moved on. Everyone who asks gets the same game."""
    with changing(access) as opened:
        old = opened.stored.game
        game = Game(old.kind, old.players, old.rules, (0,) * old.seats, (old.first_dealer + 1) % old.seats)
        return _start(opened.session, access.group_id, game, f"rematch of {access.game_id}")


def _start(session: Session, group_id: str, game: Game, request: str) -> str:
    uid = repeatable_uid(session, group_id, request, reusable=[Status.PLAYING])
    if game_id := find_game(session, group_id, uid):
        return game_id
    add_games(session, group_id, [GroupGame(GameFile(game, id=uid))], own_ids=True)
    seated = select(SeatRow.player_id).filter_by(game_id=uid)
    session.execute(update(PlayerRow).where(PlayerRow.id.in_(seated)).values(retired=False))
    return uid


def rename_seat(access: Access, seat: int, typed: str, everywhere: bool) -> bool:
    """Put a name to a seat of this game. `everywhere`, a member renames that person in all their games.

    A name that the group already has is never merged into unasked. Returns whether the old name is gone.
    """
    with changing(access) as opened:
        session, game = opened.session, opened.stored.game
        check_seat("seat", seat, game.seats)
        name = checked_players(game.kind, [*game.players[:seat], typed, *game.players[seat + 1 :]])[seat]
        old = session.get_one(PlayerRow, opened.stored.player_ids[seat])
        if name == old.name:
            return True
        known = find_player(session, access.group_id, name)
        other_games = select(SeatRow.game_id).where(
            SeatRow.player_id == old.id, SeatRow.game_id != access.game_id
        )
        only_here = session.scalar(other_games.limit(1)) is None
        if known is old and not only_here and access.role < Role.MEMBER:
            raise Refusal("name_shared")
        opened.log(Logged(now(), Action.CORRECT, Subject.NAME, old.name, name), None)
        if known is old or (known is None and (only_here or (everywhere and access.role is Role.MEMBER))):
            rename_player(session, old, name)
        else:
            (new,) = players_named(session, access.group_id, [name])
            session.execute(
                update(SeatRow).filter_by(game_id=access.game_id, seat=seat).values(player_id=new.id)
            )
            if only_here:
                session.execute(delete(PlayerRow).filter_by(id=old.id))
        opened.save()
        return only_here or old.name == name


def set_note(access: Access, note: str, seen: str) -> None:
    """`seen` is the note that the writer was looking at."""
    checked_note(note)
    with changing(access) as opened:
        if note == opened.row.note:
            return
        if seen.split() != opened.row.note.split():  # Browsers change line ends.
            raise Refusal("note_changed", text=opened.row.note)
        opened.log(Logged(now(), Action.CORRECT, Subject.NOTE, opened.row.note, note), None)
        opened.row.note = note
        opened.save()


def set_abandoned(access: Access, abandoned: bool) -> None:
    with changing(access) as opened:
        if opened.stored.status is (Status.PLAYING if abandoned else Status.ABANDONED):
            opened.row.abandoned_at = now() if abandoned else None
            _save_status(opened)


def set_deleted(access: Access, deleted: bool) -> None:
    with changing(access, even_deleted=True) as opened:
        if deleted != bool(opened.row.deleted_at):
            opened.row.deleted_at = now() if deleted else None
            _save_status(opened)


def _save_status(opened: OpenGame) -> None:
    after = status_of(opened.row, opened.stored.sheet)
    opened.log(Logged(now(), Action.CORRECT, Subject.STATUS, opened.stored.status, after), None)
    opened.save()
