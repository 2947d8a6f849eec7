import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from pokerdice.match.logfile import read_log
from pokerdice.match.verify import verify
from pokerdice_cli.autoplay import play_tournament
from pokerdice_cli.client import Service
from tests.e2e.journeys import finish_match, start_match
from tests.e2e.phones import Phone
from tests.needs import need
from tests.waiting import until

CARDS = ("9", "10", "J", "Q", "K", "A")
NAMES = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, NAMES)), None)
    path = need(found, "Chromium, on PATH or named by CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def phone(browser, stack):
    phones = []

    def new(**options):
        phones.append(Phone(browser, Service(stack.api_url), **options))
        return phones[-1]

    yield new
    for each in phones:
        each.context.close()
    assert [fault for each in phones for fault in each.faults] == []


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
    expect(phone.page.locator(".prompt")).to_have_text("Your turn")
    return match_id


def own_rolls(phone, match_id):
    return [e for e in phone.player.events(match_id) if e.type == "dice_rolled" and e.seat == 0]


def test_two_players_finish_a_match_and_see_each_others_rolls_live(phone):
    otter = phone().arrive("Otter")
    otter.follow("More games and options")
    otter.page.get_by_label("Rounds").select_option("3")
    otter.press("Open the table")
    lynx = phone().arrive("Lynx", otter.invitation)
    lynx.press("Take a seat")
    match_id = otter.match_id
    while mover := next_to_move([otter, lynx], match_id):
        other = lynx if mover is otter else otter
        mover.move("Roll")
        mover.dice.nth(1).click()
        expect(mover.dice.nth(1)).to_have_attribute("aria-pressed", "true")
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

    lynx.follow("Replay and check the dice")
    lynx.sees("Fair dice")
    expect(lynx.page.get_by_role("img", name="chance of winning the round")).to_be_visible()
    lynx.page.get_by_role("slider").fill("5")
    lynx.sees("5. Round 1 opens")
    with lynx.page.expect_download() as saved:
        lynx.press("Download the log")
    assert verify(read_log(saved.value.path().read_bytes())).is_over


def test_a_four_player_tournament_reaches_its_champion(phone):
    organiser = phone().arrive("Otter")
    organiser.follow("Tournaments")
    organiser.follow("New tournament")
    organiser.page.get_by_label("Name").fill("Spring Cup")
    organiser.page.get_by_label("Start when this many").fill("4")
    organiser.page.get_by_label("Rounds").select_option("1")
    organiser.press("Create")
    link = organiser.invitation
    phones = [organiser, *(phone().arrive(name, link) for name in ("Lynx", "Heron", "Ibex"))]
    for each in phones:
        each.press("Join")
        expect(each.button("Withdraw")).to_be_visible()
    organiser.follow(re.compile("Stage 1.*Play"))
    match_id = organiser.match_id
    seated = {s["player_id"] for s in organiser.player.get(f"/v1/matches/{match_id}")["seats"]}
    [rival] = (each for each in phones[1:] if each.player.id in seated)
    rival.follow(re.compile("Stage 1.*Play"))
    while mover := next_to_move([organiser, rival], match_id):
        mover.move("Roll")
        mover.move("Settle")
    organiser.follow("Back")
    slots = play_tournament([each.player for each in phones], re.search(r"#/t/(\w+)", link)[1])
    [champion] = organiser.player.names([slots[-1]["winner_id"]]).values()
    for each in phones:
        if each is not rival:
            each.sees(f"Champion {champion}")
    expect(organiser.page.get_by_role("region", name="Bracket").get_by_role("link")).to_have_count(
        3
    )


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


def test_it_survives_an_expired_token_and_is_played_by_keyboard(phone):
    otter = phone().arrive("Otter")
    match_id = against_the_bot(otter)
    otter.expire_token()
    otter.button("Roll").press("Enter")
    otter.dice.nth(0).focus()
    for key in ("Space", "Tab", "Tab", "Space", "Tab", "Tab", "Tab", "Enter"):
        otter.page.keyboard.press(key)
    otter.sees("1 roll left")
    expect(otter.button("Roll")).to_be_focused()
    expect(otter.page.locator("[aria-live]")).to_contain_text("Otter rolls")
    assert otter.player.get(f"/v1/matches/{match_id}")["turn"]["held"] == [0, 2]
    otter.press("Show pips")
    otter.page.reload()
    expect(otter.dice.nth(1)).to_have_attribute("aria-label", re.compile(r": [1-6]$"))


def test_a_name_made_of_html_shows_as_text(phone):
    name = "<img src=x onerror=alert(1)>"
    host = phone().arrive(name)
    match_id = host.player.post("/v1/matches", {"visibility": "public"})["match"]["id"]
    until(lambda: match_id in str(host.player.get("/v1/matches")))
    guest = phone().arrive("Lynx")
    guest.follow(name)
    guest.sees(f"{name} joins")
    assert guest.page.locator("img").count() == 0


@pytest.mark.parametrize("game", ["midnight", "high_dice", "under_over_seven"])
def test_each_sister_game_is_played_and_its_dice_are_checked(phone, game):
    otter = phone().arrive("Otter")
    match_id = against_the_bot(otter, game=game, length=1)
    while next_to_move([otter], match_id):
        otter.move("Seven" if game == "under_over_seven" else "Roll")
        if game == "midnight":
            otter.dice.nth(2).click()
            otter.move("Roll")
            otter.sees("Locked")
            otter.move("Settle")
    otter.follow("Replay and check the dice")
    otter.sees("Fair dice")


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
    watcher.sees("Event 6 is not what" if field == "dice" else "secret does not match")


def test_it_can_be_installed_and_opens_with_no_network(phone):
    otter = phone().arrive("Otter")
    manifest = otter.context.new_cdp_session(otter.page).send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    until(lambda: otter.page.evaluate("caches.match('bracket.js').then(Boolean)"))
    otter.context.set_offline(True)
    otter.page.reload()
    expect(otter.page.get_by_text("No connection")).to_be_visible()
    otter.context.set_offline(False)
    expect(otter.button("Play the bot")).to_be_visible()
