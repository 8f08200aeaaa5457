"""Entering a round as the table calls it, and seeing what it does. The totals are worked out here."""

from playwright.sync_api import expect

from ..support.games import FOUR, THREE, hearts_game, thousand_game


def outcome(phone, text):
    expect(phone.page.locator(".asking [data-outcome]")).to_have_text(text)


def test_a_polish_phone_plays_a_whole_game_of_1000_as_called_in_six_taps_a_round(new_phone):
    polish = new_phone(locale="pl").open("/new?game=thousand")
    expect(polish.page.locator("[data-rules=thousand] .offers :checked + span")).to_contain_text("Polskie")
    phone = new_phone().start("thousand", THREE, "Polish")
    for declarer, bid, made, calls, totals in [
        (0, 120, True, (40, 30), (120, 40, 30)),
        (1, 130, False, (60, "no tricks"), (180, -90, 30)),  # No fine for a zero in Poland.
        (0, 240, True, (0, 10), (420, -90, 40)),
        (0, 230, True, (10, 20), (650, -80, 60)),
        (0, 160, True, (20, 20), (810, -60, 80)),
        (2, 100, True, (50, 10), (810, -50, 180)),  # From 800, only as declarer.
    ]:
        phone.taps = 0
        phone.called(declarer, bid, made, *calls)
        phone.has_totals(*totals)
        assert phone.taps == 6
    phone.called(0, 190, True, 10, 10, save=False)
    outcome(phone, "Ola wins! · Ola makes 190: +190 · Ivan +10 · Ruta +10")
    phone.save()
    phone.has_totals(1000, 190, -40)


def test_no_tricks_is_a_zero_but_0_is_not_and_any_figure_and_the_talon_are_in_reach(phone, server):
    game = server.create(thousand_game(players=FOUR, preset="russian", rules={"zeros": "every"}))
    phone.join(game).called(1, 100, True, 15, "no tricks", 0)
    phone.has_totals(15, 100, -120, 0)
    phone.called(2, 120, False, 185, 10, 5)
    phone.has_totals(200, 110, -240, 5)
    assert [entry["points"] for entry in server.fetch(game)["game"]["entries"]] == [
        [15, 0, 0, 2],
        [185, 10, 0, 5],
    ]


def test_the_declarers_figure_is_asked_only_when_it_could_change_the_result(phone, server):
    phone.join(server.create(thousand_game(start=[880, 0, 0]))).press("As called")
    phone.called(0, 120, True, save=False)
    phone.shows("Ivan: how many points?")
    phone.tap("[data-back=bid]")
    phone.pick("bid", 100)
    phone.shows("Ola: how many points?")
    for total in (130, 10, 20):
        phone.tap(f'[data-count="{total}"]')
    phone.save()
    phone.has_totals(1010, 20, 10)


def test_figures_that_no_deal_could_give_are_queried_and_can_be_kept(phone, server):
    phone.join(server.create(thousand_game(preset="polish"))).called(0, 240, True, 160, 160, save=False)
    outcome(phone, "No deal gives these figures, whoever has the marriages.")
    phone.save()
    phone.shows("Save it all the same")
    phone.shows("Round 1")
    phone.tap("[data-count='150']")
    expect(phone.page.locator("[name=sure]")).to_be_hidden()
    phone.save()
    phone.press("Save it all the same").has_totals(240, 150, 160)


def test_a_whole_game_of_hearts_as_called_and_the_choice_is_remembered(phone, new_phone, server):
    game = server.create(hearts_game(rules={"target": 60}))
    phone.join(game).press("As called").shows("Ann: how many points?")
    phone.taps = 0
    phone.points([3, 17, 0, 6])
    phone.has_totals(3, 17, 0, 6)
    assert phone.taps == 4
    phone.points([13, 13, 0, 0], save=False)
    expect(phone.page.locator("[data-save]")).to_have_text("Who took the Q♠?")
    phone.pick("queen", 1)
    phone.save()
    phone.has_totals(16, 30, 0, 6)
    phone.points([0, 0, 26, 0], save=False)
    outcome(phone, "Moon: +26 to the others")
    phone.save()
    phone.has_totals(42, 56, 0, 32)
    phone.points([1, 4, 21, 0], save=False)
    outcome(phone, "Cy wins! · Ann +1 · Bob +4 · Cy +21")
    phone.save()
    phone.has_totals(21, 32, 43, 60)
    rounds = server.fetch(game)["game"]["entries"]
    assert [(each["hearts"], each["queen"]) for each in rounds[:2]] == [([3, 4, 0, 6], 1), ([13, 0, 0, 0], 1)]
    phone.press("Rematch")
    new_phone().open(f"/join/{game['group_key']}").open(phone.page.url.removeprefix(phone.origin)).shows(
        "how many points?"
    )


def test_black_maria_as_called_asks_only_for_the_cards_that_the_points_leave_open(phone, server):
    game = server.create(hearts_game(players=FOUR[:3], preset="black_maria"))
    phone.join(game).press("As called").digits(2211)
    phone.pick("king", 1)
    phone.pick("ace", 2)
    phone.save()
    phone.has_totals(22, 11, 10)
    (stored,) = server.fetch(game)["game"]["entries"]
    assert (stored["queen"], stored["hearts"]) == (0, [9, 1, 3])


def test_both_games_are_called_without_javascript(new_phone, server):
    phone = new_phone(javascript=False).join(server.create(hearts_game()))
    phone.tap("[data-switch]")
    phone.shows("without bonuses")
    phone._type("points", [3, 17, 0, 6])
    phone.save()
    phone.has_totals(3, 17, 0, 6)
    phone.join(server.create(thousand_game(preset="polish"))).called(2, 120, True, save=False)
    phone._type("points", [40, 30, 0])
    phone.save()
    phone.has_totals(40, 30, 120)


def test_the_exact_way_asks_in_words_and_shows_the_outcome_without_moving_a_key(phone, server):
    phone.join(server.create(thousand_game())).bid(0, 120)
    phone.shows("Ola: how much in cards?")
    keys = "#entry .key:visible, [data-save]"
    before = phone.tops(keys)
    phone.cards([70, 30, 20], {"spades": 0})
    outcome(phone, "Ola 110 of 120: fails, −120 · Ivan +30 · Ruta +20")
    assert phone.tops(keys) == before
    phone.join(server.create(hearts_game())).context.set_offline(True)
    phone.hearts([3, 4, 0, 6], 1, save=False)
    phone.shows("4 + Q♠ = 17")
    outcome(phone, "Q♠ Bob · Ann 3, Bob 4, Cy 0, Di 6")


def test_a_switch_by_mistake_loses_nothing_and_a_forced_golden_bid_is_filled_in(phone, server):
    phone.join(server.create(thousand_game(rules={"golden": True, "golden_forced": True})))
    phone.shows("Ivan plays 120")
    phone.cards([20, 80, 20], {"spades": 1})
    phone.press("As called").shows("How did it go?")
    phone.press("Exact").save()
    phone.has_totals(40, 240, 40)
