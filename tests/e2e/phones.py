"""A real Chromium at a phone's size, driven as a person would: by roles and labels."""

import json
import re

from playwright.sync_api import expect

from pokerdice_cli.client import Player

SCREEN = {"width": 390, "height": 844}

expect.set_options(timeout=60_000)


class Phone:
    def __init__(self, browser, service, **options):
        self.service = service
        self.context = browser.new_context(viewport=SCREEN, has_touch=True, **options)
        self.context.set_default_timeout(60_000)
        self.page, self.faults = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_violation)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def arrive(self, name, link=None):
        self.page.goto(link or f"{self.service.url}/")
        self.page.get_by_label("Your name").fill(name)
        self.press("Play")
        expect(self.page.get_by_label("Your name")).to_have_count(0)
        return self

    def open(self, address):
        self.page.goto(f"{self.service.url}/#/{address}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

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
        return Player(self.service, session["player_id"], session["refresh_token"])

    def expire_token(self):
        spoil = f"""localStorage[{SESSION_KEY}] = JSON.stringify(
            {{...JSON.parse(localStorage[{SESSION_KEY}]), access_token: "expired"}})"""
        self.page.evaluate(spoil)

    def move(self, name):
        """Presses it once it is allowed, and waits until the move has been answered."""
        with self.page.expect_response(
            lambda r: r.request.method == "POST" and "/matches/" in r.url
        ):
            self.press(name)


SESSION_KEY = "Object.keys(localStorage).find((key) => key.endsWith(' session'))"
