"""What a phone is asked when its rounds and the stored ones do not simply follow each other."""

from typing import NamedTuple

from ..ledger.ledger import Ledger
from ..ledger.merging import Cause, Merged, Question
from ..ledger.placing import Choice
from ..rules.game import round_numbers
from . import WORDINGS
from .i18n import _, ngettext
from .wording import Names, deals


class Listed(NamedTuple):
    label: str
    """The round that it is, or seems to be."""
    said: str


class Option(NamedTuple):
    choice: Choice
    label: str
    then: str
    """How the game would stand."""


class Asked(NamedTuple):
    title: str
    theirs: list[Listed]
    mine: list[Listed]
    options: list[Option]
    others: list[Option]
    """Less likely ones, where one answer stands out."""
    mark: str


def asking(ledger: Ledger, question: Question, names: Names) -> Asked:
    wording = WORDINGS[ledger.game.kind.name]
    numbers = dict(zip((line.id for line in ledger.standing), round_numbers(ledger.game), strict=True))
    theirs = [
        Listed(
            _("Round %(number)s", number=numbers[line.id]) if numbers[line.id] else "",
            wording.describe(line.entry, names),
        )
        for line in question.theirs
    ]
    if len(theirs) == len(question.rivals) == len(question.mine) == 1:
        theirs = [theirs[0]._replace(label="")]  # The title has its number, or it was the last.
    if question.cause is Cause.DECLARED_SINCE and ledger.hand.declared:
        theirs = [Listed("", wording.declared(ledger.hand.declared, names))]
    stored_as = {
        sent_id: _("Saved as round %(number)s", number=numbers[line.id])
        for sent_id, line in question.matches.items()
        if numbers[line.id]
    }
    mine = [Listed(stored_as.get(sent.id, ""), wording.describe(sent.entry, names)) for sent in question.mine]
    options = [
        Option(choice, _label(choice, question, adds=outcome.ledger is not ledger), _then(outcome, names))
        for choice, outcome in question.outcomes.items()
    ]
    first = 1 if question.cause is Cause.STORED_ELSEWHERE else len(options)
    number = numbers[question.rivals[0].id] if question.rivals else None
    return Asked(_title(question, number), theirs, mine, options[:first], options[first:], question.mark)


def _title(question: Question, number: int | None) -> str:
    match question.cause:
        case Cause.STORED_ELSEWHERE:
            count = len(question.matches)
            return ngettext(
                "%(num)s of your rounds is saved already", "%(num)s of your rounds are saved already", count
            )
        case Cause.JUST_ARRIVED:
            return _("Another phone has just saved a round like this one")
        case Cause.TAKEN_BACK:
            return _("The round before yours has been taken back")
        case Cause.MISSING:
            return _("The round before yours is not among the saved ones")
        case Cause.TABLE_CHANGED:
            return _("Was your round played before this change, or after it?")
        case Cause.DECLARED_SINCE:
            return _("Another phone has changed the bid")
    if len(question.mine) > 1 or len(question.rivals) > 1:
        return _("Another phone has saved other rounds meanwhile")
    return _("Two versions of round %(number)s", number=number) if number else _("Two versions")


def _label(choice: Choice, question: Question, adds: bool) -> str:
    several = len(question.mine) > 1 or len(question.theirs) > 1
    match choice:
        case Choice.JOIN:
            return _("Yes: add only the rest") if adds else _("Yes: there is nothing to add")
        case Choice.FOLLOW:
            return _("Save it with that bid")
        case Choice.THEIRS if not question.rivals:
            return _("Throw it away")
        case Choice.THEIRS:
            return _("Same rounds: keep the saved ones") if several else _("Keep the saved one")
        case Choice.MINE:
            return _("Same rounds: mine are right") if several else _("Replace it with mine")
        case Choice.BEFORE:
            return _("Mine came first")
    if question.cause is Cause.DECLARED_SINCE:
        return _("Save it as I entered it")
    return _("Mine came afterwards") if several else _("Add mine as the next round")


def _then(outcome: Merged, names: Names) -> str:
    ledger = outcome.ledger
    rounds = ngettext("%(num)s round", "%(num)s rounds", ledger.sheet.position.rounds)
    return f"{rounds} · {_('Finished') if ledger.sheet.finished else deals(ledger.turn.dealer, names, None)}"
