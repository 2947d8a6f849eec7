"""An organiser's members and seeds, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import Tour

FORM = (
    "Påmelding 2030\r\n\r\nID;E-post;Navn;Hva heter du?;Slekt;Plass\r\n"
    "1;anonymous;anonymous;Bjorn;As;2\r\n2;anonymous;anonymous;Åse;Sæther;1\r\nTotalt;;;;;2\r\n"
).encode("cp1252")
# The wait lets the page draw again, but ends before the next frame.
TAP_IT_AND_AT_ONCE_THE_NEXT = """async (button) => {
    button.click();
    await Promise.resolve();
    button.closest("li").nextElementSibling.querySelector("button").click();
}"""


@pytest.fixture
def otter(phone):
    return phone().arrive("Otter")


def managed(otter, roster=None):
    """A tournament's path, and the code of each row."""
    settings = {"name": "League", "format": "single_elimination", "visibility": "public"}
    cup = otter.player.post("/v1/tournaments", settings)["tournament"]["id"]
    path, rows = f"/v1/tournaments/{cup}", []
    if roster:
        headers = {"Content-Type": "text/csv"}
        rows = otter.player.command("POST", f"{path}/roster", headers, content=roster)["items"]
    otter.open(f"t/{cup}")
    otter.press("Manage")
    return path, [row["invite_code"] for row in rows]


def test_an_organiser_chooses_the_columns_and_then_pastes_a_correction(otter):
    page, tour = otter.page, Tour(otter)
    path, _ = managed(otter)
    page.get_by_text("Roster", exact=True).click()
    page.get_by_label("A CSV file").set_input_files(
        {"name": "r.csv", "mimeType": "text/csv", "buffer": FORM}
    )
    page.get_by_text("Check before you load it").evaluate("(title) => title.scrollIntoView()")
    tour.stop("upload-doubt", "“Navn” does not tell the members apart")
    otter.choose("The rest of the name", "5")
    otter.sees("Bjorn As")
    otter.choose("The seeds are in", "2")
    otter.sees("A seed is a whole number")
    expect(otter.button("Load the roster")).to_be_disabled()
    otter.choose("The seeds are in", "6")
    otter.sees("2. Bjorn As")
    otter.button("Load the roster").scroll_into_view_if_needed()
    tour.stop("upload-chosen", "It is a total")
    assert otter.player.get(f"{path}/roster")["items"] == []
    otter.press("Load the roster")
    otter.sees("2 still to come")
    [bjorn, _] = otter.player.get(f"{path}/roster")["items"]

    page.get_by_label("Or paste a list").fill("Bjorn AS\nLynx")
    otter.press("Check the list")
    otter.button("Load the roster").scroll_into_view_if_needed()
    tour.stop("upload-pasted", "Was Bjorn As, and keeps that link")
    otter.sees("1 is taken off the roster")
    otter.press("Load the roster")
    expect(otter.button("Share: Lynx")).to_be_visible()
    [corrected, _] = otter.player.get(f"{path}/roster")["items"]
    assert (corrected["name"], corrected["invite_code"]) == ("Bjorn AS", bjorn["invite_code"])
    assert tour.violations == []


def test_a_long_preview_shows_its_last_rows_and_a_tap_leaves_one_out(otter):
    page, tour = otter.page, Tour(otter)
    path, _ = managed(otter)
    names = [f"Member {n}" for n in range(1, 15)]
    page.get_by_text("Roster", exact=True).click()
    page.get_by_label("Or paste a list").fill("\n".join(["Name", "Bot 1", *names, "Ask Kari"]))
    otter.press("Check the list")
    otter.press("Leave out: Ask Kari")
    otter.press("Leave out: Member 14")
    expect(otter.button("Load the roster")).to_be_disabled()
    otter.press("Leave out: Bot 1")
    otter.press("Put back: Member 14")
    otter.sees("14 members")
    expect(otter.button("Leave out: Member 9")).to_have_count(0)
    otter.button("Put back: Ask Kari").scroll_into_view_if_needed()
    tour.stop("upload-left-out", "Show all 14")
    otter.press("Load the roster")
    otter.sees("14 still to come")
    assert [row["name"] for row in otter.player.get(f"{path}/roster")["items"]] == names
    assert tour.violations == []


def test_a_row_is_taken_by_its_link_or_tied_by_hand_and_can_be_freed(otter, guests):
    page, tour = otter.page, Tour(otter)
    path, codes = managed(otter, "name\nOtto Otterstad\nLynn Gaupås")
    [guest] = guests(1)
    for each in (otter.player, guest):
        each.join(path)
    otter.open(f"t/{path.rpartition('/')[2]}/{codes[0]}")
    expect(otter.button("Take the kept place")).to_be_visible()
    assert otter.player.get(path)["unclaimed_places"] == 2
    otter.confirm("Take the kept place", "only if the link was meant for you")
    otter.is_told("You have your place")
    assert codes[0] not in page.url
    page.get_by_text("Roster", exact=True).click()
    otter.button("Assign: Lynn Gaupås").scroll_into_view_if_needed()
    tour.stop("rows", "Joined as Otter")

    otter.press("Assign: Lynn Gaupås")
    expect(page.get_by_role("dialog").get_by_role("option")).to_have_text(["Choose…", "Guest 1"])
    expect(page.get_by_role("combobox", name="Entrant")).to_have_value("")
    otter.choose("Entrant", "Guest 1")
    tour.stop("tie", "gets the row")
    page.get_by_role("dialog").get_by_role("button", name="Assign").click()
    otter.sees("Joined as Guest 1")
    otter.press("Free: Otto Otterstad")
    page.get_by_role("dialog").get_by_role("button", name="Free").click()
    expect(otter.button("Assign: Otto Otterstad")).to_be_visible()
    otter.type("Or paste a list, with one member on each line", "Otto Otterstad")
    otter.press("Check the list")
    expect(page.get_by_text("Lynn Gaupås has joined, and will lose")).to_be_visible()
    page.get_by_label("Check before you load it").get_by_role("button", name="Not now").click()

    # With a third entrant, the removal does not end the tournament.
    guests(1)[0].join(path)
    otter.player.post(f"{path}/start")
    otter.player.post(f"{path}/disqualify", {"player_id": guest.id, "reason": "Rude"})
    otter.sees("Guest 1 was removed")
    otter.press("About")
    otter.sees("Guest 1 was assigned a row")
    otter.sees("Otter was taken off a row")
    held = [row["player_id"] for row in otter.player.get(f"{path}/roster")["items"]]
    assert (held, tour.violations) == ([None, guest.id], [])


def test_saving_a_seed_by_hand_leaves_the_rosters_order_to_a_late_member(otter, guests):
    path, codes = managed(otter, "name,seed\nLate,1\nEarly,2")
    late, early, star = guests(3)
    early.join(path, invite_code=codes[1])
    star.join(path)
    fold = otter.page.get_by_text("Seeds and the draw")
    fold.click()
    otter.sees("Seed 1 by the roster")
    otter.press("Seed next: Guest 3")
    fold.click()
    fold.click()
    otter.button("Save the seeds").scroll_into_view_if_needed()
    tour = Tour(otter)
    tour.stop("seeds-unsaved", "Seed 2 by the roster")
    otter.press("Save the seeds")
    expect(otter.button("Save the seeds")).to_have_count(0)

    late.join(path, invite_code=codes[0])
    otter.sees("Seed 3 by the roster")
    assert otter.player.get(path)["seeded_ids"] == [star.id, late.id, early.id]
    assert tour.violations == []


def test_a_tap_on_a_newcomer_outlasts_a_slow_read_of_who_is_entered(phone, guests):
    otter, held = phone(service_workers="block").arrive("Otter"), []
    path, _ = managed(otter)
    first, second, newcomer = guests(3)
    first.join(path)
    second.join(path)
    with otter.page.expect_response("**/entrants?limit=200"):
        otter.unfold("Seeds and the draw")
    expect(otter.button("Seed next: Guest 2")).to_be_visible()
    otter.page.route("**/entrants?limit=200", lambda route: held.append(route))
    newcomer.join(path)
    otter.press("Seed next: Guest 3")
    expect(otter.button("Save the seeds")).to_be_visible()
    otter.until(lambda: held)
    otter.page.unroute_all(behavior="ignoreErrors")
    expect(otter.button("Seed 1, unsaved: Guest 3")).to_be_visible()


def test_a_tap_in_the_frame_in_which_the_seeds_were_drawn_counts(otter, guests):
    path, _ = managed(otter)
    for each in guests(2):
        each.join(path)
    otter.unfold("Seeds and the draw")
    otter.press("Seed next: Guest 1")
    expect(otter.button("Seed next: Guest 2")).to_be_visible()
    otter.button("Seed 1, unsaved: Guest 1").evaluate(TAP_IT_AND_AT_ONCE_THE_NEXT)
    expect(otter.button("Seed 1, unsaved: Guest 2")).to_be_visible()


def test_seeds_that_another_device_saves_meanwhile_are_not_put_back(phone, guests):
    otter = phone(service_workers="block").arrive("Otter")
    path, _ = managed(otter)
    first, second = guests(2)
    first.join(path)
    second.join(path)
    otter.unfold("Seeds and the draw")
    otter.press("Seed next: Guest 2")
    otter.page.route("**/entrants?limit=200", lambda route: None)
    # Saving first reads who is entered, and is held up there.
    with otter.page.expect_request("**/entrants?limit=200"):
        otter.press("Save the seeds")
    otter.player.command("PUT", f"{path}/seeds", json={"player_ids": [second.id]})
    expect(otter.button("Save the seeds")).to_have_count(0)
    otter.page.unroute_all(behavior="ignoreErrors")
    otter.is_told("The seeds are saved")
    assert otter.player.get(path)["hand_seeded_ids"] == [second.id]
