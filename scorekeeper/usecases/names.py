"""Whom the names in a file stand for, in a group where people have been renamed and merged."""

from collections.abc import Mapping, Sequence

from sqlalchemy.orm import Session

from ..rules.text import folded
from ..store.models import PlayerRow
from ..store.players import find_player, former_names, note_former_name, rename_player


class Names:
    def __init__(self, session: Session, group_id: str) -> None:
        self._session, self._group_id = session, group_id
        self._present = {folded(old): new for old, new in former_names(session, group_id).items()}

    def present(self, name: str) -> str:
        return self._present.get(folded(name), name)

    def at_one_table(self, names: Sequence[str]) -> tuple[str, ...]:
        """Two who sat together are two people, whatever has been merged."""
        now = tuple(map(self.present, names))
        return now if len(set(map(folded, now))) == len(now) else tuple(names)

    def is_new(self, name: str) -> bool:
        return find_player(self._session, self._group_id, self.present(name)) is None

    def note(self, old: str, player: PlayerRow) -> None:
        note_former_name(self._session, old, player)
        self._present[folded(old)] = player.name

    def follow(self, renamed: Mapping[str, str]) -> None:
        """Rename those whom the other side has renamed, unless that was done here the other way round."""
        for old, new in renamed.items():
            player = find_player(self._session, self._group_id, old)
            if player and self.is_new(new):
                rename_player(self._session, player, new)
                self._session.flush()
                self._present = {key: new if name == old else name for key, name in self._present.items()}
                self._present[folded(old)] = new
