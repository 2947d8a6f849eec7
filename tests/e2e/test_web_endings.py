"""Nothing ends in silence, and an entrant is told where they stand."""

from playwright.sync_api import expect

from pokerdice_cli.demo import open_tournament
from tests.support.journeys import start_match
from tests.support.phones import Tour
from tests.support.waiting import until


def test_an_ending_stays_in_the_inbox_until_seen_and_a_rematch_is_offered(phone, guests):
    otter = phone().arrive("Otter")
    me, tour, (lynx, shy) = otter.player, Tour(otter), guests(2)
    played = start_match(me, lynx)["id"]
    challenge = me.post("/v1/matches", {"invite": [shy.id]})["match"]["id"]
    lynx.post(f"/v1/matches/{played}/resign")
    shy.post(f"/v1/matches/{challenge}/decline")
    otter.sees("Guest 2 declined")
    tour.stop("endings", "You won")

    otter.follow("You won")
    otter.sees("You win!")
    lynx.post(f"/v1/matches/{played}/rematch")
    expect(otter.button("Accept")).to_be_visible(timeout=20_000)
    tour.stop("rematch", "You are offered a rematch")
    otter.press("Accept")
    otter.page.wait_for_url(lambda url: played not in url)
    otter.sees("Round 1")
    otter.open("")
    otter.does_not_see("You won")
    otter.press("Mark as seen")
    otter.does_not_see("declined")

    lobby = me.post("/v1/matches", {"seats": 3, "invite": [lynx.id, shy.id]})["match"]["id"]
    otter.open(f"m/{lobby}")
    shy.post(f"/v1/matches/{lobby}/decline")
    expect(otter.page.get_by_text("Guest 2 declines.").first).to_be_visible()
    assert tour.violations == []


def test_an_entrant_follows_their_way_through_rulings_to_a_removal(phone, guests):
    otter = phone().arrive("Otter")
    me, tour, (organiser, *others) = otter.player, Tour(otter), guests(4)
    settings = {"name": "Club Cup", "format": "single_elimination", "third_place": True}
    cup = organiser.post("/v1/tournaments", settings)["tournament"]
    path = f"/v1/tournaments/{cup['id']}"
    for each in (me, *others):
        each.join(path, invite_code=cup["invite_code"])
    organiser.post(f"{path}/start")
    until(lambda: me.get(path)["me"]["match_id"])
    own = me.get(path)["me"]
    rival = next(each for each in others if each.id in own["opponent_ids"])
    rival.post(f"/v1/matches/{own['match_id']}/resign")

    tour.stop("waiting", "This match must finish first", f"t/{cup['id']}")
    otter.page.locator(".prompt").get_by_role("link", name="Guest").click()
    expect(otter.page.locator("footer")).to_contain_text("you are watching")
    otter.open(f"m/{own['match_id']}")
    otter.sees("You win!")
    overturn = {"winner_id": rival.id, "reason": "A slip"}
    organiser.post(f"{path}/slots/{own['slot']}/award", overturn)
    tour.stop("overturned", "overturned the result")
    otter.does_not_see("You win!")
    tour.stop("past-overturned", "Overturned: you lost", "finished")
    tour.stop("third-place", "Next for you: Match for third place", f"t/{cup['id']}")
    otter.does_not_see("You are number")
    otter.press("About")
    otter.sees("was reversed")

    otter.open("")
    organiser.post(f"{path}/disqualify", {"player_id": me.id, "reason": "Rude"})
    otter.page.reload()
    tour.stop("removed", "The organiser removed you")
    otter.follow("The organiser removed you")
    otter.sees("The reason given: “Rude”")
    until(lambda: not me.get("/v1/me/tournaments", status="unseen")["items"])
    assert tour.violations == []


def test_the_standings_open_on_the_readers_group_in_their_language(phone, guests):
    otter = phone().arrive("Otter")
    me, tour, others = otter.player, Tour(otter), guests(5)
    settings = {"name": "Groups", "format": "groups_then_knockout", "group_size": 3}
    # Seeds are dealt in snake order, so the second is in group 2.
    players = [others[0], me, *others[1:]]
    cup = open_tournament(players, {**settings, "seeding": "join_order", "stage_seconds": 86_400})
    otter.open("me")
    otter.choose("Language", "nb")
    tour.stop("nb-groups", "Gruppespill", f"t/{cup}")
    otter.press("Tabell")
    expect(otter.page.locator(".standings .mine")).to_be_in_viewport()
    expect(otter.page.get_by_role("combobox", name="Gruppe")).to_have_value("2")
    tour.stop("nb-standings", "Seedet 2")
    tour.stop("nb-in-play", "Groups", "tournaments")
    otter.press("Pågår")
    otter.sees("Groups")
    assert tour.violations == []


def test_an_organiser_corrects_a_final_and_then_removes_the_new_champion(phone, guests):
    otter = phone().arrive("Otter")
    me, tour, (first, second) = otter.player, Tour(otter), guests(2)
    settings = {"name": "Cup", "format": "single_elimination", "visibility": "public"}
    cup = me.post("/v1/tournaments", settings | {"series_points": [3, 1]})["tournament"]
    path = f"/v1/tournaments/{cup['id']}"
    for each in (first, second):
        each.join(path)
    me.post(f"{path}/start")
    me.post(f"{path}/slots/1/award", {"winner_id": first.id, "reason": "Agreed"})
    tour.stop("champion", "Guest 1 is the champion", f"t/{cup['id']}")

    otter.press("Manage")
    otter.unfold("Correct the result")
    otter.button("Overturn: Match 1").scroll_into_view_if_needed()
    tour.stop("correct", "you can overturn a match that nothing later depends on")
    otter.press("Overturn: Match 1")
    otter.choose("Winner", second.id)
    otter.page.get_by_label("Reason").fill("The wrong player")
    tour.stop("correct-asked", "Points in the league move")
    otter.agree("Overturn", "Guest 1 has won match 1")
    otter.sees("Guest 2 is the champion")

    otter.unfold("Entrants")
    otter.press("Remove: Guest 2")
    otter.page.get_by_label("Reason").fill("Two accounts")
    otter.agree("Remove", "Guest 1 becomes the champion")
    otter.sees("Guest 1 is the champion")
    otter.press("About")
    tour.stop("corrected", "after the finish")
    assert tour.violations == []
