"""Ratings and payments, which need no database."""

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats.series_json import Per, Stake
from scorekeeper.rules import KINDS
from scorekeeper.store.summary import Summary
from scorekeeper.usecases.payments import Result, balances, payments
from scorekeeper.usecases.tally import Tally


@given(st.lists(st.integers(0, 6), min_size=2, max_size=7))
def test_after_a_first_game_the_ratings_are_in_the_order_of_the_places(totals):
    places = [1 + sum(other < total for other in totals) for total in totals]
    tally, seats = Tally(), range(len(places))
    winners = [seat for seat in seats if places[seat] == 1]
    tally.add(
        KINDS["hearts"],
        "game",
        "abcdefg"[: len(places)],
        Summary(totals, places, winners, 1, [{}] * len(places)),
    )
    ratings = [career.shown_rating for career in tally.careers.values()]
    assert [1 + sum(other > rating for other in ratings) for rating in ratings] == places


TABLES = st.dictionaries(st.sampled_from("abcdefg"), st.integers(-1000, 1000), min_size=2)


@given(st.sampled_from(Per), st.integers(0, 500), st.lists(TABLES, min_size=1, max_size=5))
def test_balances_add_up_to_0_and_fewer_payments_than_players_settle_them(per, cents, tables):
    results = [
        Result(table, [name for name in table if table[name] == max(table.values())]) for table in tables
    ]
    owed = balances(Stake(per, cents), results)
    assert sum(owed.values()) == 0
    if per is Per.POINT:
        for name, balance in owed.items():
            exact = sum(table[name] - sum(table.values()) / len(table) for table in tables if name in table)
            assert abs(balance - exact * cents) < 1
    paid = payments(owed)
    assert len(paid) < len(owed)
    for payer, payee, amount in paid:
        assert amount > 0
        owed[payer] += amount
        owed[payee] -= amount
    assert not any(owed.values())
