from dataclasses import replace

import pytest

from scorekeeper.ledger.correcting import Correction, change_setup, correct
from scorekeeper.ledger.recording import choose_dealer, declare, record
from scorekeeper.ledger.shelving import set_abandoned, set_deleted, set_note
from scorekeeper.ledger.undoing import redo, steps, undo
from scorekeeper.rules.game import rematch_of
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.thousand.rounds import Bid, Redeal
from scorekeeper.words.log import step_names
from scorekeeper.words.refusals import explain

from ..support.games import FOUR, hearts, hearts_game, played, thousand_game
from .table import AT, deal, dealers, entry_in, ledger_of, new_id

SIX = ledger_of(hearts_game(*[hearts(queen=seat % 4) for seat in range(6)]))
BID = Bid(declarer=1, bid=105)


def without(ledger, entry_id, **more):
    return correct(ledger, new_id(), Correction(entry_id, None, ledger.line(entry_id).revision, **more), AT)


def undone(ledger):
    return undo(ledger, new_id(), ledger.revision, AT)


def test_later_dealers_move_when_a_round_goes_or_comes_unless_they_are_to_stay():
    assert dealers(without(SIX, "e3")) == "Ann Bob Cy Di Ann Bob"
    assert dealers(without(SIX, "e3", keep_dealers=True)) == "Ann Bob Di Ann Bob Cy"
    inserted = correct(SIX, new_id(), Correction("e3", deal(1), 0, insert=True), AT)
    assert dealers(inserted) == "Ann Bob Cy Di Ann Bob Cy Di"
    assert undone(without(SIX, "e3")).game == SIX.game


def test_a_chosen_dealer_stays_also_after_a_correction_has_made_it_their_turn():
    ledger = ledger_of(hearts_game(hearts(), hearts(), hearts(), hearts(dealer=2), hearts()))
    assert dealers(ledger := without(ledger, "e1")) == "Ann Bob Cy Di Ann"
    assert dealers(without(ledger, "e2")) == "Ann Cy Di Ann"


def test_a_dealer_who_sat_out_stays():
    rounds = [played(1, 100, [0, 100, 10, 10]), played(0, 100, [100, 0, 10, 10])]
    assert dealers(without(ledger_of(thousand_game(*rounds, players=FOUR)), "e1")) == "Bob Cy"


@pytest.mark.parametrize(
    ("later", "named"),
    [
        (hearts([1, 1, 1, 1, 9]), "That would make round 2 impossible. Eve is not at the table."),
        ({"type": "takeover", "leaves": 4, "takes": 3}, "the change after round 1 impossible. Eve is not"),
    ],
)
def test_deleting_an_arrival_is_refused_by_the_name_of_the_entry_that_needs_it(later, named):
    arrival = {"type": "seating", "seated": [0, 1, 2, 4] if "takes" in later else [0, 1, 2, 3, 4]}
    entries = hearts([3, 4, 0, 6, 0]), arrival, later
    ledger = ledger_of(hearts_game(*entries, players=[*FOUR, "Eve"], seated=[0, 1, 2, 3]))
    with pytest.raises(Refusal) as refused:
        without(ledger, "e2")
    assert named in explain(refused.value, ledger.game.players)


@pytest.mark.parametrize(
    ("do", "name"),
    [
        (lambda ledger: choose_dealer(ledger, new_id(), "e6", 0, AT), "Someone else deals"),
        (lambda ledger: set_abandoned(ledger, new_id(), True, AT), "Abandon the game"),
        (lambda ledger: record(ledger, new_id(), deal(1), AT), "Round 7"),
        (lambda ledger: without(ledger, "e2"), "Round 2: deleted"),
        (lambda ledger: record(ledger, new_id(), entry_in(ledger, {"type": "end"}), AT), "Early finish"),
        (
            lambda ledger: change_setup(ledger, new_id(), replace(ledger.game, start=(1, 0, 0, 0)), AT),
            "Rules: changed",
        ),
    ],
)
def test_undo_names_the_last_thing_done_takes_back_just_that_and_redo_does_it_again(do, name):
    done = do(SIX)
    assert step_names(done.game, steps(done)) == (name, "")
    back = undone(done)
    assert (back.game, back.hand, back.status) == (SIX.game, SIX.hand, SIX.status)
    assert step_names(back.game, steps(back)) == ("Round 6", name)
    again = redo(back, new_id(), back.revision, AT)
    assert (again.game, again.hand, again.status) == (done.game, done.hand, done.status)


def test_undo_passes_over_a_note_and_never_deletes_a_game():
    ledger = set_note(record(SIX, new_id(), deal(1), AT), new_id(), "Kept", "", AT)
    ledger = undone(set_deleted(set_deleted(ledger, new_id(), True, AT), new_id(), False, AT))
    assert (ledger.game, ledger.note, ledger.deleted) == (SIX.game, "Kept", False)


def test_undo_brings_back_the_bid_of_a_redeal_or_a_round_but_not_over_the_next_rounds():
    ledger = declare(ledger_of(thousand_game()), None, BID)
    for entry in (Redeal(), entry_in(ledger, played(1, 105, [5, 110, 5]))):
        done = record(ledger, "done", entry, AT)
        assert (done.hand.declared, undone(done).hand.declared) == (None, BID)
    newer = Bid(declarer=2, bid=120)
    assert undone(declare(done, "done", newer)).hand.declared == newer


def test_a_bid_that_new_rules_do_not_allow_goes_with_them_and_comes_back_with_undo():
    ledger = declare(ledger_of(thousand_game()), None, BID)
    in_tens = replace(ledger.game, rules=ledger.game.kind.rules({"bid_step": 10}))
    for changed in (
        change_setup(ledger, new_id(), in_tens, AT),
        record(ledger, new_id(), entry_in(ledger, {"type": "rules", "rules": {"bid_step": 10}}), AT),
    ):
        assert (changed.hand.declared, undone(changed).hand.declared) == (None, BID)


@pytest.mark.parametrize(("dealt", "next_game"), [(0, "Bob"), (1, "Cy"), (3, "Ann")])
def test_a_rematch_is_dealt_by_the_left_of_whoever_really_dealt_first(dealt, next_game):
    game = rematch_of(ledger_of(hearts_game(hearts(dealer=dealt), hearts())).game)
    assert game.players[game.first_dealer] == next_game
