"""A phone at the table: it taps what a person would tap, and counts the taps."""

import math
import os
import re
import shutil
from contextlib import nullcontext

from playwright.sync_api import expect

# Browsers treat 127.0.0.1 as secure, which a laptop on a home network is not.
INSECURE_HOST = "table.test"
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")

_LEADS_AWAY = """(target) => target.matches("a:not([download])")
    && !target.matches("[data-table]")
    || (target.type === "submit" && !target.form.closest("#waiting, #exchange, [data-declare-url]"))"""

# Where the last tap fell, which is not where it was aimed if the page moved in between.
_LAST_TAP = "() => { try { return JSON.parse(sessionStorage.tap) } catch { return null } }"

expect.set_options(timeout=15_000)


def find_chromium():
    return os.environ.get("TEST_CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)


def launch(playwright, *arguments):
    rules = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=[rules, "--no-proxy-server", *arguments]
    )


class Phone:
    def __init__(self, browser, origin, size=(360, 640), javascript=True, **options):
        self.origin, self.javascript = origin, javascript
        viewport = {"width": size[0], "height": size[1]}
        options = {"has_touch": True, "locale": "en-GB", "reduced_motion": "reduce", **options}
        self.context = browser.new_context(viewport=viewport, java_script_enabled=javascript, **options)
        self.faults = []
        self.taps = 0
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))

    def open(self, path):
        self.page.goto(self.origin + path)
        return self.ready()

    def ready(self):
        """Wait until the page's script has taken over its entry form, if it has one."""
        self.page.wait_for_load_state()
        if self.javascript:
            expect(self.page.locator(".figure input:not([inputmode=none])")).to_have_count(0)
        return self

    def wait_until_kept_offline(self):
        """The service worker is active and holds this page, which it may control only after a reload."""
        kept = """async () => (await navigator.serviceWorker.getRegistration())?.active?.state === "activated"
            && Boolean(await caches.match(location.href, { ignoreVary: true }))"""
        for _ in range(300):
            if self.page.evaluate(kept):
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError

    def join(self, made, link="group"):
        self.open(f"/join/{made[f'{link}_key']}")
        return self.open(f"/games/{made['id']}") if link == "group" else self

    def tap(self, selector):
        target = self.page.locator(selector)
        self._take_aim(target)
        target.tap()

    def _take_aim(self, target):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        last = self.page.evaluate(_LAST_TAP)
        if last and math.dist(spot, (last["x"], last["y"])) < 40:
            self.page.wait_for_timeout(650 if last["saves"] else 320)  # Any quicker is a double tap.
        self.taps += 1

    def press(self, name):
        """Tap the button, link or fold of this name."""
        exact = re.compile(rf"^\W*{re.escape(name)}\s*$")
        keys = self.page.locator("button, a, summary")
        named = keys.filter(has_text=exact).or_(keys.filter(has=self.page.locator("span", has_text=exact)))
        labelled = self.page.get_by_label(name, exact=True).and_(self.page.locator("a, button"))
        target = named.or_(labelled).filter(visible=True).last
        self._take_aim(target)
        with self.page.expect_navigation() if target.evaluate(_LEADS_AWAY) else nullcontext():
            target.tap()
        return self.ready()

    def pick(self, name, value):
        self.tap(f'#entry [name="{name}"][value="{value}"]')

    def save(self):
        self.tap("[data-save]")

    def hearts(self, counts, queen, jack=None, save=True, **moon):
        self.pick("queen", queen)
        if jack is not None:
            self.pick("jack", jack)
        if not self.javascript:
            self._type("hearts", counts)
        elif counts[queen] == 13:
            self.tap("[data-moon]")
        else:
            for seat in self._needed(counts):
                self.tap(f'[data-count="{counts[seat]}"]')
        for name, value in moon.items():
            self.pick(name, value)
        if save:
            self.save()

    def points(self, points, save=True):
        """A round of Hearts as it is called."""
        for seat in self._needed(points):
            self.tap(f'[data-count="{points[seat]}"]')
        if save:
            self.save()

    def called(self, declarer, bid, made, *totals, save=True):
        """A round of 1000 as it is called. The totals are as the keys say them."""
        self.bid(declarer, bid)
        self.pick("made", made)
        for total in totals:
            key = self.page.locator("[data-pad=counts] button").filter(has_text=re.compile(f"^{total}$"))
            if key.count():
                self._take_aim(key)
                key.tap()
            else:
                self.tap("[data-other-figure]")
                self.digits(total)
        if save:
            self.save()

    def bid(self, declarer, bid):
        self.pick("declarer", declarer)
        if not self.page.locator(f'[name=bid][value="{bid}"]').is_visible():
            self.press("Higher bids")
        self.pick("bid", bid)

    def concede(self):
        self.pick("conceded", True)
        self.save()
        return self

    def cards(self, cards, marriages=None, idle=None):
        if not self.javascript:
            self._type("cards", cards)
        else:
            figures = [points for seat, points in enumerate(cards) if seat != idle]
            for seat in self._needed(figures):
                self.digits(figures[seat])
                if 0 < figures[seat] <= 12:
                    self.tap("[data-pad=digits] [data-do=next]")
        for suit, seat in (marriages or {}).items():
            self.pick("marriages", f"{suit} {seat}")

    def thousand(self, declarer, bid, cards, marriages=None, talon=(), idle=None):
        self.bid(declarer, bid)
        for card in talon:
            self.pick("talon", card)
        self.cards(cards, marriages, idle)
        self.save()

    def digits(self, number):
        for digit in str(number):
            self.tap(f'[data-digit="{digit}"]')

    def _needed(self, figures):
        """The seats that must be entered before the rest follows."""
        return [seat for seat in range(len(figures) - 1) if any(figures[seat:])]

    def _type(self, name, figures):
        for seat, figure in enumerate(figures[:-1]):
            self.page.locator(f"[name={name}]").nth(seat).fill(str(figure))

    def tops(self, selector):
        """How far down the screen each of these is, once the key last tapped has come up again."""
        expect(self.page.locator(":active")).to_have_count(0)
        return self.page.locator(selector).evaluate_all("all => all.map(e => e.getBoundingClientRect().top)")

    def shows(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    def has_sent_everything(self):
        self.page.wait_for_function("() => !Object.keys(localStorage).some(key => key.startsWith('outbox'))")

    def has_totals(self, *totals):
        expect(self.page.locator(".standings .total")).to_have_text(
            [str(t).replace("-", "−") for t in totals]
        )

    def start(self, game, players, preset=None):
        self.open("/")
        self.tap(f'a[href$="/new?game={game}"]')
        self.ready()
        for seat, name in enumerate(players):
            self.page.locator("[name=players]").nth(seat).fill(name)
        self.page.locator("[name=first_dealer]").select_option("0")
        if preset:
            self.page.locator(f"[data-game={game}]").get_by_role("radio", name=preset, exact=True).tap()
        self.press("Start the game")
        self.shows("Round 1")
        return self.ready()
