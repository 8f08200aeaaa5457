"""A group's roster."""

from collections.abc import Iterable, Sequence

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from ..formats.group_file import MOST_PLAYERS, MOST_RENAMINGS, Person, Renaming
from ..rules.refusal import Refusal
from ..rules.text import folded
from .ids import new_id
from .models import GameRow, GroupRow, PlayerRow, SeatRow


def find_player(session: Session, group_id: str, name: str) -> PlayerRow | None:
    return session.scalar(select(PlayerRow).filter_by(group_id=group_id, folded=folded(name)))


def players_named(session: Session, group_id: str, names: Sequence[str]) -> list[PlayerRow]:
    """The roster's players of these names; those that it lacks are added."""
    wanted = select(PlayerRow).where(PlayerRow.group_id == group_id, PlayerRow.folded.in_(map(folded, names)))
    known = {player.folded: player for player in session.scalars(wanted)}
    check_room(session, group_id, len(set(map(folded, names)) - known.keys()))
    for name in names:
        if folded(name) not in known:
            known[folded(name)] = add_player(session, group_id, Person(name, retired=False))
    session.flush()
    return [known[folded(name)] for name in names]


def add_player(session: Session, group_id: str, person: Person) -> PlayerRow:
    """Whether or not the group has room."""
    player = PlayerRow(id=new_id(), group_id=group_id, folded=folded(person.name), **person._asdict())
    session.add(player)
    return player


def folded_names(session: Session, group_id: str) -> set[str]:
    return set(session.scalars(select(PlayerRow.folded).filter_by(group_id=group_id)))


def check_room(session: Session, group_id: str, newcomers: int) -> None:
    count = select(func.count()).where(PlayerRow.group_id == group_id)
    if newcomers and newcomers + (session.scalar(count) or 0) > MOST_PLAYERS:
        raise Refusal("roster_full", most=MOST_PLAYERS)


def rename_player(session: Session, player: PlayerRow, name: str) -> None:
    note_renaming(session, player.group_id, player.name, name)
    player.name, player.folded = name, folded(name)
    touch_games_of(session, player.id)


def plays_elsewhere(session: Session, player_id: str, game_id: str) -> bool:
    others = select(SeatRow.game_id).where(SeatRow.player_id == player_id, SeatRow.game_id != game_id)
    return session.scalar(others.limit(1)) is not None


def reseat_player(session: Session, game: GameRow, seat: int, name: str) -> None:
    """Give one seat of one game to the player of this name. An old name that is left with no game goes."""
    old = game.seats[seat].player
    (game.seats[seat].player,) = players_named(session, game.group_id, [name])
    game.revision += 1
    session.flush()
    if not plays_elsewhere(session, old.id, game.id):
        note_renaming(session, game.group_id, old.name, name)
        session.delete(old)


def sat_together(session: Session, one: PlayerRow, other: PlayerRow) -> bool:
    games = select(SeatRow.game_id).filter_by(player_id=one.id)
    together = select(SeatRow.game_id).where(SeatRow.player_id == other.id, SeatRow.game_id.in_(games))
    return one is other or session.scalar(together.limit(1)) is not None


def merge_player(session: Session, player: PlayerRow, into: PlayerRow) -> None:
    note_renaming(session, player.group_id, player.name, into.name)
    touch_games_of(session, player.id)
    session.execute(update(SeatRow).filter_by(player_id=player.id).values(player_id=into.id))
    session.delete(player)


def renamings(session: Session, group_id: str) -> list[Renaming]:
    return [Renaming(*pair) for pair in session.get_one(GroupRow, group_id).renamed or ()]


def set_renamings(session: Session, group_id: str, pairs: Iterable[Renaming]) -> None:
    renamed = [list(pair) for pair in pairs]
    if len(renamed) > MOST_RENAMINGS:
        raise Refusal("too_many_renamings", most=MOST_RENAMINGS)
    session.get_one(GroupRow, group_id).renamed = renamed


def note_renaming(session: Session, group_id: str, old: str, new: str) -> None:
    if folded(old) != folded(new):
        set_renamings(session, group_id, [*renamings(session, group_id), Renaming(old, new)])


def touch_games_of(session: Session, player_id: str) -> None:
    """Give each of this player's games a new revision, so that open phones fetch it again."""
    seated = select(SeatRow.game_id).filter_by(player_id=player_id)
    session.execute(update(GameRow).where(GameRow.id.in_(seated)).values(revision=GameRow.revision + 1))
