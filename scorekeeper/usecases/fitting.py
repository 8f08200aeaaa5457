"""Whether all of a file can go into a group. It is asked first, since an import is stored bit by bit."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select

from ..formats.group_file import MOST_PLAYERS, MOST_RENAMINGS, MOST_SAVED_RULES, GroupGame, GroupHeader
from ..formats.series_json import MOST_SEASONS
from ..rules.refusal import Refusal
from ..rules.text import folded
from ..store.database import reading
from ..store.models import GameRow
from ..store.players import check_room, folded_names


@dataclass(frozen=True)
class Contents:
    names: set[str]
    """Folded."""
    kinds: dict[str, str]
    """Of each game that has an id."""

    @classmethod
    def of(cls, header: GroupHeader, games: Iterable[GroupGame]) -> "Contents":
        """Reads the games through, and refuses what no group could hold."""
        if len(header.house_rules) > MOST_SAVED_RULES:
            raise Refusal("too_many_saved_rules", most=MOST_SAVED_RULES)
        if len(header.renamed) > MOST_RENAMINGS:
            raise Refusal("too_many_renamings", most=MOST_RENAMINGS)
        if len(header.seasons) > MOST_SEASONS:
            raise Refusal("too_many_seasons", most=MOST_SEASONS)
        found = cls({folded(person.name) for person in header.players}, {})
        for file in (game.file for game in games):
            found.names.update(map(folded, file.game.players))
            kind = file.game.kind.name
            if file.id and found.kinds.setdefault(file.id, kind) != kind:
                raise Refusal("other_game_same_id", found=file.id)
        if len(found.names) > MOST_PLAYERS:
            raise Refusal("roster_full", most=MOST_PLAYERS)
        return found


def check_fit(group_id: str, contents: Contents) -> None:
    with reading() as session:
        check_room(session, group_id, len(contents.names - folded_names(session, group_id)))
        stored = session.execute(select(GameRow.uid, GameRow.kind).filter_by(group_id=group_id)).all()
    for uid, kind in stored:
        if contents.kinds.get(uid, kind) != kind:
            raise Refusal("other_game_same_id", found=uid)
