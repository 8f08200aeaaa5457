"""The standings and reminders of a game, ready for a template, and the state that open pages poll."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from flask import render_template
from werkzeug.datastructures import MultiDict

from ..ledger.changes import Status
from ..ledger.undoing import steps
from ..rules.sheet import Row
from ..store.ids import id_from, now
from ..store.stored_game import StoredGame
from ..usecases import games
from ..words import WORDINGS
from ..words.i18n import _, language
from ..words.log import step_names
from ..words.text import listed, number, short_names
from ..words.wording import Reminders, Tag
from . import guard, visitor
from .assets import assets
from .forms import ROUND_FORMS
from .forms.entries import as_typed

MOST_STAKES = 2
_MOST_MOVES = 8


class Standing(NamedTuple):
    seat: int
    name: str
    place: int
    total: int
    change: int | None
    tags: list[Tag]


class Board:
    def __init__(self, stored: StoredGame) -> None:
        self.stored = stored
        self.game = stored.game
        self.sheet = stored.sheet
        self.wording = WORDINGS[stored.game.kind.name]
        self.constants = ROUND_FORMS[stored.game.kind.name].constants
        self.names = short_names(stored.game.players)
        self.me = visitor.my_seat(stored.player_ids)
        self.playing = stored.status is Status.PLAYING
        self.round: int = stored.sheet.position.rounds + 1
        self.ledger = stored.ledger
        self.turn = stored.ledger.turn
        self.position = stored.ledger.hand.dealing(stored.sheet.position)
        self.last: Row[Any] | None = stored.sheet.rows[-1] if stored.sheet.rows else None

    def named(self, seats: Iterable[int]) -> list[tuple[int, str]]:
        return [(seat, self.names[seat]) for seat in seats]

    @cached_property
    def standings(self) -> list[Standing]:
        """In seat order while the game goes on, so that each player keeps a place on the screen."""
        changes = self.last.changes if self.last and any(self.last.changes) else [None] * self.game.seats
        columns = zip(self.game.players, self.sheet.places, self.sheet.totals, changes, strict=True)
        rows = [
            Standing(seat, *values, self.wording.tags(self.game, self.position, seat) if self.playing else [])
            for seat, values in enumerate(columns)
        ]
        return sorted(rows, key=lambda row: row.place) if self.sheet.finished else rows

    @cached_property
    def reminders(self) -> Reminders:
        return self.wording.reminders(self.game, self.position, self.names, self.me)

    @cached_property
    def stakes(self) -> list[str]:
        found = self.game.kind.stakes(self.turn.rules, self.position) if self.playing else []
        return [self.wording.stake(stake, self.names) for stake in found[:MOST_STAKES]]

    @cached_property
    def moment(self) -> tuple[str, str] | None:
        """A sign and a sentence, if the last entry deserves them."""
        for seat, reasons in enumerate(self.last.reasons if self.last else ()):
            for reason in reversed(reasons):
                if found := self.wording.moments.get(reason.code):
                    return found[0], _(found[1], name=self.names[seat])
        return None

    @property
    def verdict(self) -> str:
        winners = [self.names[seat] for seat in self.sheet.winners]
        if len(winners) == 1:
            return _("%(name)s wins!", name=winners[0])
        return _("%(names)s share the win!", names=listed(winners))

    @property
    def bid_in_play(self) -> str:
        """What the table has declared for this deal."""
        declared = self.ledger.hand.declared
        return self.wording.declared(declared, self.names) if self.playing and declared else ""

    @property
    def declared(self) -> MultiDict[str, str]:
        """The same, as the entry form has it."""
        return as_typed(self.ledger.hand.declared) if self.ledger.hand.declared else MultiDict()

    @cached_property
    def steps(self) -> tuple[str, str]:
        """What Undo and Redo would each take; nothing if there is no such step."""
        return step_names(self.game, steps(self.ledger))

    @property
    def announcement(self) -> str:
        """What a screen reader says when the game changes."""
        said = [self.moment[1]] if self.moment else []
        for row in self.standings:
            said.append(", ".join([f"{row.name} {number(row.total)}", *(tag.text for tag in row.tags)]))
        if self.sheet.finished:
            said.insert(0, self.verdict)
        elif self.playing:
            said.append(self.bid_in_play or ", ".join(cycle[0] for cycle in self.reminders.headline))
        return " ".join(part if part.endswith("!") else f"{part}." for part in said + self.stakes)

    def state(self) -> dict[str, object]:
        """See the `State` type in static/js/live.js."""
        stored, ledger, turn = self.stored, self.ledger, self.turn
        form = (self.game.players, turn.rules, turn.seating, self.me, language.get(), guard.access().role)
        return {
            "revision": stored.revision,
            "release": assets().release,
            "shape": id_from(repr(form)),
            "playing": self.playing,
            "idle": int((now() - stored.changed_at).total_seconds()),
            "last": stored.last_id or "",
            "lastRound": ledger.last_round.id if ledger.last_round else "",
            "moves": [change.id for change in ledger.log if change.moves_rounds][-_MOST_MOVES:],
            "round": self.round,
            "dealer": stored.dealer,
            "dealers": turn.seating.clockwise_from(turn.dealer),
            "chosen": ledger.hand.dealer is not None,
            "hand": list(self.declared.items(multi=True)),
            "declared": self.bid_in_play,
        }

    def update(self, partial: str) -> dict[str, object]:
        return {
            **self.state(),
            "html": render_template(partial, board=self),
            "announcement": self.announcement,
        }


def current_board() -> Board:
    return Board(games.load(guard.access().game_id))
