"""As quick as a pencil, and as hard to lose."""

import pytest
from playwright.sync_api import expect

from ..support.games import FOUR, LONG_NAMES, THREE, hearts, hearts_game, played, thousand_game

SMALLEST_KEY = """() => {
    const keys = [...document.querySelectorAll(".key, .button, .crumb, .round, .tool")];
    const boxes = keys.map((key) => key.getBoundingClientRect()).filter((box) => box.width);
    return Math.min(...boxes.flatMap((box) => [box.width, box.height]));
}"""


def figures(phone):
    return phone.page.locator(".figure input").evaluate_all("inputs => inputs.map(input => input.value)")


@pytest.mark.parametrize(
    ("document", "enter", "totals", "most"),
    [
        (hearts_game(), lambda phone: phone.hearts([3, 4, 0, 6], 1), (3, 17, 0, 6), 5),
        (hearts_game(), lambda phone: phone.hearts([0, 0, 13, 0], 2), (26, 26, 0, 26), 3),
        (thousand_game(), lambda phone: phone.thousand(0, 120, [66, 34, 20], {"clubs": 0}), (120, 35, 20), 8),
    ],
    ids=["Hearts", "a moon", "1000"],
)
def test_taps_from_standings_to_standings(phone, server, document, enter, totals, most):
    phone.join(server.create(document))
    tap = phone.tap

    def checked_tap(selector):
        expect(phone.page.locator(selector)).to_be_in_viewport(ratio=1)
        expect(phone.page.locator(".standings")).to_be_in_viewport(ratio=1)
        assert phone.page.evaluate(SMALLEST_KEY) >= 44
        tap(selector)

    phone.tap = checked_tap
    enter(phone)
    phone.has_totals(*totals)
    assert phone.taps == most


def test_seven_long_names_fit_a_small_phone_without_scrolling(phone, server):
    phone.join(server.create(hearts_game(hearts([3, 4, 0, 2, 1, 1, 2]), players=LONG_NAMES)))
    for part in (".headline", ".standings", ".seats"):
        expect(phone.page.locator(part)).to_be_in_viewport(ratio=1)


def test_setting_up_takes_a_tap_for_each_earlier_player(phone, server):
    phone.join(server.create(hearts_game()))
    phone.open("/new")
    page = phone.page
    for name in ("Di", "Bob", "Ann", "Cy", "Bob"):
        page.get_by_role("button", name=name, exact=True).tap()
    page.get_by_label("First dealer").select_option(label="Cy")
    page.get_by_label("Player 3: Move up").tap()
    phone.press("Start the game").shows("Cy deals")
    expect(page.locator(".standings .name")).to_have_text(["Di", "Cy", "Ann"])


def test_options_that_have_no_effect_are_hidden(phone):
    page = phone.open("/new?game=thousand").page
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    knock_off, talon = page.locator("[data-option=knock_off]"), page.locator("[data-option=talon]")
    expect(knock_off).to_be_visible()
    expect(talon).to_be_hidden()
    page.get_by_role("radio", name="Polish").tap()
    for seat, name in enumerate(FOUR):
        page.locator("[name=players]").nth(seat).fill(name)
    expect(knock_off).to_be_hidden()
    expect(talon.locator(":checked")).to_have_value("aces")


def test_save_says_what_is_off_and_an_impossible_round_stays_in_the_form(phone, server):
    game = server.create(thousand_game())
    phone.join(game).bid(0, 100)
    phone.digits(70)
    expect(phone.page.locator("[data-save]")).to_have_text("Points missing: 50")
    phone.digits(2530)
    phone.save()
    expect(phone.page.locator("[data-error]")).to_have_text("Points too many: 5")
    phone.press("Other").press("Start again")
    phone.thousand(0, 100, [100, 19, 1])
    phone.shows("Ruta: no cards add up to 1 point")
    assert (figures(phone), server.fetch(game)["game"]["entries"]) == (["100", "19", "1"], [])
    phone.tap(".figure input >> nth=1")
    phone.digits(18)
    phone.save()
    phone.has_totals(100, 20, 0)


def test_a_half_entered_round_outlives_a_reload_a_rotation_and_a_closed_tab(phone, server):
    game = server.create(thousand_game())
    phone.join(game).bid(1, 120)
    phone.pick("marriages", "clubs 1")
    phone.digits(346)
    phone.page.reload()
    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone.page.close()
    phone.new_tab()
    phone.open(f"/games/{game['id']}").digits(6)
    assert figures(phone) == ["34", "66", "20"]
    phone.save()
    phone.has_totals(35, 120, 20)


def test_a_double_tap_neither_saves_twice_nor_answers_the_next_question(phone, server):
    game = server.create(hearts_game())
    phone.join(game).page.locator("[name=queen]").nth(1).dblclick()
    assert figures(phone) == [""] * 4
    for count in (3, 4, 0):
        phone.tap(f'[data-count="{count}"]')
    phone.page.locator("[data-save]").dblclick()
    phone.has_totals(3, 17, 0, 6)
    expect(phone.page.locator("#entry :checked, [data-error]:not(:empty)")).to_have_count(0)
    assert len(server.fetch(game)["game"]["entries"]) == 1


def test_going_back_and_saving_again_without_javascript_stores_one_round(new_phone, server):
    game = server.create(hearts_game())
    phone = new_phone(javascript=False).join(game)
    phone.hearts([3, 4, 0, 6], 1)
    phone.has_totals(3, 17, 0, 6)
    phone.page.go_back()
    with phone.page.expect_navigation():
        phone.save()
    assert len(server.fetch(game)["game"]["entries"]) == 1


def test_a_pile_is_counted_by_tapping_its_cards(phone, server):
    phone.join(server.create(thousand_game())).bid(0, 100)
    phone.press("Count cards")
    for rank in ("A", "A", "A", "A", "10", "K", "9", "Q"):
        phone.tap(f'[data-rank="{rank}"]')
    expect(phone.page.locator('[data-rank="A"]')).to_be_disabled()
    phone.tap("[data-pile=erase]")
    expect(phone.page.locator("output")).to_have_text("A A A A 10 K 9")
    phone.page.reload()
    expect(phone.page.locator("output")).to_have_text("A A A A 10 K 9")
    phone.ready().tap('[data-rank="J"]')
    phone.tap("[data-pad=pile] [data-do=next]")
    phone.tap('[data-rank="10"]')
    assert figures(phone) == ["60", "10", "50"]


def test_a_fine_is_entered_with_the_sign_key_then_undone_and_redone(phone, server):
    phone.join(server.create(thousand_game())).press("Other").press("Fine or bonus").shows("A blank is 0")
    phone.ready().tap("[data-do=next]")
    phone.digits(120)
    phone.tap("[data-do=negate]")
    phone.save()
    phone.has_totals(0, -120, 0)
    phone.press("Undo").has_totals(0, 0, 0)
    phone.press("Redo").has_totals(0, -120, 0)


def test_a_figure_on_the_sheet_says_why_and_leads_to_its_correction(phone, server):
    phone.join(server.create(thousand_game(played(0, 120, [63, 37, 20], {"clubs": 0})))).press("Score sheet")
    phone.tap("#figure-0-0")
    phone.shows("63 in cards + ♣ 60 = 123, rounded to 125. Bid of 120 made: +120.")
    phone.press("Correct").shows("As it stands")
    phone.ready().pick("marriages", "clubs 1")
    phone.press("See what changes").shows("−120")
    phone.press("Save").shows("The correction is saved.")
    phone.page.go_back()
    phone.shows("As it stands")
    phone.press("Back").shows("Tap a figure")
    phone.press("Back").has_totals(-120, 95, 20)


def test_whole_games_are_kept_with_the_keyboard_alone_and_read_out(new_phone):
    phone = new_phone(size=(1280, 720), has_touch=False)
    page, keys = phone.page, phone.page.keyboard

    def tab_to(selector):
        for _ in range(60):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def start(game, players):
        phone.open(f"/new?game={game}")
        tab_to("[name=players]")
        keys.type("\n".join(players))
        tab_to(".primary")
        with page.expect_navigation():
            keys.press("Enter")
        phone.ready()

    start("hearts", FOUR)
    for number in range(1, 5):
        keys.type("2" + "1\n12\n\n")
        expect(page.locator("#announcement")).to_contain_text(
            f"Ann {number}. Bob {25 * number}. Cy 0." if number < 4 else "share"
        )
        assert number == 4 or "deals, pass 3 cards" in page.locator("#announcement").text_content()
    start("thousand", THREE)
    for number in range(1, 4):
        keys.type("1" + "340")
        for suit in ("hearts", "diamonds", "clubs"):
            tab_to(f'[value="{suit} 0"]')
            keys.press("Space")
        keys.type("100\n10\n\n")
        phone.has_totals(340 * number, 10 * number, 10 * number)
    expect(page.locator("#announcement")).to_contain_text("Ola wins!")


def test_a_long_correction_keeps_its_button_in_view(phone, server):
    phone.join(server.create(thousand_game(played(0, 120, [70, 20, 30], {"clubs": 0}))))
    phone.press("Score sheet").press("Round 1: Correct")
    expect(phone.page.locator("[name=note]")).not_to_be_in_viewport()
    expect(phone.page.locator("[data-save]")).to_be_in_viewport(ratio=1)
