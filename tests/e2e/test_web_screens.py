"""Every screen at 360 by 640, light and dark, under axe-core. SCREENSHOTS=DIR keeps pictures."""

import pytest
from playwright.sync_api import expect

from pokerdice_cli.autoplay import play_tournament, play_turns
from pokerdice_cli.demo import open_tournament
from tests.e2e.in_memory import SITE
from tests.e2e.weekly import after_one_week, open_row, open_series, show_league
from tests.support.journeys import finish_match, start_match
from tests.support.phones import Tour, against_the_bot
from tests.support.waiting import until

LONG_NAME = "WanderingAlbatrossOfTheSouthSeas"


@pytest.mark.journey
def test_the_screens_of_a_match(phone, guests):
    otter = phone()
    tour = Tour(otter)
    tour.stop("welcome", "Your name", "")
    tour.stop("lost", "The link leads nowhere", "m/m_cut")
    tour.stop("unknown", "The link leads nowhere", f"t/t_{'a' * 24}")
    otter.arrive("Otter")
    tour.stop("new-match", "Time for a turn", "new")
    otter.press("Open the table")
    tour.stop("lobby", "Waiting for 1 player")
    otter.press("Close the table")
    tour.stop("question", "cancels the match for everyone")

    me, other = otter.player, otter.service.sign_in(LONG_NAME)
    finished = start_match(me, other, length=3)["id"]
    while (match := me.get(f"/v1/matches/{finished}"))["round"] == 1 and match["turn"]:
        for move in ("roll", "settle"):
            (me, other)[match["turn"]["seat"]].post(f"/v1/matches/{finished}/{move}")
    finish_match([me, other], finished)
    tour.stop("finished", "Rematch", f"m/{finished}")
    tour.stop("replay", "Luck", f"m/{finished}/replay/12")
    otter.page.get_by_role("heading", name="Review").evaluate("(e) => e.scrollIntoView()")
    tour.stop("review", "Both are counted in rounds")

    for game in ("midnight", "high_dice", "under_over_seven", "poker_dice"):
        against_the_bot(otter, game=game)
        if game in ("midnight", "poker_dice"):
            otter.move("Roll")
            otter.hold(2)
        tour.stop(game, "Your turn")
    otter.press("Rules")
    tour.stop("rules", "Full house")

    otter.press("Close")
    six = me.post("/v1/matches", {"seats": 6, "bots": 4, "visibility": "public"})["match"]["id"]
    until(lambda: six in str(me.get("/v1/matches")))
    tour.stop("open-tables", "Bot 4", "open")
    other.post(f"/v1/matches/{six}/join")
    until(
        lambda: (
            "roll" in me.get(f"/v1/matches/{six}")["actions"]
            or not play_turns({other.id: other}, six)
        )
    )
    other.post(f"/v1/matches/{six}/resign")
    tour.stop("six-seats", "Resigned", f"m/{six}")
    for part in (otter.button("Roll"), otter.dice.first):
        expect(part).to_be_in_viewport(ratio=1)
    tour.stop("inbox", LONG_NAME, "")
    tour.stop("past", LONG_NAME, "finished")
    tour.stop("leaderboard", "You are number", "leaderboard")
    until(lambda: me.get(f"/v1/players/{other.id}/dice")["matches"])
    tour.stop("player", "Hands on the first roll", f"p/{other.id}")
    otter.page.get_by_text("Hands on the first roll").evaluate("(e) => e.scrollIntoView()")
    tour.stop("hands", "Full house")
    otter.press("Report")
    tour.stop("report", "whoever runs")
    otter.page.keyboard.press("Escape")
    challenge = other.post("/v1/matches", {"invite": [me.id]})["match"]["id"]
    tour.stop("challenge", "kept a seat for you", f"m/{challenge}")
    tour.stop("code", "Type your recovery code", "link")
    tour.stop("you", "This device", "me")
    for name, button in (("recovery", "Get my code"), ("link", "Add a device")):
        otter.press(button)
        expect(otter.page.locator(".code")).to_be_visible()
        tour.stop(name, "once")
        otter.page.keyboard.press("Escape")
    otter.choose("Language", "nb")
    tour.stop("norwegian", "Din tur", f"m/{six}")
    assert tour.violations == []


@pytest.mark.journey
def test_the_screens_of_a_tournament(phone, guests):
    otter = phone().arrive("Otter")
    tour, me, others = Tour(otter), otter.player, guests(10)
    tour.stop("new-tournament", "Lose one match", "tournaments/new")
    otter.page.get_by_label("Name", exact=True).fill("Winter Cup")
    otter.press("Create")
    tour.stop("registering", "You are entered")
    stranger = Tour(phone(locale="nn-NO"))
    stranger.stop("invited", "Velg et navn", otter.invitation.partition("#/")[2])
    otter.press("Manage")
    tour.stop("manage", "Cancel the tournament")

    double = open_tournament([me, *others], {"name": "Double", "format": "double_elimination"})
    tour.stop("tree", "Match", f"t/{double}")
    otter.press("Matches")
    tour.stop("bracket", "Match")
    otter.choose("Stage", "2 losers")
    tour.stop("losers", "Loser of match")

    settings = {"name": "Club Swiss", "format": "swiss", "match": {"length": 1}}
    swiss = open_tournament([me, *others[:4]], settings)
    play_tournament([me, *others[:4]], swiss)
    until(lambda: me.get(f"/v1/tournaments/{swiss}/standings")["items"][0]["luck"] is not None)
    tour.stop("champion", "champion", f"t/{swiss}")
    otter.press("Standings")
    tour.stop("standings", "Guest 4")
    otter.page.get_by_text("Luck and skill").evaluate("(e) => e.scrollIntoView()")
    tour.stop("luck", "Both are counted in rounds")
    otter.press("About")
    tour.stop("about", "Organiser: Otter, who also plays")
    tour.stop("tournaments", "Winter Cup", "tournaments")
    assert tour.violations + stranger.violations == []


@pytest.mark.journey
def test_the_screens_of_a_series(visitor, service):
    cup, tour = after_one_week(service, anne="p0"), Tour(visitor)
    series, second = f"/v1/series/{cup.state.series_id}", cup.state.next_id
    cup.send("new", "PATCH", "/v1/me", {"name": LONG_NAME})
    cup.send("new", "POST", f"/v1/tournaments/{second}/join", {"invite_code": cup.code})
    for method, path, body in (
        ("POST", "merges", {"from_player_id": "p3", "into_player_id": "p0"}),
        ("POST", "adjustments", {"player_id": "p1", "points": -2, "reason": "Came late"}),
        ("PUT", "bans/p4", {}),
        ("POST", "skip", {"date": "2030-01-17"}),
        ("PUT", "dates/2030-01-10", {"starts_at": "2030-01-09T18:00:00Z"}),
        ("POST", "roster", {"name": "Kari Nordmann"}),
        ("POST", "seasons", {"name": "Spring"}),
        ("POST", "adjustments", {"player_id": "p2", "points": 3}),
    ):
        assert cup.send("organiser", method, f"{series}/{path}", body).status == 200

    def question(button, text, choice=None):
        visitor.page.get_by_role("button", name=button).click()
        if choice:
            visitor.dialog.get_by_role("combobox").select_option(choice)
        tour.stop(f"series-{button.split()[0].strip(':').lower()}", text)
        visitor.press("Not now")

    open_series(visitor, cup)
    visitor.choose("Season", "Season 1")
    tour.stop("series-league", "Adjusted by")
    question("Hide the real names", "the names that they chose")
    visitor.press("Members")
    tour.stop("series-members", "Barred")
    question("Add a member", "a personal link")
    open_row(visitor, "Anne Berg")
    tour.stop("series-member", "Give points")
    question("Share the link", "Send it only to Anne Berg")
    question("Rename", "another name")
    question("Give points", "gets the points", "Spring")
    question("Merge:", "All the points of Anne Berg go to", "p1")
    question("Split", "gets a line of its own", "p3")
    question("Remove", "invited no more")
    question("Bar:", "can join by no link")
    visitor.press("Dates")
    open_row(visitor, "Jan 9")
    tour.stop("series-dates", "Moved this once")
    question("Skip:", "No edition starts on")
    question("Move:", "The others keep their dates")
    open_row(visitor, "Skipped")
    question("Undo the skip", "after all")
    question("Begin a season", "cannot be undone")
    visitor.press("Changes")
    tour.stop("series-changes", "Two lines were merged, and Anne Berg has")

    visitor.follow("Go to edition 2")
    visitor.press("Manage")
    visitor.unfold("Roster")
    visitor.button("Assign: Kari Nordmann").scroll_into_view_if_needed()
    tour.stop("series-roster", "Held by Otter")
    question("Assign: Anne Berg", "becomes that member", "new")
    question("Free", "in the whole series")
    visitor.page.goto(f"{SITE}/#/t/{second}/{cup.link}")
    tour.stop("series-link", "becomes that member")
    show_league(visitor, cup)
    tour.stop("series-show", "Adjusted by +3")
    visitor.page.goto(f"{SITE}/#/me")
    visitor.choose("Language", "nb")
    visitor.page.goto(f"{SITE}/#/s/{cup.state.series_id}")
    visitor.press("Medlemmer")
    open_row(visitor, "Utestengt")
    tour.stop("series-norwegian", "Opphev utestengingen")
    assert tour.violations == []
