"""Screens stay true while others act, and while the service fails. A session has several cases."""

import re

import pytest
from playwright.sync_api import expect

from pokerdice_cli.demo import open_tournament
from tests.e2e.in_memory import SITE, signed_in_as
from tests.support.journeys import start_match
from tests.support.phones import Tour, against_the_bot
from tests.support.scenes import Cup
from tests.support.waiting import until

RECORD_SHARES = "navigator.share = async ({url}) => (window.shared = url)"
BROKEN = {"status": 500, "json": {"code": "internal_error", "detail": "Boom."}}


def create(organiser, **settings):
    """The tournament, and its path."""
    request = {"name": "Cup", "format": "single_elimination", **settings}
    cup = organiser.post("/v1/tournaments", request)["tournament"]
    return cup, f"/v1/tournaments/{cup['id']}"


@pytest.mark.journey
def test_an_organisers_confirmations_hold_only_for_what_was_asked(phone, guests):
    otter = phone(service_workers="block").arrive("Otter")
    me, tour, (helper, *others) = otter.player, Tour(otter), guests(6)
    cup, path = create(me, visibility="public")
    for each in others[:4]:
        each.join(path)
    otter.open(f"t/{cup['id']}")
    otter.press("Manage")

    otter.unfold("Organisers")
    link = otter.page.get_by_label("Their player link")
    link.fill("ask Lynx")
    otter.press("Add a co-organiser")
    tour.stop("fault", "That is not a player")
    link.fill(f"{otter.service.url}/#/p/{helper.id}.")
    otter.does_not_see("That is not a player")
    otter.press("Add a co-organiser")
    expect(otter.button("Hand over")).to_be_visible()

    otter.unfold("Settings")
    otter.page.get_by_label("Ante").evaluate("(field) => field.closest('details').open = true")
    otter.page.get_by_label("Ante").fill("3")
    helper.command("PATCH", path, json={"name": "Spring Cup", "match": {"length": 3}})
    otter.press("Save")
    otter.is_told("Saved")
    saved = me.get(path)
    assert (saved["name"], saved["match"]["length"], saved["match"]["ante"]) == ("Spring Cup", 3, 3)
    otter.unfold("Settings")

    otter.unfold("Seeds and the draw")
    for name in ("Guest 2", "Guest 3"):
        otter.press(f"Seed next: {name}")
    others[0].post(f"{path}/withdraw")
    expect(otter.button("Seed 1, unsaved: Guest 3")).to_be_visible()
    otter.press("Save the seeds")
    otter.is_told("The seeds are saved")
    expect(otter.button("Save the seeds")).to_have_count(0)
    assert me.get(path)["hand_seeded_ids"] == [others[1].id]

    otter.press("Start now")
    others[4].join(path)
    otter.agree("Start now", "these 3 entrants")
    tour.stop("asked-again", "This has changed while you were deciding")
    assert me.get(path)["status"] == "registering"
    otter.agree("Start now", "these 4 entrants")

    otter.press("Matches")
    # Sooner than the page would look again by itself.
    expect(otter.button("Decide: Match 2")).to_be_visible(timeout=20_000)
    until(lambda: me.get(f"{path}/matches")["items"][0]["match_id"])
    otter.press("Decide: Match 1")
    slot = me.get(f"{path}/matches")["items"][0]
    loser = next(each for each in others if each.id == slot["players"][0])
    otter.choose("Winner", loser.id)
    otter.page.get_by_label("Reason").fill("Agreed")
    loser.post(f"/v1/matches/{slot['match_id']}/resign")
    until(lambda: me.get(f"{path}/matches")["items"][0]["winner_id"])
    otter.agree("Decide")
    expect(otter.dialog).to_contain_text("has won match 1, and loses that win")
    assert me.get(f"{path}/matches")["items"][0]["winner_id"] == slot["players"][1]
    otter.page.keyboard.press("Escape")

    otter.press("Standings")
    otter.sees("Rank")
    otter.page.route("**/standings*", lambda route: route.fulfill(**BROKEN))
    helper.post(f"{path}/announcements", {"text": "Hello"})
    tour.stop("outdated", "may be out of date")
    otter.page.unroute_all()
    otter.does_not_see("may be out of date")
    assert tour.violations == []


def test_a_visitor_gets_what_they_came_for_or_is_told_first(phone, guests):
    organiser, friend, returning = guests(3)
    cup, path = create(organiser, capacity=3)
    invitation = f"{organiser.service.url}/#/t/{cup['id']}/{cup['invite_code']}"
    lynx = phone()
    lynx.page.add_init_script(RECORD_SHARES)
    lynx.open(f"t/{cup['id']}")
    lynx.sees("invitation link. Ask for it.")
    expect(lynx.page.get_by_label("Your name")).to_have_count(0)

    lynx.arrive("Lynx", invitation)
    lynx.sees("You are entered")
    lynx.confirm("Share", "To join, they need an invitation link")
    assert until(lambda: lynx.page.evaluate("window.shared")).endswith(f"#/t/{cup['id']}")
    lynx.confirm("Withdraw", "lets you join again")
    lynx.press("Join")
    lynx.sees("You are entered")

    back = phone(locale="nb-NO")
    back.open("")
    expect(back.page).to_have_title("Pokerterninger")
    expect(back.page.locator("html")).to_have_attribute("lang", "nb")
    manifest = back.context.new_cdp_session(back.page).send("Page.getAppManifest")
    assert "Pokerterninger" in manifest["data"]
    back.page.goto(invitation)
    back.page.locator("a[href='#/link']").click()
    code = back.page.get_by_label("Kode", exact=True)
    code.fill("WRONG")
    code.press("Enter")
    back.is_told("Koden er feil")
    code.fill(returning.post("/v1/me/recovery-code")["code"])
    code.press("Enter")
    expect(back.page).to_have_url(invitation)
    back.does_not_see("Koden er feil")

    for each in (friend, returning):
        each.join(path, invite_code=cup["invite_code"])
    late = phone()
    late.page.goto(invitation)
    late.sees("Every place is taken")
    expect(late.page.get_by_label("Your name")).to_have_count(0)
    reserved = organiser.post("/v1/matches", {"invite": [friend.id]})["match"]["id"]
    late.open(f"m/{reserved}")
    late.sees("kept for invited players")
    expect(late.page.get_by_label("Your name")).to_have_count(0)


def test_a_lobby_names_who_came_and_went_and_closing_it_resigns_nothing(phone, guests):
    otter = phone().arrive("Otter")
    me, (leaver, first, second) = otter.player, guests(3)
    match_id = me.post("/v1/matches", {"seats": 3})["match"]["id"]
    path = f"/v1/matches/{match_id}"
    for move in ("join", "resign"):
        leaver.post(f"{path}/{move}")
    otter.open(f"m/{match_id}")
    otter.press("The story so far")
    otter.sees("Guest 1 leaves.")
    otter.page.keyboard.press("Escape")

    otter.press("Close the table")
    for each in (first, second):
        each.post(f"{path}/join")
    otter.agree("Close the table")
    otter.is_told("Your move was not made")
    assert me.get(path)["seats"][0]["forfeit"] is None
    otter.does_not_see("Deleted player")

    otter.open(f"m/{match_id}/replay/4")
    otter.sees("Guest 1 leaves.")
    otter.does_not_see("Your move was not made")
    for each in (first, second):
        each.post(f"{path}/resign")
    expect(otter.page.get_by_text("The dice check out")).to_be_visible(timeout=20_000)
    otter.sees("No dice were rolled")

    challenge = first.post("/v1/matches", {"invite": [me.id]})["match"]["id"]
    otter.open(f"m/{challenge}")
    otter.button("Decline").hover()
    for tap in (1, 2):
        otter.page.mouse.down(click_count=tap)
        otter.page.mouse.up(click_count=tap)
        expect(otter.page.get_by_role("link", name="New match")).to_be_visible()
    assert otter.page.evaluate("location.hash") == f"#/m/{challenge}"


def test_an_account_is_true_to_its_other_devices_and_its_fields_stay_as_typed(phone, guests):
    otter = phone().arrive("Otter")
    me, [gone] = otter.player, guests(1)
    otter.open("new")
    otter.press("Live")
    clock = otter.page.get_by_role("textbox", name="Time for a turn")
    clock.fill("")
    clock.press_sequentially("5")
    otter.press("Open the table")
    assert me.get(f"/v1/matches/{otter.match_id}")["rules"]["turn_seconds"] == 300

    me.send("PUT", f"/v1/me/blocks/{gone.id}")
    gone.send("DELETE", "/v1/me")
    otter.open(f"new/{gone.id}")
    otter.sees("There is no such player")
    otter.open("me")
    otter.press("Unblock: Deleted player")
    otter.does_not_see("Blocked players")
    me.command("PATCH", "/v1/me", json={"name": "Sea Otter"})
    otter.press("Save")
    expect(otter.page.get_by_label("Your name")).to_have_value("Sea Otter")

    [session] = me.get("/v1/me/sessions")["items"]
    me.send("DELETE", f"/v1/me/sessions/{session['id']}")
    otter.page.evaluate("dispatchEvent(new Event('online'))")
    otter.sees("signed out from elsewhere")

    otter.arrive("Heron")
    match_id, tab = against_the_bot(otter), otter.context.new_page()
    tab.goto(otter.page.url)
    expect(tab.get_by_role("button", name="Roll")).to_be_visible()
    otter.open("me")
    otter.confirm("Sign out", "your only device")
    expect(tab.get_by_role("button", name="Roll")).to_have_count(0)
    assert match_id in tab.url
    otter.sees("I have played here before")
    otter.does_not_see("from elsewhere")


def test_a_socket_that_drops_in_mid_match_catches_up(phone, guests):
    otter, sockets, heard = phone().arrive("Otter"), [], []
    players = {each.id: each for each in guests(2)}
    match = start_match(*players.values())
    mover, path = players[match["turn"]["player_id"]], f"/v1/matches/{match['id']}"

    def connect(socket):
        """The first socket passes nothing on, as one does that only seems open."""
        sockets.append(socket)
        server = socket.connect_to_server()
        if len(sockets) == 1:
            server.on_message(lambda message: heard.append(message))

    otter.page.route_web_socket(re.compile("ticket="), connect)
    otter.open(f"m/{match['id']}")
    otter.page.reload(wait_until="networkidle")
    otter.sees("to play")
    otter.press("The story so far")
    otter.until(lambda: match["id"] in str(heard))
    for move in ("roll", "settle"):
        mover.post(f"{path}/{move}")
    otter.until(lambda: "turn_settled" in str(heard))
    otter.does_not_see("ends on")

    sockets[0].close()

    # Sooner than the page would look again by itself.
    expect(otter.dialog).to_contain_text("ends on", timeout=20_000)
    other = next(each for each in players.values() if each is not mover)
    other.post(f"{path}/resign")
    expect(otter.dialog).to_contain_text("resigned", timeout=20_000)


def test_the_share_sheet_gets_the_right_link(phone, guests):
    otter = phone()
    otter.page.add_init_script(RECORD_SHARES)
    me, site = otter.arrive("Otter").player, otter.page.url.partition("#")[0]
    cup, path = create(me)
    headers = {"Content-Type": "text/csv"}
    [row] = me.command("POST", f"{path}/roster", headers, content="name\nLynx")["items"]
    started = open_tournament([me, *guests(1)], {"name": "Started", "format": "swiss"})
    match_id = me.post("/v1/matches", {"bots": 1})["match"]["id"]

    def shared(name):
        otter.button(name).first.click()
        return otter.page.evaluate("window.shared").removeprefix(f"{site}#/")

    otter.open(f"m/{match_id}/replay/2")
    assert shared("Share this move") == f"m/{match_id}/replay/2"
    otter.open(f"m/{match_id}")
    otter.press("The story so far")
    assert shared("Share") == f"m/{match_id}"
    otter.open(f"t/{started}")
    otter.sees("Standings")
    assert shared("Share") == f"t/{started}"
    otter.open(f"t/{cup['id']}/{row['invite_code']}")
    otter.press("Manage")
    assert shared("Share") == f"t/{cup['id']}/{cup['invite_code']}"
    otter.unfold("Roster")
    assert shared("Share: Lynx") == f"t/{cup['id']}/{row['invite_code']}"


def test_home_calls_the_inbox_empty_only_when_it_is(phone):
    otter = phone(service_workers="block").arrive("Otter")
    otter.sees("You have no match going")
    # So that the inbox is still known as empty, however soon the socket tells of the match.
    otter.page.route(re.compile("me/matches"), lambda route: route.abort())
    otter.press("Play the bot")
    otter.sees("Your turn")
    otter.context.set_offline(True)
    otter.page.unroute_all(behavior="ignoreErrors")
    otter.press("Back")
    otter.sees("There is no connection")
    otter.does_not_see("You have no match going")

    def with_a_second_page_that_has_emptied(route):
        page = route.fetch(url=route.request.url.partition("?")[0]).json()
        is_second = "cursor=" in route.request.url
        route.fulfill(json=page | ({"items": []} if is_second else {"next": "more"}))

    otter.page.route(re.compile(r"me/matches(?!.*status)"), with_a_second_page_that_has_emptied)
    otter.context.set_offline(False)
    with otter.page.expect_response(re.compile("cursor=")):
        otter.press("Next page")
    otter.sees("Bot 1")
    expect(otter.button("Previous page")).to_be_disabled()
    otter.page.unroute_all(behavior="ignoreErrors")


def test_forms_and_their_faults_in_norwegian(phone):
    otter = phone().arrive("Otter")
    tour, match_id = Tour(otter), against_the_bot(otter, game="under_over_seven", ante=2)
    otter.open("tournaments/new")
    otter.choose("Format", "groups_then_knockout")
    otter.choose("Who go on", "3")
    otter.choose("In each group", "3")
    expect(otter.page.get_by_role("combobox", name="Who go on")).to_have_value("2")

    otter.open("me")
    otter.choose("Language", "nb")
    name = otter.page.get_by_label("Navnet ditt")
    name.fill(" ")
    name.press("Enter")
    tour.stop("nb-fault", "Navn: Skriv minst ett synlig tegn.")
    otter.open(f"m/{match_id}")
    otter.press("Regler")
    tour.stop("nb-payouts", "gir 8 sjetonger")
    otter.page.keyboard.press("Escape")
    otter.page.locator("footer button").first.click()
    otter.press("Kampen så langt")
    tour.stop("nb-bet", "Otter satser på Under 7, og")
    assert tour.violations == []


def test_the_late_answer_to_a_join_closes_nothing_that_was_opened_meanwhile(visitor, service):
    cup, held = Cup(service, 8), []
    cup.send("p0", "PATCH", "/v1/me", {"name": "Otter"})
    visitor.context.add_init_script(signed_in_as("p0"))
    visitor.page.route("**/join", lambda route: held.append(route))
    visitor.page.goto(f"{SITE}/#/t/{cup.id}/{cup.code}")
    visitor.press("Join")
    visitor.press("Share")
    expect(visitor.dialog).to_be_visible()
    visitor.until(lambda: held)[0].fallback()
    expect(visitor.page).to_have_url(f"{SITE}/#/t/{cup.id}")
    visitor.sees("You are entered")
    assert visitor.dialog.is_visible()


def test_one_who_has_joined_is_not_told_to_get_a_link_while_the_read_is_slow(visitor, service):
    cup, held = Cup(service, 8), []
    cup.send("p0", "PATCH", "/v1/me", {"name": "Otter"})
    visitor.context.add_init_script(signed_in_as("p0"))
    visitor.page.clock.install()
    visitor.page.goto(f"{SITE}/#/t/{cup.id}/{cup.code}")
    expect(visitor.button("Join")).to_be_visible()
    visitor.page.route(f"**{cup.path}", lambda route: held.append(route))
    visitor.press("Join")
    visitor.until(lambda: cup.state.entrant_count and held)
    visitor.page.clock.run_for(3000)
    assert "Ask for it" not in visitor.page.inner_text("main")
    visitor.page.unroute_all(behavior="ignoreErrors")
    expect(visitor.page).to_have_url(f"{SITE}/#/t/{cup.id}")
    visitor.sees("You are entered")
