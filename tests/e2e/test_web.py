import json
import re

import pytest
from playwright.sync_api import expect

from pokerdice import rank
from pokerdice.match.logfile import read_log
from pokerdice.match.verify import verify
from pokerdice_cli.autoplay import play_tournament, play_turns
from pokerdice_cli.demo import open_tournament
from tests.support.journeys import finish_match, start_match
from tests.support.phones import against_the_bot, next_to_move
from tests.support.waiting import until

CARDS = ("9", "10", "J", "Q", "K", "A")


def own_rolls(phone, match_id, seat=0):
    return [e for e in phone.player.events(match_id) if e.type == "dice_rolled" and e.seat == seat]


def test_two_players_finish_a_match_and_see_each_others_rolls_live(phone):
    otter = phone(reduced_motion="no-preference").arrive("Otter")
    otter.follow("New match")
    otter.choose("Rounds", "3")
    otter.press("Open the table")
    lynx = phone(reduced_motion="no-preference").arrive("Lynx", otter.invitation)
    match_id = otter.match_id
    while mover := next_to_move([otter, lynx], match_id):
        other = lynx if mover is otter else otter
        mover.move("Roll")
        mover.hold(2)
        mover.move("Roll")
        turn = mover.player.get(f"/v1/matches/{match_id}")["turn"]
        assert turn["held"] == [1]
        # Sooner than the page would look again by itself, so this came over the socket.
        for at, face in enumerate(turn["dice"]):
            label = f"Die {at + 1}: {CARDS[face - 1]}{', held' * (at == 1)}"
            expect(other.dice.nth(at)).to_have_attribute("aria-label", label, timeout=20_000)
        mover.move("Settle")
    won = otter.player.get(f"/v1/matches/{match_id}")["winner_id"] == otter.player.id
    otter.sees("You win!" if won else "Lynx wins")
    lynx.sees("Otter wins" if won else "You win!")

    lynx.follow("Replay")
    lynx.sees("The dice check out")
    lynx.sees(f"All {len(own_rolls(lynx, match_id, seat=1)) + 1} random values")
    expect(lynx.page.get_by_role("img", name="Lynx wins the round")).to_be_visible()
    lynx.page.get_by_role("slider").fill("5")
    lynx.sees("Round 1 opens")
    with lynx.page.expect_download() as saved:
        lynx.press("Download the log")
    assert verify(read_log(saved.value.path().read_bytes())).is_over


@pytest.mark.journey
def test_a_four_player_tournament_reaches_its_champion(phone):
    organiser = phone().arrive("Otter")
    organiser.follow("Tournaments")
    organiser.follow("New tournament")
    organiser.page.get_by_label("Name", exact=True).fill("Spring Cup")
    organiser.page.get_by_label("Most entrants").fill("4")
    organiser.page.get_by_label("Start when it is full").check()
    organiser.choose("Rounds", "1")
    organiser.press("Create")
    link = organiser.invitation
    phones = [organiser, *(phone().arrive(name, link) for name in ("Lynx", "Heron", "Ibex"))]
    organiser.sees("Winner of match 2")
    organiser.follow("Open your match")
    match_id = organiser.match_id
    seated = {s["player_id"] for s in organiser.player.get(f"/v1/matches/{match_id}")["seats"]}
    [rival] = (each for each in phones[1:] if each.player.id in seated)
    rival.follow("Open your match")
    expect(rival.page.get_by_role("banner")).to_contain_text("Semi-finalSpring Cup")
    while mover := next_to_move([organiser, rival], match_id):
        mover.move("Roll")
        mover.move("Settle")
    organiser.press("Back")
    slots = play_tournament([each.player for each in phones], re.search(r"#/t/(\w+)", link)[1])
    [champion] = organiser.player.names([slots[-1]["winner_id"]]).values()
    for each in phones:
        if each is not rival:
            each.sees(re.compile(f"{champion} is the champion|You are the champion"))
    expect(organiser.page.locator("a.node")).to_have_count(3)


@pytest.mark.parametrize("reloads", [False, True])
def test_an_answer_dropped_in_mid_roll_leaves_one_roll(phone, reloads):
    otter = phone(service_workers="block").arrive("Otter")
    match_id, keys = against_the_bot(otter), []

    def drop_the_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        route.fetch()
        route.abort()

    otter.page.route("**/roll", drop_the_answer)
    otter.press("Roll")
    while len(keys) < 2:
        otter.page.wait_for_event("requestfailed")
    if reloads:
        otter.page.goto("about:blank")
    with otter.page.expect_response("**/roll") as repeated:
        otter.page.unroute_all(behavior="ignoreErrors")
        if reloads:
            otter.open(f"m/{match_id}")
    assert repeated.value.headers["idempotent-replayed"] == "true"
    otter.sees("2 rolls left")
    assert (len(set(keys)), len(own_rolls(otter, match_id))) == (1, 1)


def test_a_service_that_swaps_a_nonce_is_caught_at_the_table_and_in_the_replay(phone):
    otter = phone(service_workers="block").arrive("Otter")
    match_id = against_the_bot(otter)
    otter.page.route("**/roll", lambda route: route.continue_(post_data='{"nonce": "picked"}'))
    otter.move("Roll")
    otter.player.post(f"/v1/matches/{match_id}/resign")
    for name in ("caught", "caught-in-replay"):
        expect(otter.page.locator(".alarm")).to_contain_text("not have the random value")
        assert otter.audit(name) == []
        otter.open(f"m/{match_id}/replay")


def test_it_survives_an_expired_token_and_is_played_by_keyboard(phone):
    otter = phone().arrive("Otter")
    match_id = against_the_bot(otter)
    otter.expire_token()
    expect(otter.button("Roll")).to_be_enabled()
    otter.button("Roll").press("Enter")
    otter.sees("2 rolls left")
    expect(otter.button("Roll")).to_be_enabled()
    otter.dice.nth(0).focus()
    for key in ("Space", "Tab", "Tab", "Space"):
        otter.page.keyboard.press(key)
    for _ in range(10):
        if not otter.button("Roll").evaluate("(button) => button === document.activeElement"):
            otter.page.keyboard.press("Tab")
    otter.page.keyboard.press("Enter")
    otter.sees("1 roll left")
    expect(otter.button("Roll")).to_be_focused()
    assert otter.player.get(f"/v1/matches/{match_id}")["turn"]["held"] == [0, 2]
    otter.press("Rules")
    otter.choose("Poker dice show", "pips")
    otter.page.reload()
    expect(otter.dice.nth(1)).to_have_attribute("aria-label", re.compile(r": [1-6]$"))


def test_a_name_made_of_html_shows_as_text(phone):
    name = "<img src=x onerror=alert(1)>"
    host = phone().arrive(name)
    match_id = host.player.post("/v1/matches", {"visibility": "public"})["match"]["id"]
    until(lambda: match_id in str(host.player.get("/v1/matches")))
    guest = phone().arrive("Lynx")
    guest.follow("Open tables")
    guest.follow(name)
    guest.sees(name)
    guest.press("The story so far")
    guest.sees(f"{name} takes a seat")
    assert guest.page.locator("img").count() == 0


@pytest.mark.parametrize("game", ["midnight", "high_dice", "under_over_seven"])
@pytest.mark.journey
def test_each_sister_game_is_played_and_its_dice_are_checked(phone, game):
    otter = phone().arrive("Otter")
    match_id = against_the_bot(otter, game=game, length=1)
    while next_to_move([otter], match_id):
        otter.move("Exactly 7" if game == "under_over_seven" else "Roll")
        if game == "midnight":
            otter.hold(3)
            otter.move("Roll")
            expect(otter.dice.nth(2)).to_be_disabled()
            otter.move("Settle")
    otter.follow("Replay")
    otter.sees("The dice check out")


@pytest.mark.parametrize("field", ["dice", "secret"])
def test_the_browser_notices_a_changed_die_or_secret(phone, guests, field):
    players = guests(2)
    match_id = finish_match(players, start_match(*players, length=1)["id"]).id
    events = [json.loads(line) for line in players[0].replay(match_id).splitlines()]
    if field == "dice":
        events[5]["dice"][0] = events[5]["dice"][0] % 6 + 1
    else:
        events[-1]["secret"] = "0" * 64
    watcher = phone(service_workers="block").arrive("Heron")
    watcher.page.route("**/replay", lambda r: r.fulfill(body="\n".join(map(json.dumps, events))))
    watcher.open(f"m/{match_id}/replay")
    watcher.sees("Move 6 is not what" if field == "dice" else "secret is not the one")


def test_it_can_be_installed_and_opens_with_no_network(phone):
    otter = phone().arrive("Otter")
    manifest = otter.context.new_cdp_session(otter.page).send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    match_id = against_the_bot(otter)
    otter.press("Back")
    expect(otter.page.get_by_role("link", name="Bot 1")).to_be_visible()
    until(lambda: otter.page.evaluate("Boolean(navigator.serviceWorker.controller)"))

    otter.context.set_offline(True)
    otter.page.reload()
    expect(otter.page.get_by_text("No connection")).to_be_visible()
    otter.follow("Bot 1")
    otter.press("Roll")
    otter.sees("Your move is saved")
    otter.context.set_offline(False)

    otter.sees("2 rolls left")
    assert len(own_rolls(otter, match_id)) == 1


def test_a_second_tap_spends_no_second_roll(phone):
    otter = phone().arrive("Otter")
    match_id = against_the_bot(otter)
    expect(otter.button("Roll")).to_be_enabled()
    otter.page.clock.install()
    otter.page.clock.pause_at(otter.page.evaluate("Date.now() / 1000 + 5"))

    otter.button("Roll").dblclick()
    otter.sees("2 rolls left")
    otter.button("Roll").click(force=True)
    otter.page.clock.resume()

    otter.move("Settle")
    assert len(own_rolls(otter, match_id)) == 1


@pytest.mark.parametrize("meanwhile", ["a third player resigns", "another device rolls"])
def test_a_roll_made_offline_is_sent_again_or_the_player_is_told(phone, guests, meanwhile):
    otter = phone(service_workers="block").arrive("Otter")
    others, me = {each.id: each for each in guests(2)}, otter.player
    match_id = me.post("/v1/matches", {"seats": 3})["match"]["id"]
    path = f"/v1/matches/{match_id}"
    for each in others.values():
        each.post(f"{path}/join")
    until(lambda: (play_turns(others, match_id)["turn"] or {}).get("player_id") == me.id)
    otter.open(f"m/{match_id}")
    expect(otter.button("Roll")).to_be_enabled()

    otter.context.set_offline(True)
    otter.press("Roll")
    if "resigns" in meanwhile:
        next(iter(others.values())).post(f"{path}/resign")
    else:
        me.post(f"{path}/roll")
    otter.context.set_offline(False)

    otter.sees("2 rolls left")
    if "resigns" in meanwhile:
        otter.sees("Resigned")
    else:
        otter.is_told("Your move was not made")
    assert len(own_rolls(otter, match_id)) == 1


def test_the_last_roll_of_a_turn_is_shown_with_its_hand_before_the_turn_passes(phone):
    otter = phone().arrive("Otter")
    match_id = against_the_bot(otter)
    for _ in range(2):
        otter.move("Roll")
    expect(otter.button("Roll")).to_be_enabled()
    otter.page.clock.install()
    otter.page.clock.pause_at(otter.page.evaluate("Date.now() / 1000 + 5"))
    otter.move("Roll")

    last = own_rolls(otter, match_id)[2].dice
    for at, face in enumerate(last):
        expect(otter.dice.nth(at)).to_have_attribute(
            "aria-label", f"Die {at + 1}: {CARDS[face - 1]}"
        )
    expect(otter.page.locator(".call")).to_have_text(
        rank(last).category.replace("_", " ").capitalize()
    )


def test_a_sign_in_that_the_first_release_saved_still_works(phone, guests):
    [guest], old = guests(1), phone()
    saved = {"player_id": guest.id, "access_token": "old", "refresh_token": guest.refresh_token}
    old.open("")
    script = "(text) => localStorage[`pokerdice ${location.pathname} session`] = text"
    old.page.evaluate(script, json.dumps(saved | {"expires_in": 3600}))
    old.page.reload()
    old.follow("You")
    expect(old.page.get_by_label("Your name")).to_have_value("Guest 1")
    until(lambda: guest.refresh_token not in old.page.evaluate("JSON.stringify(localStorage)"))
    assert old.player.refresh_token == guest.refresh_token


@pytest.mark.journey
def test_a_change_costs_a_viewer_two_requests_and_back_finds_the_scroll(phone, guests):
    players = guests(8)
    cup = open_tournament(players, {"name": "Cup", "format": "round_robin"})
    viewer, asked = phone().arrive("Heron"), []
    viewer.open(f"t/{cup}")
    slots = f"/v1/tournaments/{cup}/matches"
    until(lambda: all(slot["match_id"] for slot in players[0].items(slots)))
    viewer.page.reload()
    viewer.press("Matches")
    viewer.sees("Match 28")
    viewer.page.wait_for_load_state("networkidle")
    viewer.page.on("request", lambda request: asked.append(request.url))

    last = list(players[0].items(slots))[-1]
    next(p for p in players if p.id in last["players"]).post(
        f"/v1/matches/{last['match_id']}/resign"
    )
    viewer.sees("Won by forfeit")
    assert len(asked) == 2

    viewer.follow("Match 28")
    viewer.sees("resigned")
    viewer.press("Back")
    expect(viewer.page.get_by_role("link", name="Match 28")).to_be_in_viewport()


def test_an_organiser_edits_removes_and_is_asked_before_each_final_step(phone, guests):
    organiser, [other, third] = phone().arrive("Otter"), guests(2)
    cup = organiser.player.post("/v1/tournaments", {"name": "Cup", "format": "swiss"})["tournament"]
    lynx = phone().arrive("Lynx", f"{other.service.url}/#/t/{cup['id']}/{cup['invite_code']}.")
    lynx.sees("You are entered")
    for each in (other, third):
        each.post(f"/v1/tournaments/{cup['id']}/join", {"invite_code": cup["invite_code"]})

    organiser.open(f"t/{cup['id']}")
    organiser.press("Manage")
    for part in ("Entrants", "Settings"):
        organiser.page.locator("summary", has_text=part).click()
    organiser.press("Remove: Lynx")
    organiser.page.get_by_label("Reason").fill("Entered twice")
    organiser.agree("Remove", "This is for good")
    lynx.sees("The reason given: “Entered twice”")
    organiser.type("Name", "Vår/Cup")
    organiser.press("Save")
    organiser.is_told("Saved")
    organiser.confirm("Start now", "you are not entered")
    organiser.press("Standings")
    with organiser.page.expect_download() as saved:
        organiser.press("Download the standings")
    assert saved.value.path().read_bytes().startswith(b"\xef\xbb\xbfrank,")
    assert saved.value.suggested_filename == "Vår Cup.csv"

    organiser.press("Manage")
    organiser.confirm("Cancel the tournament", "cannot be undone")
    lynx.sees("The organiser cancelled it.")


def test_files_are_cached_for_good_but_for_those_with_fixed_names(guests):
    http = guests(1)[0].service.http
    hashed = re.findall(r'"\./([^"]+)"', http.get("/").text)
    fixed = ["", "worker.js", "manifest.webmanifest", "nb.manifest.webmanifest", "openapi.json"]
    assert {name.rpartition(".")[2] for name in hashed} == {"css", "js", "png", "svg"}
    for name in (*hashed, *fixed):
        wanted = "no-cache" if name in fixed else "public, max-age=31536000, immutable"
        assert http.get(f"/{name}").headers["cache-control"] == wanted
