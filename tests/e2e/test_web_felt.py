"""Each state of a table fits one screen, and keeps its parts where they were."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.e2e.in_memory import SITE, signed_in_as
from tests.support.scenes import Players

PLACES = """[...document.querySelectorAll(".seats li, .middle, .call, .centre, footer")]
  .map((each) => JSON.stringify(each.getBoundingClientRect()))"""
LONG = {"format": "first_to", "length": 15}


class Onlooker:
    """Looks at the table with the page's clock stopped, so that a playback goes step by step."""

    def __init__(self, phone, players, name):
        self.phone, self.page, self.players, self.name = phone, phone.page, players, name
        self.calls, self.layouts, self.misfits = [], set(), set()
        phone.context.add_init_script(signed_in_as("p0"))
        self.page.clock.install(time=players.service.clock.now())
        self.page.clock.pause_at(players.service.clock.now().timestamp() + 60)
        self.page.goto(f"{SITE}/#/m/{players.id}")

    def catch_up(self):
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        version = self.players.match["version"]
        kept = f"Object.values(localStorage).some((each) => each.includes('\"seq\":{version},'))"
        self.phone.until(lambda: self.page.clock.run_for(20) or self.page.evaluate(kept))

    def look(self):
        call = " ".join(self.page.inner_text(".call").split())
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{self.name}-{len(self.calls):02}.png")
        self.calls.append(call)
        self.layouts.add(tuple(self.page.evaluate(PLACES)))
        self.misfits |= {f"{call}: {each}" for each in self.phone.misfits}

    def watch(self):
        self.catch_up()
        self.look()
        while self.phone.button("Skip").count():
            self.page.clock.run_for(1500)
            self.look()
        return self

    def has_seen(self, text):
        return any(text in each for each in self.calls)


def turn_of(player):
    return lambda match: match["turn"] and match["turn"]["player_id"] == player


@pytest.mark.parametrize(
    ("seats", "game"),
    [
        (2, "poker_dice"),
        (3, "high_dice"),
        (4, "midnight"),
        (5, "under_over_seven"),
        (6, "poker_dice"),
    ],
)
def test_a_match_is_played_to_its_end_on_one_still_screen(visitor, service, seats, game):
    players = Players(service, seats=seats, game=game, format="first_to", length=2)
    players.play_until(turn_of("p0"))
    onlooker = Onlooker(visitor, players, f"{game}-{seats}").watch()
    players.take_turn()
    players.play_until(lambda match: match["round"] > 1 or match["winner_id"])
    onlooker.watch()
    players.play_until(lambda match: match["winner_id"])
    onlooker.catch_up()
    visitor.page.locator(".call").click()
    onlooker.watch()

    assert onlooker.has_seen("the round")
    assert not onlooker.has_seen("Round 0")
    for seat in players.match["seats"]:
        chips = visitor.page.locator(".seats li").nth(seat["seat"]).locator(".chip")
        expect(chips).to_have_text(f"{seat['chips']:+}" if seat["chips"] else "0")
    assert (len(onlooker.layouts), onlooker.misfits) == (1, set())


def test_a_tie_has_its_moment_and_a_forfeit_its_trophy(visitor, service):
    players = Players(service, kickers=False, **LONG).play_until(lambda match: match["playoff"])
    onlooker = Onlooker(visitor, players, "tie").watch()
    assert onlooker.calls[-1].startswith("A tie!")
    expect(visitor.page.locator(".showdown li")).to_have_count(2)

    players.resign("p1")
    onlooker.watch()
    assert onlooker.calls[-1] == "You win! Lynx of the Northern Fjords resigned."
    expect(visitor.page.locator(".centre .trophy")).to_be_visible()
    assert (len(onlooker.layouts), onlooker.misfits) == (1, set())


@pytest.mark.parametrize("size", [(320, 568), (640, 360), (430, 932), (1280, 720)])
def test_six_seats_fit_other_screens_too(visitor, service, size):
    players = Players(service, seats=6, **LONG).play_until(lambda match: match["round"] > 1)
    players.play_until(turn_of("p0")).send("p0", "POST", f"{players.path}/roll", {})
    visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
    misfits = Onlooker(visitor, players, f"six-{size[0]}").watch().misfits
    assert {each for each in misfits if size[1] >= 640 or "to read" not in each} == set()


def test_another_players_dice_are_named_while_my_turn_and_its_own_time_show(visitor, service):
    players = Players(service, turn_seconds=5400, bank_seconds=172_800, **LONG)
    players.play_until(turn_of("p1"))
    onlooker = Onlooker(visitor, players, "whose").watch()
    players.take_turn()
    players.play_until(turn_of("p0"))
    onlooker.watch()
    assert onlooker.has_seen("Rolled by Lynx of the Northern Fjords")
    expect(visitor.page.locator(".clock time")).to_have_text(re.compile(r"8\d minutes \+ reserve"))


def test_steady_tapping_on_roll_does_not_start_a_rematch(visitor, service):
    players = Players(service, game="high_dice", format="first_to", length=1)
    players.play_until(turn_of("p0"))
    onlooker = Onlooker(visitor, players, "tapping").watch()
    players.play_until(lambda match: match["winner_id"])
    onlooker.catch_up()
    box = visitor.page.locator("footer .primary").bounding_box()

    def tap():
        visitor.page.mouse.click(box["x"] + box["width"] - 30, box["y"] + 20)

    for _ in range(40):
        tap()
        visitor.page.clock.run_for(300)
    expect(visitor.button("Rematch")).to_be_enabled()
    assert players.match["rematch"]["state"] == "available"
    visitor.page.clock.run_for(1000)
    tap()
    visitor.until(lambda: players.match["rematch"]["state"] != "available")
