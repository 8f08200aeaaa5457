"""How long a game's log may grow: what is stored must fit a line of the group file."""

from collections.abc import Sequence

from ..formats.log_json import MAX_LOG, as_logged, log_weight
from ..ledger.changes import Change, Status
from ..rules.refusal import Refusal

LIGHT_LOG = 500
"""So many edits cannot weigh `MAX_LOG`, and are not weighed."""


def _weight(log: Sequence[Change]) -> int | None:
    is_light = sum(len(change.also) + 1 for change in log) <= LIGHT_LOG
    return None if is_light else log_weight(map(as_logged, log))


def is_too_long(log: Sequence[Change]) -> bool:
    return (_weight(log) or 0) > MAX_LOG


def fitted(log: Sequence[Change], weight: int | None, new: list[Change]) -> tuple[list[Change], int | None]:
    """Those to be logged, and the weight then. A full game can be deleted and brought back, unlogged."""
    after = _weight([*log, *new]) if weight is None else weight + log_weight(map(as_logged, new))
    if after is None or after <= MAX_LOG:
        return new, after
    if all(change.edit.before is Status.DELETED or change.edit.after is Status.DELETED for change in new):
        return [], weight
    raise Refusal("log_full")
