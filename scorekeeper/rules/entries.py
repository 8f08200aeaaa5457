"""Entries that every game has, and the checks that follow from a field's shape alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, ClassVar, get_args

from .refusal import Refusal
from .text import checked_note

MAX_POINTS = 10_000


class Shape(Enum):
    """What a field of an entry holds. Readers and writers of entries go by this."""

    SEAT = auto()
    SEATS = auto()
    PER_SEAT = auto()
    SEAT_BY_NAME = auto()
    NUMBER = auto()
    FLAG = auto()
    TEXT = auto()
    TEXTS = auto()


Seat = Annotated[int, Shape.SEAT]
MaybeSeat = Annotated[int | None, Shape.SEAT]
PerSeat = Annotated[tuple[int, ...], Shape.PER_SEAT]
MaybeFlag = Annotated[bool | None, Shape.FLAG]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What happened at the table. A field that is None was not given."""

    type: ClassVar[str]
    shapes: ClassVar[Mapping[str, Shape]] = {"note": Shape.TEXT}
    note: str = ""

    def __init_subclass__(cls) -> None:
        own = {name: get_args(hint)[1] for name, hint in cls.__annotations__.items()}
        cls.shapes = {**cls.shapes, **own}


@dataclass(frozen=True, kw_only=True)
class Round(Entry):
    """An entry that uses up a deal."""

    dealer: MaybeSeat = None


@dataclass(frozen=True, kw_only=True)
class Written(Round):
    type = "written"
    points: PerSeat


@dataclass(frozen=True, kw_only=True)
class Adjust(Entry):
    type = "adjust"
    points: PerSeat


def check_shape(entry: Entry, seats: int) -> None:
    """Refuse an entry that does not fit a table of this size, whatever the game and its rules."""
    for name, shape in entry.shapes.items():
        value = getattr(entry, name)
        if value is None:
            continue
        if shape is Shape.PER_SEAT:
            check_per_seat(name, value, seats)
        elif shape is Shape.SEAT:
            check_seat(name, value, seats)
        elif shape in (Shape.SEATS, Shape.SEAT_BY_NAME):
            for seat in value if shape is Shape.SEATS else value.values():
                check_seat(name, seat, seats)
    checked_note(entry.note)


def check_seat(field: str, seat: int, seats: int) -> None:
    if not 0 <= seat < seats:
        raise Refusal("no_such_seat", field=field, found=seat, last=seats - 1)


def check_per_seat(field: str, figures: Sequence[int], seats: int) -> None:
    if len(figures) != seats:
        raise Refusal("per_seat", field=field, found=len(figures), seats=seats)
    for seat, figure in enumerate(figures):
        if abs(figure) > MAX_POINTS:
            raise Refusal("points_range", seat=seat, found=figure, most=MAX_POINTS)


def check_option_is_on(field: str, value: object, on: bool) -> None:
    if value is not None and not on:
        raise Refusal("option_off", field=field)


def check_sum(code: str, figures: Sequence[int], whole: int) -> None:
    """Counts must share out exactly `whole`; otherwise raise `code`_over or `code`_short."""
    for seat, figure in enumerate(figures):
        if figure < 0:
            raise Refusal("negative", seat=seat, found=figure)
    found = sum(figures)
    if found != whole:
        side = "over" if found > whole else "short"
        raise Refusal(f"{code}_{side}", found=found, whole=whole, off=abs(found - whole))
