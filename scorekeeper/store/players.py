"""A group's roster."""

from collections.abc import Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from ..rules.text import folded
from .ids import new_id
from .models import FormerNameRow, GameRow, PlayerRow, SeatRow


def find_player(session: Session, group_id: str, name: str) -> PlayerRow | None:
    return session.scalar(select(PlayerRow).filter_by(group_id=group_id, folded=folded(name)))


def players_named(session: Session, group_id: str, names: Sequence[str]) -> list[PlayerRow]:
    """The roster's players of these names; those that it lacks are added."""
    wanted = select(PlayerRow).where(PlayerRow.group_id == group_id, PlayerRow.folded.in_(map(folded, names)))
    known = {player.folded: player for player in session.scalars(wanted)}
    for name in names:
        if folded(name) not in known:
            known[folded(name)] = PlayerRow(id=new_id(), group_id=group_id, name=name, folded=folded(name))
            session.add(known[folded(name)])
    session.flush()
    return [known[folded(name)] for name in names]


def rename_player(session: Session, player: PlayerRow, name: str) -> None:
    if folded(name) != player.folded:
        note_former_name(session, player.name, player)
    player.name, player.folded = name, folded(name)
    touch_games_of(session, player.id)


def plays_elsewhere(session: Session, player_id: str, game_id: str) -> bool:
    others = select(SeatRow.game_id).where(SeatRow.player_id == player_id, SeatRow.game_id != game_id)
    return session.scalar(others.limit(1)) is not None


def reseat_player(session: Session, game: GameRow, seat: int, name: str) -> None:
    """Give one seat of one game to the player of this name. An old name that is left with no game goes."""
    old = game.seats[seat].player
    (game.seats[seat].player,) = players_named(session, game.group_id, [name])
    session.flush()
    if not plays_elsewhere(session, old.id, game.id):
        absorb(session, old, into=game.seats[seat].player)


def note_former_name(session: Session, name: str, player: PlayerRow) -> None:
    session.merge(
        FormerNameRow(group_id=player.group_id, folded=folded(name), name=name, player_id=player.id)
    )
    session.flush()


def absorb(session: Session, old: PlayerRow, into: PlayerRow) -> None:
    """Take a player who has no games left off the roster. Their names now stand for the other."""
    session.execute(update(FormerNameRow).filter_by(player_id=old.id).values(player_id=into.id))
    note_former_name(session, old.name, into)
    session.delete(old)


def former_names(session: Session, group_id: str) -> dict[str, str]:
    """The present name for each old one that nobody has now."""
    in_use = select(PlayerRow.folded).filter_by(group_id=group_id)
    pairs = select(FormerNameRow.name, PlayerRow.name).join(
        PlayerRow, PlayerRow.id == FormerNameRow.player_id
    )
    wanted = pairs.where(FormerNameRow.group_id == group_id, FormerNameRow.folded.not_in(in_use))
    return dict(session.execute(wanted.order_by(FormerNameRow.folded)).tuples().all())


def touch_games_of(session: Session, player_id: str) -> None:
    """Give each of this player's games a new revision, so that open phones fetch it again."""
    seated = select(SeatRow.game_id).filter_by(player_id=player_id)
    session.execute(update(GameRow).where(GameRow.id.in_(seated)).values(revision=GameRow.revision + 1))
