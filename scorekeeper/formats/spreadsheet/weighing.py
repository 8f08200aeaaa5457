"""Where the layout leaves it open whether rounds are one game or several, the scores decide."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from ...rules.refusal import Refusal
from . import layouts
from .block import Block
from .cells import Remark
from .layouts.stacked import at_gaps
from .reading import Reading

Reader = Callable[[Block], Reading]


def games_on(page: Block, read: Reader, one_expected: bool) -> Iterator[Reading]:
    blocks = list(layouts.games_in(page))
    by_date = [remark for block in blocks for remark in block.remarks if remark.code == "split_by_date"]
    if by_date:
        joined = _tried(read, layouts.games_in(replace(page, dates_part_games=False)))
        if len(joined) == 1 and _is_one_game(joined[0], _tried(read, blocks), one_expected):
            yield _noting(joined[0], Remark("dates_joined", by_date[0].values))
            return
    for block in blocks:
        yield from _across_gaps(block, read)


def _tried(read: Reader, blocks: Iterable[Block]) -> list[Reading]:
    try:
        return [read(block) for block in blocks]
    except Refusal:
        return []


def _noting(reading: Reading, remark: Remark) -> Reading:
    return replace(reading, remarks=(*reading.remarks, remark))


def _moved(readings: Sequence[Reading]) -> int:
    return sum(abs(figure) for each in readings for points in each.points for figure in points)


def _is_one_game(whole: Reading, evenings: Sequence[Reading], one_expected: bool) -> bool:
    """The same people play on to the target, or their totals carry on from one evening to the next."""
    if any(each.game.players != whole.game.players for each in evenings):
        return False
    if not all(each.stops_short and not each.finished for each in evenings[:-1]):
        return False
    if whole.goes_on:
        return False
    return one_expected or not evenings or not whole.stops_short or _moved([whole]) < _moved(evenings)


def _across_gaps(block: Block, read: Reader) -> list[Reading]:
    """Empty lines only space a game out, unless it would then run past its end or add up worse."""
    gaps = at_gaps(block)
    parts = _tried(read, gaps)
    if not parts:
        return [read(block)]
    whole = next(iter(_tried(read, [block])), None)
    if whole is None or _faults([whole]) > _faults(parts):
        return parts
    if whole.goes_on and not all(part.stops_short for part in parts[:-1]):
        return parts
    could_be_games = all(len(part.points) > 1 for part in parts)
    return [
        _noting(whole, Remark("gap_passed", {"line": gaps[1].body[0].number})) if could_be_games else whole
    ]


def _faults(readings: Sequence[Reading]) -> int:
    return sum(len(each.faults()) for each in readings)
