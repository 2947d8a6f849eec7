"""One season from the roster on: on a phone, and in a terminal."""

import csv
import io
import json
import os
import re

import pytest
from playwright.sync_api import expect

from tests.support.phones import Tour
from tests.support.terminal import pokerdice
from tests.support.waiting import until

ROSTER = "Klubben 2030\r\nName;Seed\r\nBjørn;2\r\nÅse;1\r\nØrn;\r\nHare;\r\n".encode("cp1252")


def join(players, links):
    for player, link in zip(players, links, strict=True):
        cup, code = link.split("/")[-2:]
        player.post(f"/v1/tournaments/{cup}/join", {"invite_code": code})


def links_in(text):
    return [row["link"] for row in csv.DictReader(io.StringIO(text.lstrip("\ufeff")))]


@pytest.mark.journey
def test_an_organiser_runs_a_season_on_a_phone(phone, guests):
    otter = phone().arrive("Otter")
    page, tour = otter.page, Tour(otter)

    def answer(action):
        page.get_by_label("Reason").fill("Ill")
        page.get_by_role("dialog").get_by_role("button", name=action).click()

    otter.open("tournaments/new")
    page.get_by_label("Name", exact=True).fill("League")
    otter.choose("Format", "groups_then_knockout")
    page.get_by_label("Enter me").uncheck()
    page.get_by_role("group", name="Time for each stage").get_by_role("textbox").fill("7")
    otter.press("Create")
    otter.press("Not now")
    otter.press("Manage")
    page.get_by_text("Roster", exact=True).click()
    page.get_by_label("A CSV file").set_input_files(
        {"name": "r.csv", "mimeType": "text/csv", "buffer": ROSTER}
    )
    tour.stop("roster-preview", "It stands above the headings")
    otter.press("Load the roster")
    tour.stop("roster", "4 still to come")
    with page.expect_download() as saved:
        otter.press("Download the links")
    first, *links = links_in(saved.value.path().read_text())
    lynx = phone().arrive("Lynx", first)
    lynx.sees("You are entered")
    join(guests(3), links)
    otter.sees("Joined as Guest 3")
    page.get_by_text("Roster", exact=True).click()
    page.get_by_text("Seeds and the draw").click()
    tour.stop("seeds", "Seed 4")

    otter.confirm("Start now", "4 entrants")
    lynx.sees("It closes")
    otter.press("Pause the clocks")
    answer("Pause the clocks")
    page.get_by_text("Announcement", exact=True).click()
    page.get_by_label("What every entrant").fill("Away this week")
    otter.press("Send")
    tour.stop("managing", "Lynx gets no notices")
    lynx.sees("Away this week")
    lynx.follow("Open your match")
    lynx.sees("The organiser has paused the clocks")

    otter.press("Matches")
    otter.press("More time: Match 1")
    tour.stop("more-time", "How much")
    page.get_by_label("For whom").select_option("Lynx")
    page.get_by_label("How much").select_option(str(86_400))
    answer("More time")
    lynx.press("The story so far")
    lynx.sees("Lynx gets 24 hours more. Reason: Ill")
    lynx.press("Close")
    otter.press("Decide: Match 1")
    page.get_by_role("dialog").get_by_role("combobox").select_option("Lynx")
    answer("Decide")
    lynx.sees("An organiser awarded the match to Lynx")
    tour.stop("mended", "Decided by an organiser")
    page.evaluate("() => { window.print = () => {} }")
    otter.press("Print")
    page.emulate_media(media="print")
    expect(otter.button("Manage")).to_be_hidden()
    page.emulate_media(media="screen")
    otter.press("About")
    tour.stop("changes", "Match 1 was awarded to Lynx")
    otter.sees("Lynx was given 1 day more in match 1")
    assert tour.violations == []


@pytest.mark.journey
def test_an_organiser_runs_a_season_in_a_terminal(stack, guests, tmp_path):
    def run(*arguments):
        home = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "POKERDICE_API": stack.api_url}
        code, text = pokerdice("tournament", *arguments, env=home)
        assert code == 0, text
        return text

    created = run("create", "League", "--stage-seconds", "1w", "--as", "Walrus")
    cup = re.search(r"t_\w{24}", created)[0]
    (tmp_path / "club.csv").write_bytes(ROSTER)
    unseeded = run("roster", cup, tmp_path / "club.csv", "--preview", "--seed-column", 0)
    assert "Row 4: Åse, new" in unseeded
    assert "Row 1 is left out, since it stands above the headings: Klubben 2030" in unseeded
    fewer = run("roster", cup, tmp_path / "club.csv", "--preview", "--leave-out", "3,5")
    assert "Row 5 is left out, since you asked for that: Ørn" in fewer
    assert "Row 6: Hare, new" in fewer
    assert "There are none" in run("roster", cup)
    assert "Åse (seed 1): http" in run("roster", cup, tmp_path / "club.csv")
    join(guests(4), links_in(run("roster", cup, "--csv")))
    assert re.search(r"2  Åse \(seed 1\): http", run("free", cup, 2))
    assert "2  Åse (seed 1): joined as Guest 2" in run("assign", cup, 2, "Guest 2")
    assert "place freed, row 2, Guest 2" in run("changes", cup)
    run("edit", cup, "--third-place", "--final-length", 7, "--clear", "stage-seconds")
    seeded = run("seeds", cup, "guest 4", "Guest 3", "Guest 2", "Guest 1")
    assert re.findall(r"Guest (.) \(seed (.)", seeded) == list(zip("4321", "1234", strict=True))
    assert "semi final: Guest 4 v Guest 1" in run("preview", cup)
    run("start", cup)
    until(lambda: "playing" in run("results", cup))
    assert "paused" in run("pause", cup)
    run("extend", cup, 2, "2d", "--reason", "Away")
    run("extend", cup, 2, "1h", "--reason", "Ill", "--player", "Guest 2")
    assert "Guest 1 (awarded)" in run("award", cup, 1, "Guest 1", "--reason", "Ill")

    assert "slot extended, slot 2, 172800 seconds" in run("changes", cup)
    assert "slot extended, slot 2, Guest 2, 3600 seconds" in run("changes", cup)
    shown = json.loads(run("show", cup, "--json"))
    assert (shown["final"]["length"], shown["stage_seconds"], len(shown["matches"])) == (7, None, 4)
    for listing in ("standings", "attention", "results", "roster", "changes"):
        assert "items" in json.loads(run(listing, cup, "--json"))
    assert "Id: t_" in run("copy", cup)
    assert "Saving matches" in run("export", cup, tmp_path / "cup.jsonl")
    code, said = pokerdice("verify", tmp_path / "cup.jsonl")
    assert (code, "result awarded, slot 1, Guest 1" in said) == (3, True)
