"""Whom the names in a file stand for, in a group where people have been renamed and merged.

Each copy of a group lists its renamings. It makes those that only the file knows, and reads the file's names
through those that only it knows.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from sqlalchemy.orm import Session

from ..formats.group_file import MOST_RENAMINGS, Person, Renaming
from ..rules.refusal import Refusal
from ..rules.text import folded
from ..store import players
from ..store.summary import forget_tallies

_folded = lru_cache(maxsize=2 * MOST_RENAMINGS)(folded)


def _only_in(these: Sequence[Renaming], those: Sequence[Renaming]) -> Iterator[Renaming]:
    """The same renaming, made on both sides, is one."""
    known = Counter((folded(old), folded(new)) for old, new in those)
    for pair in these:
        known[key := (folded(pair.old), folded(pair.new))] -= 1
        if known[key] < 0:
            yield pair


class Names:
    session: Session
    """That of the transaction in hand. An import has many."""

    def __init__(self, session: Session, group_id: str, theirs: Sequence[Renaming] | None = None) -> None:
        """A file of one game lists no renamings, so there a name that someone has now is theirs."""
        self.session, self._group_id = session, group_id
        ours = players.renamings(session, group_id)
        if theirs is None:
            self._since = [pair for pair in ours if not players.find_player(session, group_id, pair.old)]
            return
        self._since, news = list(_only_in(ours, theirs)), list(_only_in(theirs, ours))
        for old, new in news:
            self._follow(self.present(old), self.present(new))
        players.set_renamings(session, group_id, [*ours, *news])

    def present(self, name: str) -> str:
        key = folded(name)
        for old, new in self._since:
            if key == _folded(old):
                name, key = new, _folded(new)
        return name

    def at_one_table(self, names: Sequence[str]) -> tuple[str, ...]:
        """Two who sat together are two people, whatever has been merged."""
        now = [self.present(name) for name in names]
        times = Counter(map(folded, now))
        apart = [new if times[folded(new)] == 1 else old for old, new in zip(names, now, strict=True)]
        return tuple(apart if len(set(map(folded, apart))) == len(apart) else names)

    def is_new(self, name: str) -> bool:
        return players.find_player(self.session, self._group_id, self.present(name)) is None

    def new_among(self, people: Iterable[Person]) -> list[Person]:
        known = players.folded_names(self.session, self._group_id)
        return [person for person in people if folded(self.present(person.name)) not in known]

    def note(self, old: str, new: str) -> None:
        with suppress(Refusal):  # The group has room for no more, and this import need not stop for that.
            players.note_renaming(self.session, self._group_id, old, new)
        self._since.append(Renaming(old, new))

    def _follow(self, old: str, new: str) -> None:
        session = self.session
        player, other = (players.find_player(session, self._group_id, name) for name in (old, new))
        if player and not other:
            players.rename_player(session, player, new)
        elif player and other and not players.sat_together(session, player, other):
            players.merge_player(session, player, into=other)
            forget_tallies(session, self._group_id)
        session.flush()
