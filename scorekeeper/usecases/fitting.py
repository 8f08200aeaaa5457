"""Whether all of a file can go into a group. It is asked first, since an import is stored bit by bit."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select

from ..formats.group_file import (
    MOST_PLAYERS,
    MOST_RENAMINGS,
    MOST_SAVED_RULES,
    GroupGame,
    GroupHeader,
    Person,
)
from ..formats.series_json import MOST_SEASONS
from ..rules.refusal import Refusal
from ..rules.text import folded
from ..store.database import reading
from ..store.models import GameRow
from ..store.players import check_room, folded_names
from .house_rules import check_room_for_rules


@dataclass(frozen=True)
class Contents:
    people: dict[str, Person]
    """By their folded names."""
    rules: set[tuple[str, str]]
    """The kind and folded name of each saved set."""
    kinds: dict[str, str]
    """Of each game that has an id."""

    @classmethod
    def of(cls, header: GroupHeader, games: Iterable[GroupGame], any_size: bool = False) -> "Contents":
        """Reads the games through, and refuses what no group could hold.

        Format 1 had no limit on players and saved rules, so with `any_size` they have none.
        """
        if len(header.renamed) > MOST_RENAMINGS:
            raise Refusal("too_many_renamings", most=MOST_RENAMINGS)
        if len(header.seasons) > MOST_SEASONS:
            raise Refusal("too_many_seasons", most=MOST_SEASONS)
        found = cls(
            {folded(person.name): person for person in header.players},
            {(saved.kind.name, folded(saved.name)) for saved in header.house_rules},
            {},
        )
        for file in (game.file for game in games):
            for name in file.game.players:
                found.people.setdefault(folded(name), Person(name, retired=False))
            kind = file.game.kind.name
            if file.id and found.kinds.setdefault(file.id, kind) != kind:
                raise Refusal("other_game_same_id", found=file.id)
        if not any_size and (len(found.people) > MOST_PLAYERS or len(found.rules) > MOST_SAVED_RULES):
            raise Refusal("group_too_large", players=MOST_PLAYERS, rules=MOST_SAVED_RULES)
        return found


def check_fit(group_id: str, contents: Contents) -> None:
    with reading() as session:
        check_room(session, group_id, len(contents.people.keys() - folded_names(session, group_id)))
        check_room_for_rules(session, group_id, contents.rules)
        stored = session.execute(select(GameRow.uid, GameRow.kind).filter_by(group_id=group_id)).all()
    for uid, kind in stored:
        if contents.kinds.get(uid, kind) != kind:
            raise Refusal("other_game_same_id", found=uid)
