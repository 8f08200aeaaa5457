"""A game's log: what each change holds before and after, and how that is checked on the way in."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from ..rules.entries import check_per_seat, check_seat, check_shape
from ..rules.game import Game
from ..rules.text import checked_name, checked_note
from . import strict
from .entry_json import read_entry


class Subject(StrEnum):
    """What a change was made to."""

    ENTRY = "entry"
    SETUP = "setup"
    NAME = "name"
    NOTE = "note"
    STATUS = "status"


class Action(StrEnum):
    RECORD = "record"
    CORRECT = "correct"
    UNDO = "undo"
    REDO = "redo"


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    DELETED = "deleted"


@dataclass(frozen=True)
class Logged:
    """One change. `before` and `after` are JSON; for an entry, None means that it was not there."""

    at: datetime
    action: Action
    subject: Subject
    before: Any
    after: Any
    entry_id: str | None = None
    round: int | None = None


def logged_json(logged: Logged) -> dict[str, object]:
    return {**vars(logged), "at": logged.at.isoformat()}


def read_logged(game: Game, value: object) -> Logged:
    found = strict.Fields("log", value, ("at", "action", "subject", "before", "after", "entry_id", "round"))
    subject = found.required("subject", strict.one_of({subject.value: subject for subject in Subject}))

    def state(name: str, value: object) -> object:
        _check_state(game, subject, name, value)
        return value

    number = found.optional("round", strict.nullable(strict.whole), None)
    check_per_seat("round", [number or 0], 1)
    return Logged(
        at=found.required("at", strict.moment),
        action=found.required("action", strict.one_of({action.value: action for action in Action})),
        subject=subject,
        before=found.required("before", state),
        after=found.required("after", state),
        entry_id=found.optional("entry_id", strict.nullable(strict.identifier), None),
        round=number,
    )


def _check_state(game: Game, subject: Subject, name: str, value: object) -> None:
    match subject:
        case Subject.ENTRY if value is not None:
            # The rules may have changed since, so only the shape can be asked for.
            check_shape(read_entry(game.kind, value), game.seats)
        case Subject.SETUP:
            with_setup(game, value)
        case Subject.NAME:
            checked_name(strict.text(name, value))
        case Subject.NOTE:
            checked_note(strict.text(name, value))
        case Subject.STATUS:
            strict.one_of({status.value: status for status in Status})(name, value)


def with_setup(game: Game, value: object) -> Game:
    """The game with the rules and start that `game_file.setup_json` wrote. Its entries are not checked."""
    found = strict.Fields("setup", value, ("first_dealer", "rules", "start", "rounds_played"))
    game = replace(
        game,
        first_dealer=found.required("first_dealer", strict.whole),
        rules=game.kind.rules(found.required("rules", strict.mapping)),
        start=found.required("start", strict.list_of(strict.whole)),
        rounds_played=found.required("rounds_played", strict.whole),
    )
    check_seat("first_dealer", game.first_dealer, game.seats)
    check_per_seat("start", game.start, game.seats)
    return game
