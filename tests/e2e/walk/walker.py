"""One phone of a walk: what it shows, what can be tapped there, and its bad network."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass

from playwright.sync_api import Error

from tests.support.template import ROOT

WORDS = {
    language: json.loads(next(ROOT.glob(f"clients/web/src/**/{language}.json")).read_text())
    for language in ("en", "nb")
}
# These end the account that the walk needs, change its language, leave the page, or shrink it.
_LEFT_ALONE = re.compile(
    r"you\.delete|.*sign_out|.*\.print|language.*|.*download.*|cup\.results|.*recovery.*"
    r"|welcome\..*|code\..*|.*(push|notif).*|cup\.cancel|picture\.smaller"
)
_RULES = re.compile(r"POST tournaments/.*/(start|award|reinstate|disqualify)|PATCH tournaments/.*")
_TO_BE_SAID = {
    "tournament_started": ["cup.start.means"],
    "tournament_finished": ["would.crown", "would.keep_champion", "would.have_no_champion"],
}
_TAPPABLE = ":is(button:enabled, a[href^='#'], summary):visible"
# Also between requests: a question whose step is under way, or a move that may be sent again.
_IS_BUSY = """() => Boolean(document.querySelector("dialog [aria-busy=true]")) ||
  Object.entries(localStorage).some(([key, all]) => key.endsWith(" unanswered") && all !== "[]")"""
_LOOK = """() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const text = (node) => node?.innerText.trim() ?? "";
  return {
    address: location.hash.slice(2),
    language: document.documentElement.lang,
    text: text(document.body),
    prompt: all(".prompt, .own .clock, .call").map(text).join(" "),
    alerts: all("[role=alert]").map(text).filter(Boolean),
    seats: all(".seats li:has(.wins)").map((seat) => ({
      text: text(seat),
      wins: text(seat.querySelector(".wins")),
      has_turn: Boolean(seat.querySelector(".clock")),
    })),
    standings: all(".standings tbody tr").map((row) => all("td, th", row).map(text)),
    matches: all("main a[href^='#/m/']").map((link) => [link.hash.slice(4), text(link)]),
  };
}"""


@dataclass
class Screen:
    address: str
    language: str
    misfits: list
    text: str
    prompt: str
    alerts: list
    seats: list
    standings: list
    matches: list


class Walker:
    def __init__(self, label, phone, language):
        self.label, self.phone, self.page, self.language = label, phone, phone.page, language
        self.words, self.player = WORDS[language], None
        self.refusals, self.fault, self._held, self._open = [], None, [], set()
        # The question that was last answered, and each turn of events that it did not tell of.
        self._question, self.unsaid = "", []
        self._avoided = {text for key, text in self.words.items() if _LEFT_ALONE.fullmatch(key)}
        self.page.route("**/v1/**", self._carry)
        self.page.on("response", self._note)
        for event in ("requestfinished", "requestfailed"):
            self.page.on(event, lambda request: self._open.discard(request))

    def arrive(self, name):
        self.phone.open("")
        self.page.get_by_label(self.words["you.name"]).fill(name)
        return self._signed_in_by("welcome.play")

    def link_to(self, player):
        self.phone.open("")
        self.page.get_by_text(self.words["welcome.back"]).click()
        self.page.get_by_role("textbox").last.fill(player.post("/v1/me/link-codes")["code"])
        return self._signed_in_by("code.use")

    def _signed_in_by(self, key):
        self.phone.press(self.words[key])
        self.page.get_by_role("link", name=self.words["home.new"]).wait_for()
        self.player = self.phone.player
        return self

    def look(self):
        return Screen(**self.page.evaluate(_LOOK), misfits=self.phone.misfits)

    @property
    def is_writing(self):
        is_sending = any(request.method != "GET" for request in self._open)
        return is_sending or self.page.evaluate(_IS_BUSY)

    @property
    def is_waiting(self):
        return bool(self._open)

    @property
    def is_asked(self):
        return self.page.locator("dialog[open]").count() > 0

    def tap(self, random):
        """Returns the label, or None if there was nothing to tap or it went away first."""
        is_asked = self.is_asked
        root = self.page.locator("dialog[open]").last if is_asked else self.page
        found = root.locator(_TAPPABLE)
        read = "all => all.map((e) => [e.ariaLabel ?? e.innerText.trim(), e.className, e.tagName])"
        choices = {
            (at, label): 8 if "primary" in classes else 3 if tag == "BUTTON" else 1
            for at, (label, classes, tag) in enumerate(found.evaluate_all(read))
            if label not in self._avoided
        }
        if not choices:
            return self.page.keyboard.press("Escape")
        [(at, label)] = random.choices(list(choices), list(choices.values()))
        try:
            if is_asked:
                _fill_in(root, random)
            self._question = root.inner_text(timeout=3000) if is_asked else ""
            found.nth(at).click(timeout=3000)
        except Error:
            return None
        return " ".join(label.split())

    def release(self):
        self.fault = None
        while self._held:
            self._held.pop(0).continue_()

    def _carry(self, route):
        """`fault` befalls the next request. A slow one waits for `release`."""
        fault, self.fault = self.fault, None
        self._open.add(route.request)
        match fault:
            case "slow":
                self._held.append(route)
            case "lost":
                route.fetch()
                route.abort()
            case "503":
                problem = {"status": 503, "code": "unavailable", "detail": "The service is busy."}
                route.fulfill(status=503, json=problem, headers={"Retry-After": "1"})
            case _:
                route.continue_()

    def _note(self, response):
        request = response.request
        sent = f"{request.method} {request.url.partition('/v1/')[2]}"
        if request.method != "GET" and response.status in (403, 404, 409, 410, 412, 500):
            self.refusals.append(f"{sent} got {response.status}")
        # The client sends it again if what has changed makes no difference to it.
        elif response.ok:
            self.refusals = [each for each in self.refusals if each != f"{sent} got 412"]
        if response.ok and _RULES.fullmatch(sent):
            self._hold_to_its_question(response)

    def _hold_to_its_question(self, response):
        with suppress(Error):
            for event in response.json()["events"]:
                keys = _TO_BE_SAID.get(event["type"], [])
                if keys and not any(self.says(key, self._question) for key in keys):
                    self.unsaid.append(event["type"])

    def says(self, key, text):
        """Whatever the message's values are."""
        pattern = re.sub(r"\\{\w+\\}", ".+", re.escape(self.words[key])).replace(r"\|", "|")
        return bool(re.search(pattern, text))


def _fill_in(dialog, random):
    for field in dialog.locator("input[required]:not([type=number], [type=radio])").all():
        field.fill("Syk", timeout=3000)
    for choice in dialog.locator("select").all():
        choice.select_option(index=random.randrange(choice.locator("option").count()), timeout=3000)
    if radios := dialog.get_by_role("radio").all():
        random.choice(radios).check(timeout=3000, force=True)
