"""The tree, the cross-tables and the page to show, on the handlers in memory."""

import os
import re
from itertools import count, islice
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pokerdice.aws.runtime import backend
from pokerdice_cli.admin.moderation import take_down
from tests.e2e.in_memory import SITE, signed_in_as
from tests.support.scenes import Cup
from tests.support.waiting import until

PROJECTOR, SMALLEST = {"width": 1920, "height": 1080}, {"width": 320, "height": 480}


def chart(phone, cup, player):
    phone.context.add_init_script(signed_in_as(player))
    phone.page.goto(f"{SITE}/#/t/{cup.id}")
    return phone.page


def show(phone, cup, screen):
    phone.page.clock.install()
    phone.page.set_viewport_size(screen)
    phone.page.goto(f"{SITE}/show/{cup.id}")
    expect(phone.page.get_by_role("heading", name="The Winter Cup")).to_be_visible()
    return phone.page


def printed(phone, name, selector):
    """The texts of those parts, and the number of sheets. No letter is under 7 points."""
    page = phone.page
    page.evaluate("window.print = () => { window.printed = true }; 0")
    phone.press("Print")
    until(lambda: page.evaluate("window.printed"))
    page.emulate_media(media="print")
    texts = page.locator(f".printout {selector}").all_inner_texts()
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(page.locator(".printout *").evaluate_all(sizes)) * 0.75 >= 7
    pdf = page.pdf(format="A4")
    if folder := os.environ.get("SCREENSHOTS"):
        Path(folder, f"{name}.pdf").write_bytes(pdf)
    return texts, len(re.findall(rb"/Type\s*/Page\b", pdf))


def test_a_large_tree_opens_on_my_match_and_reads_and_draws_only_what_is_near(visitor, service):
    page = chart(visitor, cup := Cup(service, 256).enter().start(), "p201")
    own = page.locator(".node.own")
    page.locator(".frame").scroll_into_view_if_needed()
    expect(own).to_be_in_viewport(ratio=1)
    expect(own).to_contain_text("In play")
    assert page.locator(".node").count() < 80
    assert page.locator(".tree .ahead").count() >= 3

    page.locator(".frame").evaluate("frame => frame.scrollTo(0, 0)")
    expect(page.get_by_text("Match 1", exact=True)).to_be_in_viewport()
    expect(own).to_have_count(0)
    assert {re.search("rows=([0-9]+)", path)[1] for path in visitor.asked if "/tree" in path} == {
        "32"
    }

    visitor.press("Later stage")
    expect(page.get_by_text("From: Stage 2")).to_be_visible()
    visitor.press("Earlier stage")
    own.click()
    slot = next(each for each in cup.state.slots.values() if 201 in each.entrants)
    expect(page).to_have_url(re.compile(cup.state.match_id_of(slot)))


def test_two_fingers_zoom(visitor, service):
    page = chart(visitor, Cup(service, 32, "double_elimination").enter().start().play(30), "p0")
    frame, own = page.locator(".frame"), page.locator(".node.own").last
    expect(own).to_be_attached()
    frame.scroll_into_view_if_needed()
    assert visitor.audit("tree") == []
    before, box = own.bounding_box()["width"], frame.bounding_box()
    touch = visitor.context.new_cdp_session(page)
    for gesture, apart in (("touchStart", 120), ("touchMove", 90), ("touchMove", 60)):
        points = [
            {"x": 180 + side * apart, "y": box["y"] + 100, "id": side + 1} for side in (-1, 1)
        ]
        touch.send("Input.dispatchTouchEvent", {"type": gesture, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    until(lambda: own.bounding_box()["width"] < before * 0.6)


@pytest.mark.parametrize(
    ("size", "format", "options", "matches", "sheets"),
    [
        # 128 lines make four sheets of three stages, and one of the rest.
        (70, "single_elimination", {"third_place": True}, 128, 5),
        (32, "double_elimination", {}, 62, 2),
        (20, "single_elimination", {"table_size": 3}, 7, 1),
    ],
)
def test_all_of_a_tree_is_printed_legibly(visitor, service, size, format, options, matches, sheets):
    chart(visitor, Cup(service, size, format, **options).enter().start().play(5), "p0")
    numbers, count = printed(visitor, f"{format}-{size}", ".node small > span")
    assert (len(numbers), len(set(numbers)), count) == (matches, matches, sheets)


@pytest.mark.parametrize(
    ("size", "format", "cells"),
    [(14, "round_robin", 14 * 13), (70, "swiss", 70), (40, "groups_then_knockout", 40 * 3)],
)
def test_all_of_a_table_is_printed_legibly(visitor, service, size, format, cells):
    chart(visitor, Cup(service, size, format).enter().start().play(5), "p0")
    assert len(printed(visitor, f"{format}-{size}", "td > [role=img]")[0]) == cells


def test_the_tree_follows_me_to_the_losers_and_keeps_its_headings_in_view(visitor, service):
    cup = Cup(service, 32, "double_elimination").enter().start()
    page = chart(visitor, cup, "p31")
    frame, own = page.locator(".frame"), page.locator(".node.own")
    expect(own).to_have_count(1)
    frame.evaluate("frame => frame.scrollIntoView({block: 'center'})")
    cup.play(2)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(own).to_have_count(2)
    expect(own.last).to_be_in_viewport(ratio=1)
    frame.evaluate("frame => frame.scrollTo(0, 400)")
    expect(frame.get_by_text("Stage 1", exact=True)).to_be_in_viewport()
    assert visitor.audit("headings") == []
    visitor.press("Find me")
    expect(own.last).to_be_in_viewport(ratio=1)


def test_a_round_robin_of_five_fits_a_phone_and_a_struck_win_is_not_green(visitor, service):
    cup = Cup(service, 5, "round_robin").enter().start().play(1)
    [played] = (slot for slot in cup.state.slots.values() if slot.status == "finished")
    loser = next(each for each in played.entrants if each != played.winner)
    cup.send(f"p{loser}", "POST", f"{cup.path}/withdraw", {})
    service.catch_up()
    page = chart(visitor, cup.play(), "p0")
    colour = "cell => getComputedStyle(cell).backgroundColor"
    struck, counted = page.locator("td.won.struck").first, page.locator("td.won:not(.struck)").first
    assert struck.evaluate(colour) != counted.evaluate(colour)
    assert page.locator(".wide").evaluate("each => each.scrollWidth - each.clientWidth") == 0
    page.locator(".wide").scroll_into_view_if_needed()
    assert visitor.audit("five") == []


def test_a_swiss_shows_each_opponent_and_a_stage_whose_matches_are_not_yet_made(visitor, service):
    cup = Cup(service, 4, "swiss").enter()
    cup.send("organiser", "POST", f"{cup.path}/start")
    page = chart(visitor, cup, "p0")
    # Seed 1 meets seed 3.
    expect(page.locator(".mine td.playing small")).to_have_attribute("data-rank", "3")
    service.catch_up()
    expect(page.locator("td.playing a")).to_have_count(4)
    page.locator(".wide").scroll_into_view_if_needed()
    assert visitor.audit("swiss") == []


def test_a_projector_cuts_no_name_while_it_has_room(visitor, service):
    cup = Cup(service, 3, series_points=[3, 1]).enter()
    for player, name in (
        ("p0", "Kristoffer Andreassen-Vikebø"),
        ("p1", "Kristoffer Andreas Wammen"),
    ):
        cup.send(player, "PATCH", "/v1/me", {"name": name})
    cup.send("organiser", "POST", f"{cup.path}/next", {})
    cup.start()
    visitor.page.set_viewport_size(PROJECTOR)
    page = chart(visitor, cup, "p0")
    expect(page.locator(".node")).to_have_count(3)
    assert visitor.audit("wide-tree") == []

    page.clock.install()
    page.goto(f"{SITE}/show/{cup.state.series_id}")
    expect(page.locator(".node")).to_have_count(3)
    assert visitor.audit("show-three") == []
    cup.play()
    page.clock.fast_forward(15_000)
    expect(page.locator(".champion")).to_contain_text("Vikebø")
    expect(page.locator(".standings tbody tr").first).to_contain_text(re.compile("Vikebø113$"))
    assert page.locator(".standings").bounding_box()["width"] > 1500
    assert visitor.audit("show-league") == []
    page.clock.fast_forward(15_000)
    expect(page.locator(".node")).to_have_count(3)


def test_a_group_marks_who_goes_through_and_a_tie_break_shows_its_working(visitor, service):
    page = chart(visitor, Cup(service, 8, "groups_then_knockout").enter().start().play(10), "p0")
    expect(page.get_by_role("img", name="Goes through", exact=True)).to_have_count(2)
    expect(page.get_by_role("img", name="Would go through as it stands")).to_have_count(2)
    assert visitor.audit("groups") == []
    # Seed 1 has beaten the three others, who have three wins between them.
    page.get_by_role("button", name="3: how the tie-break of Otter adds up").first.click()
    expect(visitor.dialog.locator("tr")).to_have_count(4)
    expect(visitor.dialog.locator("tr").last).to_have_text("In all3")


@pytest.mark.parametrize("screen", [PROJECTOR, SMALLEST], ids=["projector", "320"])
@pytest.mark.parametrize("format", ["double_elimination", "swiss", "groups_then_knockout"])
def test_the_show_fits_its_screen_and_turns_pages_until_everyone_is_seen(
    visitor, service, format, screen
):
    page = show(visitor, Cup(service, 48, format).enter().start(), screen)
    pages, seen = int(page.locator(".banner").inner_text().split()[-1]), 0
    for number in range(1, pages + 1):
        expect(page.get_by_text(f"Page {number} of {pages}")).to_be_visible()
        stand, drawn = (page.locator(each).bounding_box() for each in (".stand", ".stand > div"))
        assert drawn["width"] <= stand["width"] + 1
        assert drawn["height"] <= stand["height"] + 1
        seen += page.locator("tbody .mark, .node .mark").count()
        page.clock.fast_forward(15_000)
    expect(page.get_by_text(f"Page 1 of {pages}")).to_be_visible()
    assert seen >= 48
    assert page.locator("a, button, input").count() == 0


def test_the_show_follows_a_cup_from_its_entrants_to_its_champion(visitor, service):
    cup = Cup(service, 4).enter(range(3))
    page = show(visitor, cup, PROJECTOR)
    expect(page.get_by_role("listitem")).to_have_count(3)
    cup.enter([3]).start().play()
    page.clock.fast_forward(15_000)
    expect(page.locator(".champion")).to_have_text("ChampionOtter")
    page.set_viewport_size(SMALLEST)
    assert visitor.audit("show") == []
    assert cup.code not in page.content()
    assert {path for path in visitor.asked if "/v1/" in path and "/v1/public/" not in path} == set()

    take_down(backend, cup.id)
    page.clock.fast_forward(900_000)
    expect(page.get_by_role("heading")).to_contain_text("taken this tournament down")


def test_a_quiet_show_reads_once_in_two_minutes_though_it_turns_its_pages(visitor, service):
    page = show(visitor, Cup(service, 24).enter(), SMALLEST)
    turns = count(1)

    def reads_in(minutes):
        before = len(visitor.asked)
        for turn in islice(turns, 4 * minutes):
            page.clock.fast_forward(15_000)
            expect(page.get_by_text(f"Page {turn % 2 + 1} of 2")).to_be_visible()
        return len(visitor.asked) - before

    reads_in(6)
    assert reads_in(8) == 4


def test_the_show_obeys_the_switch_for_public_reads(visitor, service):
    cup = Cup(service, 4).enter()
    os.environ["PUBLIC_READS"] = "false"
    visitor.page.goto(f"{SITE}/show/{cup.id}")
    expect(visitor.page.get_by_role("heading")).to_contain_text("only to those who sign in")


def test_a_site_can_frame_the_show_by_the_html_that_is_offered_and_nothing_else(visitor, service):
    cup = Cup(service, 4, name='"><b>The Winter Cup').enter()
    visitor.context.add_init_script(signed_in_as("p0"))
    visitor.page.goto(f"{SITE}/#/t/{cup.id}")
    visitor.unfold("Show it on a screen or a site")
    html = visitor.page.get_by_label("HTML for your site").input_value()
    club = f'{html}<iframe id="app" src="{SITE}/"></iframe>'
    visitor.context.route(
        "http://localhost:8/", lambda r: r.fulfill(body=club, content_type="text/html")
    )
    visitor.page.goto("http://localhost:8/")
    framed = visitor.page.frame_locator("iframe").first
    expect(framed.get_by_role("heading")).to_have_text('"><b>The Winter Cup')
    assert visitor.page.locator("b").count() == 0
    assert any("frame-ancestors" in fault for fault in visitor.faults)
    visitor.faults.clear()


def test_a_swiss_marks_who_has_left_and_takes_the_room_of_a_wide_window(visitor, service):
    cup = Cup(service, 6, "swiss").enter().start().play(3)
    cup.send("p0", "POST", f"{cup.path}/withdraw", {})
    visitor.page.set_viewport_size(PROJECTOR)
    page = chart(visitor, cup, "p1")
    expect(page.get_by_role("img", name="Withdrew or was removed")).to_have_count(1)
    assert page.locator(".cross").bounding_box()["width"] > 1000
