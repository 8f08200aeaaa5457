"""Changing the table during a game, and finishing it early."""

from ..ledger import people
from ..ledger.ledger import Ledger
from ..ledger.people import Arrival
from ..ledger.recording import record_next
from ..rules.entries import End, Reseat
from ..store.ids import now
from .access import Access
from .games import decide


def arrive(access: Access, write_id: str, after: str | None, arrival: Arrival) -> None:
    decide(access, lambda ledger: people.arrive(ledger, write_id, after, arrival, now()))


def leave(access: Access, write_id: str, after: str | None, seat: int) -> None:
    def command(ledger: Ledger) -> Ledger:
        if ledger.line(write_id):
            return ledger
        return record_next(ledger, write_id, after, people.leaving(ledger, seat), now())

    decide(access, command)


def change_chairs(access: Access, write_id: str, after: str | None, seated: tuple[int, ...]) -> None:
    def command(ledger: Ledger) -> Ledger:
        if seated == ledger.turn.seating.seated:
            return ledger
        return record_next(ledger, write_id, after, Reseat(seated=seated), now())

    decide(access, command)


def finish(access: Access, write_id: str, after: str | None) -> None:
    decide(access, lambda ledger: record_next(ledger, write_id, after, End(), now()))
