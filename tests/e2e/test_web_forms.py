"""A form does what was typed into it, and a question says what its step will do."""

from playwright.sync_api import expect

from tests.e2e.in_memory import SITE, signed_in_as
from tests.support.scenes import Cup, Players
from tests.support.users import token_of

MESSAGE = "field => field.validationMessage"


def open_as(phone, player, address):
    phone.context.add_init_script(signed_in_as(player))
    phone.page.goto(f"{SITE}/#/{address}")
    return phone.page


def test_a_time_is_taken_with_a_point_or_a_comma(visitor, service):
    service.send(token_of("p0"), "PATCH", "/v1/me", {"name": "Otter"})
    for typed, seconds in (("1.5", 5400), ("0,5", 1800)):
        page = open_as(visitor, "p0", "new")
        visitor.choose("Unit", "hour")
        clock = page.get_by_role("textbox", name="Time for a turn")
        clock.fill("soon")
        visitor.press("Open the table")
        assert clock.evaluate(MESSAGE).startswith("Give a number from")
        clock.fill("")
        clock.press_sequentially(typed)
        visitor.press("Open the table")
        assert Players(service, visitor.match_id).match["rules"]["turn_seconds"] == seconds


def test_an_empty_field_is_pointed_out_in_norwegian(visitor, service):
    visitor.page.goto(SITE)
    visitor.choose("Language", "nb")
    name = visitor.page.get_by_label("Navnet ditt")
    name.press("Enter")
    assert name.evaluate(MESSAGE) == "Dette må fylles ut."


def test_settings_outlast_a_change_of_tab_and_ask_before_they_start_it(visitor, service):
    cup = Cup(service, 8, start_when_full=True).enter(range(3))
    open_as(visitor, "organiser", f"t/{cup.id}")
    visitor.press("Manage")
    visitor.sees("Otter gets no notices")
    visitor.unfold("Settings")
    visitor.choose("Unit", "hour")
    period = visitor.page.get_by_role("textbox", name="Time for each stage")
    period.press_sequentially(".5")
    expect(period).to_have_value(".5")
    visitor.type("Most entrants (optional)", "3")
    for tab in ("Entrants", "Manage"):
        visitor.press(tab)
    visitor.sees("These changes are not saved yet")
    visitor.press("Save")
    expect(visitor.dialog).to_contain_text("starts at once. The draw is made with these 3")
    assert cup.state.status == "registering"
    visitor.agree("Save and start")
    visitor.until(lambda: cup.state.status == "playing")
    assert cup.state.settings.stage_seconds == 1800

    visitor.unfold("Organisers")
    visitor.type("Their player link, which they find under You", "Lynx")
    visitor.press("Add a co-organiser")
    visitor.is_told("a name will not do")


def test_deciding_the_last_match_says_that_it_ends_the_tournament(visitor, service):
    cup = Cup(service, 2).enter().start()
    open_as(visitor, "organiser", f"t/{cup.id}")
    visitor.press("Matches")
    visitor.press("Decide: Match 1")
    visitor.choose("Winner", "p0")
    expect(visitor.dialog).to_contain_text("This ends the tournament. Otter becomes the champion.")
    assert visitor.audit("decide") == []


def test_a_recovery_code_that_is_saved_works_though_its_sheet_is_left_by_back(visitor, service):
    page = visitor.page
    visitor.arrive("Otter", SITE).follow("You")
    visitor.press("Get my code")
    with page.expect_download() as saved:
        visitor.press("Save as a file")
    page.go_back()
    code = saved.value.path().read_text().splitlines()[1]
    assert service.send(None, "POST", "/v1/auth/recover", {"code": code}).status == 201


def test_a_blocked_players_page_offers_no_challenge(visitor, service):
    Players(service)
    page = open_as(visitor, "p0", "p/p1")
    expect(page.get_by_role("link", name="Challenge")).to_be_visible()
    visitor.confirm("Block", "They cannot challenge you")
    visitor.sees("You have blocked this player")
    expect(page.get_by_role("link", name="Challenge")).to_have_count(0)
