"""A series in Chromium, on the handlers in memory."""

import re

from playwright.sync_api import expect

from tests.e2e.in_memory import SITE, serve, signed_in_as
from tests.e2e.weekly import WEEKLY, after_one_week, open_row, open_series, show_league
from tests.support.phones import Phone, Tour
from tests.support.scenes import Cup


def test_a_member_joins_by_one_tap_reads_the_league_and_leaves(visitor, service):
    cup, tour = after_one_week(service), Tour(visitor)
    visitor.context.add_init_script(signed_in_as("p0"))
    visitor.page.goto(f"{SITE}/#/tournaments")
    visitor.follow("You are invited")
    tour.stop("invited", "Edition 2")
    visitor.press("Join")
    visitor.sees("You are entered")
    visitor.follow("League")
    expect(visitor.page.locator("tr.mine")).to_have_text(re.compile("^1Otter1110$"))
    tour.stop("league", "Every 7 days")
    visitor.page.get_by_text("Champions").click()
    tour.stop("champions", "Edition 1")
    visitor.confirm("Leave the series", "Your points stay")
    expect(visitor.button("Leave the series")).to_have_count(0)
    assert cup.send("p0", "GET", f"/v1/tournaments/{cup.state.next_id}")["entrant_count"] == 0

    show_league(visitor, cup)
    expect(visitor.page.get_by_role("row")).to_have_count(7)
    tour.stop("show-league", "Next edition")
    assert tour.violations == []


def test_an_old_link_leads_to_the_present_edition_and_tells_of_the_name(browser, service):
    cup = after_one_week(service)
    phone = Phone(browser, None, service_workers="block", locale="nb-NO")
    serve(service, phone.context)
    phone.page.goto(f"{SITE}/#/t/{cup.id}/{cup.link}")
    expect(phone.page).to_have_url(f"{SITE}/#/t/{cup.state.next_id}/{cup.link}")
    tour = Tour(phone)
    tour.stop("roster-name", "viser deg for alle som Anne Berg")
    phone.follow("Liga")
    tour.stop("league-nb", "Poeng etter plass")
    phone.context.close()
    assert (tour.violations, phone.faults) == ([], [])


def test_an_organiser_sets_the_points_ends_the_series_and_then_hides_the_names(visitor, service):
    cup, tour = after_one_week(service, anne="p0"), Tour(visitor)
    visitor.context.add_init_script(signed_in_as("organiser"))
    visitor.page.goto(f"{SITE}/#/t/{cup.state.next_id}")
    visitor.page.get_by_text("Manage", exact=True).click()
    visitor.unfold("Settings")
    visitor.unfold("Series and league")
    visitor.page.get_by_label("Points by rank").fill("25, 18")
    tour.stop("series-settings", "for the same hour in Europe/Oslo")
    visitor.press("Save")
    visitor.is_told("Saved")
    visitor.follow("League")
    visitor.sees("Points by rank: 25, 18.")
    visitor.confirm("End the series", "The league stays")
    visitor.sees("An organiser ended it.")
    visitor.sees("Anne Berg")
    visitor.confirm("Hide the real names", "the names that they chose")
    visitor.sees("Otter")
    visitor.does_not_see("Anne Berg")
    assert tour.violations == []


def test_an_earlier_editions_settings_change_the_series_and_warn_of_an_end_to_the_repeats(
    visitor, service
):
    cup = Cup(service, 8, **WEEKLY)
    cup.send("organiser", "POST", f"{cup.path}/next", {})
    visitor.context.add_init_script(signed_in_as("organiser"))
    visitor.page.goto(f"{SITE}/#/t/{cup.id}")
    visitor.page.get_by_text("Manage", exact=True).click()
    visitor.unfold("Settings")
    visitor.unfold("Series and league")
    visitor.page.get_by_label("Points by rank").fill("3, 1")
    visitor.press("Save")
    visitor.is_told("Saved")
    series = cup.send("organiser", "GET", f"/v1/series/{cup.state.series_id}")
    assert series["series_points"] == [3, 1]
    visitor.page.get_by_label("Start time").fill("")
    visitor.sees("With no start time it does not repeat")
    visitor.choose("Format", "round_robin")
    visitor.sees("there is room for 20. You can raise it to 32")


def test_a_removed_member_is_told_so_and_is_not_offered_the_link_that_they_used(visitor, service):
    cup = Cup(service, 8, **WEEKLY)
    visitor.context.add_init_script(signed_in_as("p0"))
    cup.send("p0", "PATCH", "/v1/me", {"name": "Otter"})
    visitor.page.goto(f"{SITE}/#/t/{cup.id}/{cup.code}")
    visitor.press("Join")
    visitor.sees("You are entered")
    expect(visitor.page).to_have_url(f"{SITE}/#/t/{cup.id}")
    cup.send("organiser", "DELETE", f"/v1/series/{cup.state.series_id}/members/p0", {})
    visitor.page.reload()
    visitor.sees("This account is no longer a member of this series.")
    visitor.sees("invitation link. Ask for it.")
    expect(visitor.button("Join")).to_have_count(0)


def test_a_secretary_adds_renames_bars_and_removes_members(visitor, service):
    cup = after_one_week(service)
    open_series(visitor, cup)
    visitor.press("Members")
    visitor.press("Add a member")
    visitor.type("Name", "Kari Nordman")
    visitor.agree("Add a member")
    expect(visitor.dialog).to_contain_text(f"{SITE}/#/t/{cup.state.next_id}/")
    visitor.press("Not now")
    open_row(visitor, "Kari Nordman")
    visitor.press("Rename: Kari Nordman")
    visitor.type("Name", "Kari Nordmann")
    visitor.agree("Rename", "Nobody\u2019s points move")
    visitor.sees("Kari NordmannHas not come yet")

    open_row(visitor, "Otter")
    visitor.press("Bar: Otter")
    visitor.type("Reason, which only organisers can read (optional)", "Loaded dice")
    visitor.agree("Bar", "Otter is withdrawn")
    visitor.sees("OtterBarred · 10 points")
    visitor.press("Lift the bar: Otter")
    visitor.agree("Lift the bar")
    visitor.press("Remove: Otter")
    visitor.agree("Remove", "Otter is invited no more")
    visitor.sees("OtterRemoved · 10 points")
    visitor.press("Changes")
    visitor.sees("Otter was barred from the series. Reason: Loaded dice")
    visitor.does_not_see("A change was made")


def test_a_secretary_merges_splits_and_adjusts_and_begins_a_season(visitor, service):
    cup = after_one_week(service)
    open_series(visitor, cup)
    visitor.press("Members")
    open_row(visitor, "Otter")
    visitor.press("Merge: Otter")
    visitor.choose("The line with the account", "p2")
    visitor.agree("Merge", "All the points of Otter go to Puffin Berg")
    visitor.sees("Puffin BergMember · 10 points")
    open_row(visitor, "Other account: Otter")
    visitor.press("Split: Puffin Berg")
    visitor.choose("Account", "p0")
    visitor.agree("Split", "Otter (the other account) gets a line of its own")
    open_row(visitor, re.compile("^Otter"))
    visitor.press("Take points: Otter")
    visitor.type("Points", "1")
    visitor.agree("Take points", "Otter loses the points")
    visitor.sees("OtterMember · 9 points")

    visitor.press("Dates")
    visitor.press("Begin a season")
    visitor.type("The new season\u2019s name", "Spring")
    visitor.agree("Begin a season", "This cannot be undone")
    visitor.sees("The present season is “Spring”")
    cup.send("organiser", "PATCH", cup.path, {"series_points": [3, 1]})
    visitor.page.reload()
    visitor.sees("Points by rank: 3, 1.")
    visitor.choose("Season", "Season 1")
    visitor.sees("1OtterAdjusted by -1119")
    visitor.sees("Points by rank: 10, 7")
    with visitor.page.expect_download() as saved:
        visitor.press("Download the standings")
    assert "Otter" in saved.value.path().read_text()


def test_a_secretary_skips_a_date_undoes_that_and_moves_one_week(visitor, service):
    open_series(visitor, after_one_week(service))
    visitor.press("Dates")
    open_row(visitor, "Jan 10")
    visitor.page.get_by_role("button", name="Skip: Thu, Jan 10").click()
    visitor.agree("Skip", "moves to the next date")
    visitor.sees("It starts Thu, Jan 17")
    visitor.sees("Skipped: Jan 10, 2030")
    visitor.press("Undo the skip: Jan 10, 2030")
    visitor.agree("Undo the skip", "moves back")
    visitor.page.get_by_role("button", name="Move: Thu, Jan 10").click()
    visitor.page.get_by_label("New start time").fill("2030-01-20T12:00")
    visitor.agree("Move")
    visitor.is_told("Choose a day between")
    visitor.page.get_by_label("New start time").fill("2030-01-09T12:00")
    visitor.agree("Move")
    visitor.sees("It starts Wed, Jan 9")
    visitor.sees("Its regular date is Jan 10, 2030")


def test_assigning_a_row_says_whose_points_move(visitor, service):
    cup = after_one_week(service, anne="p0")
    second = f"/v1/tournaments/{cup.state.next_id}"
    cup.send("new", "PATCH", "/v1/me", {"name": "Newt"})
    for each in ("p2", "new"):
        cup.send(each, "POST", f"{second}/join", {"invite_code": cup.code})
    open_series(visitor, cup)
    visitor.follow("Go to edition 2")
    visitor.press("Manage")
    visitor.unfold("Roster")
    visitor.press("Assign: Anne Berg")
    visitor.choose("Entrant", "p2")
    expect(visitor.dialog).to_contain_text("Nobody\u2019s points move. Otter loses the row")
    visitor.choose("Entrant", "new")
    visitor.agree("Assign", "All the points of Otter go to Newt")
    visitor.sees("Joined as Newt")
    visitor.press("Free: Anne Berg")
    visitor.agree("Free", "Nobody\u2019s points move")
    visitor.sees("Has not come yet")
    best = cup.send("p2", "GET", f"/v1/series/{cup.state.series_id}/standings")["items"][0]
    assert (best["player_id"], best["points"]) == ("new", 10)


def test_a_new_phone_is_told_that_a_link_makes_it_the_member_unless_they_are_barred(
    visitor, service
):
    cup = after_one_week(service, anne="p0")
    ban = f"/v1/series/{cup.state.series_id}/bans/p0"
    cup.send("organiser", "PUT", ban, {})
    cup.send("new", "PATCH", "/v1/me", {"name": "Newt"})
    visitor.context.add_init_script(signed_in_as("new"))
    visitor.page.goto(f"{SITE}/#/t/{cup.state.next_id}/{cup.link}")
    visitor.sees("That personal link no longer works")
    cup.send("organiser", "DELETE", ban, {})
    visitor.page.reload()
    visitor.sees("this account becomes that member and has their points")
    visitor.press("Join")
    visitor.sees("You are entered")
    visitor.follow("League")
    expect(visitor.page.locator("tr.mine")).to_have_text("1Anne Berg1110")


def test_next_weeks_invitation_is_on_the_first_screen_and_an_ended_series_offers_nothing(
    visitor, service
):
    cup = after_one_week(service)
    series = f"/v1/series/{cup.state.series_id}"
    visitor.context.add_init_script(signed_in_as("p0"))
    visitor.page.goto(f"{SITE}/")
    visitor.follow("You are invited")
    expect(visitor.page.get_by_role("banner")).to_contain_text("Edition 2 · Every 7 days")
    visitor.sees("Add to calendar: every edition")

    cup.send("organiser", "POST", f"{series}/end", {})
    service.catch_up()
    visitor.follow("League")
    visitor.sees("The series has ended")
    expect(visitor.page.get_by_role("link", name="Go to edition 1")).to_be_visible()
    visitor.does_not_see("Leave the series")
    assert "end" not in cup.send("organiser", "GET", series)["actions"]
