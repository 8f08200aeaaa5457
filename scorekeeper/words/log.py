"""A game's log, in words."""

from typing import Any, NamedTuple

from ..formats.entry_json import read_entry
from ..formats.log_json import Action, Logged, Status, Subject, with_setup
from ..rules.game import Game
from . import WORDINGS
from .i18n import N_, _
from .text import short_names
from .wording import per_seat

STATUS = {
    Status.PLAYING: N_("Unfinished"),
    Status.FINISHED: N_("Finished"),
    Status.ABANDONED: N_("Abandoned"),
    Status.DELETED: N_("Deleted"),
}

_SUBJECTS = {
    Subject.ENTRY: N_("Between rounds"),
    Subject.SETUP: N_("Rules"),
    Subject.NAME: N_("A player’s name"),
    Subject.NOTE: N_("Note"),
    Subject.STATUS: N_("Game"),
}


class LogLine(NamedTuple):
    title: str
    before: str
    after: str


def log_line(game: Game, logged: Logged) -> LogLine:
    subject = _("Round %(number)s", number=logged.round) if logged.round else _(_SUBJECTS[logged.subject])
    before = _state(game, logged.subject, logged.before, logged.after)
    return LogLine(
        f"{subject}: {_deed(logged)}", before, _state(game, logged.subject, logged.after, logged.before)
    )


def _deed(logged: Logged) -> str:
    if logged.action is not Action.CORRECT:
        return {Action.RECORD: _("entered"), Action.UNDO: _("undone"), Action.REDO: _("redone")}[
            logged.action
        ]
    return _("inserted") if logged.before is None else _("deleted") if logged.after is None else _("changed")


def _state(game: Game, subject: Subject, value: Any, other: Any) -> str:
    """One side of a change, with what tells it from the `other` side."""
    wording, names = WORDINGS[game.kind.name], short_names(game.players)
    if value is None:
        return ""
    if subject is Subject.ENTRY:
        said = wording.describe(read_entry(game.kind, value), names)
        if other and "dealer" in value and value["dealer"] != other.get("dealer"):
            said += " · " + _("%(name)s deals", name=names[value["dealer"]])
        return said
    if subject is Subject.SETUP:
        this, that = with_setup(game, value), with_setup(game, other)
        parts = wording.differences(that.rules, this.rules)
        if (this.start, this.rounds_played) != (that.start, that.rounds_played):
            start = per_seat(names, this.start)
            parts.append(
                _("After round %(number)s on paper: %(totals)s.", number=this.rounds_played, totals=start)
            )
        return " ".join(parts)
    return _(STATUS[Status(value)]) if subject is Subject.STATUS else str(value)
