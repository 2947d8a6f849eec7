"""A real Chromium at a phone's size, driven as a person would: by roles and labels."""

import json
import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.needs import need
from tests.support.raw_client import Player
from tests.support.template import ROOT
from tests.support.waiting import until

SCREEN = {"width": 360, "height": 640}

# A whole browser builds a window with its address bar for each phone, at thrice the cost.
HEADLESS_SHELL = "chromium-headless-shell"
WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
AXE = ROOT / "clients/node_modules/axe-core/axe.min.js"
MISFITS = (ROOT / "tests/support/misfits.js").read_text().partition("\n")[2].rstrip(";\n")
TIMEOUT_MS = 45_000
expect.set_options(timeout=TIMEOUT_MS)


@contextmanager
def chromium(names=(HEADLESS_SHELL, *WHOLE_BROWSERS)):
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else names
    path = need(next(filter(None, map(shutil.which, names)), None), "Chromium, or CHROMIUM=PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


class Phone:
    def __init__(self, browser, service, **options):
        self.service = service
        # With no GPU, animations are much of a test's work. Those that are about them ask for them.
        options = {"reduced_motion": "reduce"} | options
        self.context = browser.new_context(viewport=SCREEN, has_touch=True, **options)
        self.context.set_default_timeout(TIMEOUT_MS)
        self.page, self.faults = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_violation)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def arrive(self, name, link=None):
        self.page.goto(link or f"{self.service.url}/")
        self.page.get_by_label("Your name").fill(name)
        # On an invitation, this also joins.
        self.page.get_by_label("Your name").press("Enter")
        expect(self.page.get_by_label("Your name")).to_have_count(0)
        return self

    def open(self, address):
        self.page.goto(f"{self.service.url}/#/{address}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def type(self, label, text):
        """The tap waits for any dialog to close. Behind one, `fill` loses the text and passes."""
        field = self.page.get_by_label(label, exact=True)
        field.click()
        field.fill(text)

    def confirm(self, name, consequence):
        self.press(name)
        self.agree(name, consequence)

    def agree(self, name, consequence=""):
        expect(self.dialog).to_contain_text(consequence)
        self.dialog.get_by_role("button", name=name).click()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).first.select_option(option)

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def does_not_see(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text)

    def is_told(self, text):
        expect(self.page.locator(".flash, [role=alert]", has_text=text)).to_be_visible()

    def until(self, condition):
        """For what a route's handler notes. Playwright runs those only while it is being called."""
        return until(lambda: self.page.title() and condition())

    def audit(self, name):
        """What axe-core finds, light and dark. With SCREENSHOTS=DIR it leaves a picture there."""
        need(AXE.exists(), "axe-core, which `make test` installs if there is Node")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = []
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            for each in self.page.evaluate("axe.run({preload: false})")["violations"]:
                found += [(name, scheme, each["id"], node["html"]) for node in each["nodes"]]
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=f"{folder}/{name}-{scheme}.png")
        return found + [(name, each) for each in self.misfits]

    @property
    def misfits(self):
        return self.page.evaluate(MISFITS)

    @property
    def invitation(self):
        return self.page.get_by_label("Invitation link").input_value()

    @property
    def match_id(self):
        self.page.wait_for_url(re.compile("#/m/"))
        return re.search(r"m_\w+", self.page.url)[0]

    @property
    def dice(self):
        return self.page.get_by_label(re.compile(r"^Die \d"))

    @property
    def player(self):
        """The same account, for looking at the API behind the page's back."""
        session = json.loads(self.page.evaluate(f"localStorage[{SESSION_KEY}]"))
        [cookie] = (each for each in self.context.cookies() if "pokerdice" in each["name"])
        return Player(self.service, session["player_id"], cookie["value"])

    def hold(self, number):
        """A die is a button only once the page has taken the roll's answer in."""
        die = self.page.get_by_role("button", name=f"Die {number}")
        die.click()
        expect(die).to_have_attribute("aria-pressed", "true")

    def expire_token(self):
        spoil = f"""localStorage[{SESSION_KEY}] = JSON.stringify(
            {{...JSON.parse(localStorage[{SESSION_KEY}]), access_token: "expired"}})"""
        self.page.evaluate(spoil)
        self.page.reload()

    def move(self, name):
        """Presses it once it is allowed, and waits until the move has been answered."""
        expect(self.button(name)).to_be_enabled()
        with self.page.expect_response(
            lambda r: r.request.method == "POST" and "/matches/" in r.url
        ):
            self.press(name)


SESSION_KEY = "Object.keys(localStorage).find((key) => key.endsWith(' session'))"


def next_to_move(phones, match_id):
    """Waits until it is one of theirs. None once the match is over."""
    viewer, by_id = phones[0].player, {each.player.id: each for each in phones}

    def look():
        match = viewer.get(f"/v1/matches/{match_id}")
        return match["secret"] or by_id.get(match["turn"] and match["turn"]["player_id"])

    found = until(look)
    return found if found in phones else None


def against_the_bot(phone, **options):
    match_id = phone.player.post("/v1/matches", {"bots": 1, **options})["match"]["id"]
    phone.open(f"m/{match_id}")
    phone.sees("Your turn")
    return match_id


class Tour:
    def __init__(self, phone):
        self.phone, self.violations = phone, []

    def stop(self, name, text, address=None):
        if address is not None:
            self.phone.open(address)
        expect(self.phone.page.locator("body")).to_contain_text(text)
        self.violations += self.phone.audit(name)
