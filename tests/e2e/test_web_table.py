"""How the table looks and moves, on the handlers in memory."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.in_memory import SITE, signed_in_as
from tests.support.scenes import Cup, Players
from tests.support.waiting import until

FEELS_VIBRATIONS = "navigator.vibrate = () => { window.vibrations = (window.vibrations ?? 0) + 1 }"
MOVING = "document.getAnimations().length"


def has_to_beat_a_hand(match):
    return match["leaders"] and match["turn"]["player_id"] == "p0"


def sit(phone, match_id):
    phone.context.add_init_script(f"{signed_in_as('p0')}; {FEELS_VIBRATIONS}")
    phone.page.goto(f"{SITE}/#/m/{match_id}")
    return phone.page


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_thrown_dice_have_no_face_until_the_service_has_answered(visitor, service, motion):
    phone, players = visitor, Players(service).play_until(has_to_beat_a_hand)
    phone.page.emulate_media(reduced_motion=motion)
    page = sit(phone, players.id)
    phone.press("Roll")
    phone.sees("2 rolls left")
    phone.hold(2)
    asked = []
    page.route("**/roll", lambda route: asked.append(route))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    phone.press("Roll")
    expect(page.locator(".tumbling")).to_have_count(4)
    expect(page.locator(".dice text")).to_have_count(1)
    moves = motion != "reduce"
    assert (page.evaluate(MOVING) >= 4, page.evaluate("window.vibrations ?? 0")) == (
        moves,
        2 * moves,
    )

    phone.until(lambda: asked)[0].fallback()
    page.clock.resume()
    phone.sees("1 roll left")
    cards = ["9", "10", "J", "Q", "K", "A"]
    expect(page.locator(".dice text")).to_have_text(
        [cards[f - 1] for f in players.match["turn"]["dice"]]
    )


def test_a_tap_skips_the_others_turns_and_the_hand_to_beat_is_in_view(visitor, service):
    players = Players(service, seats=6).play_until(has_to_beat_a_hand)
    visitor.page.clock.install()
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now() / 1000 + 5"))
    page = sit(visitor, players.id)
    until(lambda: visitor.button("Skip").count() or page.clock.run_for(20))
    page.locator(".felt .dice").click()
    visitor.sees("Your turn")
    page.clock.resume()
    to_beat = page.locator(".seats li", has_text="To beat")
    expect(to_beat).to_have_count(len(players.match["leaders"]))
    best = players.match["seats"][players.match["leaders"][0]]["hand"]
    expect(to_beat.first).to_contain_text(best["category"].replace("_", " "), ignore_case=True)
    assert visitor.audit("six-seats") == []


def test_the_replay_of_a_large_table_shows_the_hand_that_was_to_beat(visitor, service):
    players = Players(service, seats=4)
    page = sit(visitor, players.id)
    players.play_until(lambda match: sum(bool(seat["hand"]) for seat in match["seats"]) == 3)
    match = players.match
    best = match["seats"][match["leaders"][0]]["hand"]["category"].replace("_", " ")
    players.take_turn()
    page.goto(f"{SITE}/#/m/{players.id}/replay/{match['version'] + 1}")
    expect(page.locator(".seats li", has_text="To beat").first).to_contain_text(
        best, ignore_case=True
    )


def test_a_round_ends_with_the_hands_together_also_in_the_replay(visitor, service):
    players = Players(service, length=1).play_until(lambda match: match["winner_id"])
    page, result = sit(visitor, players.id), players.match["last_round"]
    for _ in ("table", "replay"):
        hands = page.locator(".showdown li")
        expect(hands.nth(result["winners"][0])).to_contain_text("+2")
        for hand in result["hands"]:
            expect(hands.nth(hand["seat"]).locator(".deciding")).to_have_count(
                len(hand["deciding"])
            )
        assert visitor.audit("showdown") == []
        page.goto(f"{SITE}/#/m/{players.id}/replay/999")
        expect(page.get_by_role("heading", name="Replay")).to_be_visible()


def test_a_won_match_leads_to_the_next_and_a_won_final_names_the_title(visitor, service):
    cup = Cup(service, 4).enter().start()
    first, second = (cup.state.match_id_of(slot) for slot in cup.state.slots_in_order[:2])
    Players(service, first).resign("p3")
    Players(service, second).resign("p2")
    page = sit(visitor, first)
    visitor.sees("You win!")
    visitor.follow("My next match")
    final = cup.state.match_id_of(cup.state.slots_in_order[2])
    expect(page).to_have_url(re.compile(final))
    Players(service, final).resign("p1")
    page.reload()
    visitor.sees("You are the champion!")
    assert visitor.audit("title") == []


def test_a_wide_screen_has_the_inbox_beside_the_table(visitor, service):
    one, other = Players(service), Players(service, game="midnight")
    visitor.page.set_viewport_size({"width": 900, "height": 700})
    page = sit(visitor, one.id)
    page.locator("aside a", has_text="Midnight").click()
    expect(page).to_have_url(re.compile(other.id))
    expect(page.locator("aside [aria-current=true]")).to_contain_text("Midnight")
    inbox, felt = (page.locator(each).bounding_box() for each in ("aside", ".felt"))
    assert inbox["x"] + inbox["width"] <= felt["x"]
    assert "to play" not in page.inner_text("aside [aria-current=true]")
    assert "Your turn" not in page.inner_text("aside [aria-current=true]")


def test_my_turn_and_its_clock_show_during_the_playback(visitor, service):
    players = Players(service, seats=6, turn_seconds=60).play_until(has_to_beat_a_hand)
    visitor.page.clock.install(time=service.clock.now())
    visitor.page.clock.pause_at(service.clock.now().timestamp() + 10)
    page = sit(visitor, players.id)
    until(lambda: visitor.button("Skip").count() or page.clock.run_for(20))
    expect(page.locator(".seats .own")).to_contain_text(re.compile(r"Your turn\s*(4\d|50) seconds"))
    assert visitor.button("Skip").bounding_box()["height"] >= 44


def test_a_rematch_can_be_declined_and_each_player_is_told_what_they_did(visitor, service):
    players = Players(service, seats=3)
    for player in ("p1", "p2"):
        players.resign(player)
    offer = players.send("p1", "POST", f"{players.path}/rematch", {})["match"]["id"]
    page = sit(visitor, players.id)
    visitor.sees("You are offered a rematch")
    assert visitor.audit("rematch") == []
    visitor.press("Decline")
    visitor.sees("You have declined the rematch")
    visitor.press("Rematch")
    expect(page).to_have_url(re.compile(offer))
    visitor.sees("Waiting for 1 player")
    assert visitor.audit("lobby") == []
    page.go_back()
    visitor.sees("You have accepted the rematch")

    players = Players(service)
    players.resign("p1")
    offer = players.send("p0", "POST", f"{players.path}/rematch", {})["match"]["id"]
    players.send("p1", "POST", f"/v1/matches/{offer}/decline", {})
    page.goto(f"{SITE}/#/m/{players.id}")
    visitor.sees("Lynx of the Northern Fjords declined the rematch")


def test_the_answer_to_a_resignation_is_in_view_and_the_story_is_one_tap_away(visitor, service):
    page = sit(visitor, Players(service).play_until(has_to_beat_a_hand).id)
    visitor.confirm("Resign", "You lose this match")
    expect(page.get_by_role("heading", name="Fjords wins", exact=False)).to_be_in_viewport(ratio=1)
    visitor.press("The story so far")
    expect(visitor.dialog).to_contain_text(re.compile("Otter resigned.*ends on"))
    assert visitor.audit("story") == []


def test_a_player_who_is_not_signed_in_here_is_offered_the_way_in(visitor, service):
    visitor.page.goto(f"{SITE}/#/m/{Players(service).id}")
    visitor.follow("Do you play here? Sign in")
    visitor.sees("Type your recovery code")
