"""What a series does in cases that its stories do not reach. Through the handlers, in memory."""

import csv
import io
from collections import Counter
from datetime import UTC, datetime

import pytest

from pokerdice.aws import runtime
from pokerdice.eventsourcing.refusal import Refusal
from pokerdice.series import decide
from pokerdice.service.players.limits import MAX_TOURNAMENTS
from pokerdice_cli.admin import moderation
from tests.support.club import ANIMALS, AUDITOR, OWNER, WHY
from tests.support.editions import CUP, DAILY, Editions
from tests.support.memory_table import MemoryTable

time = datetime.fromisoformat
DAY = 86_400


@pytest.fixture
def club(service):
    return lambda **settings: Editions(service, CUP | settings, 5)


def test_a_tournament_has_one_successor_which_keeps_what_was_not_changed(club):
    club = club(capacity=8)
    first = club.path
    assert [club.read()[name] for name in ("series_id", "previous_id", "next_id")] == [None] * 3
    club.add_organiser(OWNER, "Otter")
    second = club.go_on(name="Vase", match={"length": 3})
    again = club.send("Otter", "POST", f"{first}/next", {"name": "Urn"})["tournament"]
    assert (again["id"], again["name"], again["capacity"]) == (second["id"], "Vase", 8)
    assert (again["invite_code"], club.organisers) == (club.code, [OWNER, "Otter"])
    assert (second["previous_id"], club.read(first)["next_id"]) == (club.id, second["id"])
    assert second["series_id"] == club.read(first)["series_id"]
    assert club.read(club.series)["present_id"] == club.id
    assert [each["id"] for each in club.items("/v1/me/tournaments", "Otter")].count(
        again["id"]
    ) == 1


def test_who_joins_after_the_next_has_opened_is_invited_down_the_line(club):
    club = club()
    first = club.path
    club.go_on()
    club.go_on()
    club.send("Otter", "POST", f"{first}/join", {"invite_code": club.code})
    club.service.catch_up()
    assert club.read("", "Otter")["is_invited"]
    assert club._ask("Lynx", "POST /join").problem == (403, "not_invited")
    club.send("Otter", "DELETE", f"{club.series}/members/{club.ids['Otter']}")
    assert club._ask("Otter", "POST /join").problem == (403, "not_invited")
    assert club.read(first)["entrant_count"] == 0


@pytest.mark.parametrize("is_disqualified", [False, True])
def test_who_plays_an_edition_stays_a_member_unless_an_earlier_one_disqualifies_them(
    club, is_disqualified
):
    club = club()
    first = club.path
    club.join("Otter")
    club.go_on()
    club.join("Otter")
    if is_disqualified:
        club.send(OWNER, "POST", f"{first}/disqualify", {"player_id": club.ids["Otter"]} | WHY)
    else:
        club.send("Otter", "POST", f"{first}/withdraw", {})
    club.play_out("Otter", "Lynx")
    club.go_on()
    assert club.read("", "Otter")["is_invited"] is not is_disqualified


def test_more_members_than_fit_one_item_are_all_invited(club, monkeypatch):
    monkeypatch.setattr(decide, "_FOUNDERS_AT_ONCE", 2)
    club = club()
    club.week(*club.players)
    events = runtime.backend.series_logs.load(club.read()["series_id"]).events
    assert [len(each.founders) for each in events if each.type == "founders_listed"] == [2, 2, 1]
    assert all(club.read("", name)["is_invited"] for name in club.players)
    assert sorted(club.told("invitation")) == sorted(club.players)


def test_a_copy_starts_afresh(club):
    club = club(**DAILY, series_points=[3])
    club.load_roster(OWNER, "Otter")
    club.use_link("Otter")
    club.go_on()
    copy = club._ask(OWNER, "POST /copy")["tournament"]
    assert (copy["series_id"], copy["repeat_days"], copy["unclaimed_places"]) == (None, None, 1)
    assert copy["invite_code"] != club.code
    club.delete_account("Otter")
    assert "Otter" not in repr(club.service.tables[2].scan())


def test_the_roster_the_options_and_the_organisers_are_changed_from_any_edition(club):
    club = club()
    first = club.path
    club.week("Otter", "Lynx")
    second, club.path = club.path, first
    assert club.load_roster(OWNER, "Ibex").status == 200
    assert club._ask(OWNER, "PATCH", {"series_points": [1], "name": "First"}).status == 200
    assert club.add_organiser(OWNER, "Otter").status == 200
    shown = club.read(second, "Otter")
    assert (shown["unclaimed_places"], shown["series_points"], shown["is_organiser"]) == (
        1,
        [1],
        True,
    )
    assert (shown["name"], club.read(first)["name"]) == ("Cup", "First")


def test_a_refused_next_leaves_no_series_behind(club):
    club = club()
    assert club._ask(OWNER, "POST /next", {"repeat_days": 7}).json["field"] == "starts_at"
    assert club.send(OWNER, "GET", f"/v1/series/s_{club.id[2:]}").problem == (404, "not_found")


def test_what_is_changed_after_a_first_next_that_failed_is_kept(club, monkeypatch):
    club = club()
    club.add_organiser(OWNER, "Otter")
    with monkeypatch.context() as patch:
        patch.setattr("pokerdice.service.series.command_handler.submit", busy)
        assert club._ask(OWNER, "POST /next").status == 409
    club._ask(OWNER, f"DELETE /organisers/{club.ids['Otter']}")
    club.load_roster(OWNER, "Lynx")
    assert (club.go_on()["unclaimed_places"], club.organisers) == (1, [OWNER])


def busy(*arguments):
    raise Refusal("busy", "It fails just after the series has been founded.")


def test_only_so_many_editions_are_open_at_once(club):
    club = club()
    for _ in range(4):
        club.go_on()
    assert club._ask(OWNER, "POST /next").problem == (409, "too_many_open_editions")


def test_a_refused_end_cancels_nothing(club):
    club = club()
    first = club.path
    club.add_organiser(OWNER, "Otter")
    club.go_on()
    club._ask(OWNER, f"DELETE /organisers/{club.ids['Otter']}")
    assert club.order("POST /end", by="Otter").problem == (403, "not_organiser")
    assert [club.read(each)["status"] for each in (first, club.path)] == ["registering"] * 2


def test_a_command_whose_function_dies_after_its_write_still_reaches_every_edition(
    club, monkeypatch
):
    club = club()
    paths = [club.path]
    for _ in range(2):
        club.go_on()
        paths.append(club.path)
    with monkeypatch.context() as patch:
        patch.setattr("pokerdice.series.following.next_command", lambda *_: None)
        club.send(OWNER, "POST", f"{club.series}/end")
    club.service._grown.clear()
    assert {club.read(each)["status"] for each in paths} == {"registering"}
    club.wait(60)
    assert {club.read(each)["status"] for each in paths} == {"cancelled"}


def test_an_edit_that_names_an_old_version_is_refused_and_its_retry_is_not(club):
    club = club(**DAILY)
    guards = {"if_match": f'"{club.read()["version"]}"', "idempotency_key": "k" * 16}
    edited = club._ask(OWNER, "PATCH", {"capacity": 8}, **guards)
    assert [(x["type"], x["author_id"]) for x in edited["events"]] == [
        ("tournament_edited", club.ids[OWNER])
    ]
    assert (
        club._ask(OWNER, "PATCH", {"capacity": 8}, **guards).headers["Idempotent-Replayed"]
        == "true"
    )
    stale = club._ask(OWNER, "PATCH", {"capacity": 4}, if_match=guards["if_match"])
    assert (stale.problem, stale.json["version"]) == (
        (412, "stale_version"),
        club.read()["version"],
    )
    assert club.go_on()["capacity"] == 8


def test_members_hear_of_five_editions_a_day_and_of_none_from_whom_they_have_blocked(club):
    club = club()
    club.play_out("Otter", "Lynx")
    club.send("Lynx", "PUT", f"/v1/me/blocks/{club.ids[OWNER]}")
    for _ in range(8):
        club.go_on()
        club.cancel(OWNER)
    assert club.told("invitation") == ["Otter"] * 5
    club.wait(DAY)
    club.go_on()
    assert club.told("invitation") == ["Otter"] * 6
    states = [
        [x["state"] for x in club.items("/v1/me/tournaments", name)] for name in ("Otter", "Lynx")
    ]
    assert states == [["invited", "champion"], [None]]


def test_an_invitation_counts_against_no_limit(club):
    club = club()
    club.play_out("Otter", "Lynx")
    club.go_on()
    own = {"name": "Own", "format": "swiss"}
    for _ in range(MAX_TOURNAMENTS):
        assert club.send("Otter", "POST", "/v1/tournaments", own).status == 201
        club.service.catch_up()
    assert club._ask("Otter", "POST /join").problem == (409, "too_many_tournaments")


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"time_zone": None}, "time_zone"),
        ({"starts_at": None}, "starts_at"),
        *(({"time_zone": each}, "time_zone") for each in ("", "Europe", "../zones", "Oslo")),
        *(({"repeat_days": each}, "repeat_days") for each in (0, 366)),
        *(({"series_points": each}, "series_points") for each in ([], [-1], ["3"], "10")),
    ],
)
def test_a_bad_option_is_named(club, settings, field):
    answer = club(**DAILY)._ask(OWNER, "PATCH", settings)
    assert (answer.status, answer.json["field"]) == (422, field)


@pytest.mark.parametrize(
    ("first", "following"),
    [
        # Oslo has no 02:30 on 31 March, and two on 27 October.
        ("2030-03-30T01:30Z", ["2030-03-31T01:30Z", "2030-04-01T00:30Z"]),
        ("2030-10-26T00:30Z", ["2030-10-27T00:30Z", "2030-10-28T01:30Z"]),
    ],
)
def test_an_hour_that_is_skipped_or_doubled_moves_no_later_date(club, first, following):
    club = club(**DAILY | {"starts_at": first.replace("Z", ":00Z")})
    assert [time(club.go_on()["starts_at"]) for _ in following] == list(map(time, following))


def test_a_skip_names_a_date_of_the_series_and_is_safe_to_repeat(club):
    club = club(**DAILY | {"repeat_days": 7})
    skip = f"{club.series}/skip"
    assert club.send(OWNER, "POST", skip, {"date": "2030-01-02"}).json["fault"] == "no_date"
    for _ in range(2):
        club.send(OWNER, "POST", skip, {"date": "2030-01-01"})
        answer = club.send(OWNER, "POST", skip, idempotency_key="k" * 16)
    assert time(answer["next_starts_at"]) == datetime(2030, 1, 15, 18, tzinfo=UTC)


def test_a_date_whose_edition_has_a_successor_is_not_skipped_and_neither_is_another(club):
    club = club(**DAILY)
    club.go_on()
    for body in ({}, {"date": "2030-01-01"}):
        answer = club.send(OWNER, "POST", f"{club.series}/skip", body)
        assert answer.problem == (409, "has_next_edition")
    answer = club.send(OWNER, "POST", f"{club.series}/skip", {"date": "2030-01-02"})
    assert answer["skipped_dates"] == ["2030-01-02"]


def dates_of(club):
    series = club.read(club.series)
    assert series["next_starts_at"] == club.read()["starts_at"] == series["dates"][0]["starts_at"]
    return [each["starts_at"][5:13] for each in series["dates"][:3]], series["skipped_dates"]


def test_a_skip_can_be_undone_and_the_edition_moves_back_with_its_entrants(club):
    club = club(**DAILY | {"repeat_days": 7})
    club.join("Otter")
    for date in ("2030-01-01", "2030-01-08", "2030-01-22"):
        club.order("POST /skip", {"date": date})
    club.order("DELETE /skip/2030-01-01")
    assert dates_of(club) == (["01-01T18", "01-15T18", "01-29T18"], ["2030-01-08", "2030-01-22"])
    for _ in range(2):
        assert club.order("DELETE /skip/2030-01-22").status == 200
    assert dates_of(club) == (["01-01T18", "01-15T18", "01-22T18"], ["2030-01-08"])
    assert club.read()["entrant_count"] == 1
    club.wait(8 * DAY)
    assert club.order("DELETE /skip/2030-01-08").json["fault"] == "in_the_past"
    assert club.read(club.series)["skipped_dates"] == []


def test_one_week_is_moved_and_the_others_stay(club):
    club = club(**DAILY | {"repeat_days": 7})
    for date, to in (("01", "02T20"), ("08", "07T17")):
        club.order(f"PUT /dates/2030-01-{date}", {"starts_at": f"2030-01-{to}:00:00Z"})
    assert dates_of(club) == (["01-02T20", "01-07T17", "01-15T18"], [])
    too_far = club.order("PUT /dates/2030-01-08", {"starts_at": "2030-01-15T10:00:00Z"})
    assert too_far.json["fault"] == "past_another_date"
    club._ask(OWNER, "PATCH", {"name": "Vase"})
    club.wait(2 * DAY)
    club.path = f"/v1/tournaments/{club.read()['next_id']}"
    assert dates_of(club) == (["01-07T17", "01-15T18", "01-22T18"], [])


@pytest.mark.parametrize(
    ("changes", "dates", "skipped"),
    [
        (
            {"starts_at": "2030-01-03T18:00:00Z"},
            ["01-03T18", "01-17T18", "01-24T18"],
            ["2030-01-10"],
        ),
        ({"starts_at": "2030-01-08T18:00:00Z"}, ["01-08T18", "01-15T18", "01-22T18"], []),
        ({"repeat_days": 14}, ["01-01T18", "01-15T18", "01-29T18"], []),
    ],
    ids=["another weekday", "the skipped date itself", "another rhythm"],
)
def test_the_skipped_dates_stay_true_when_the_dates_change(club, changes, dates, skipped):
    club = club(**DAILY | {"repeat_days": 7})
    club.order("POST /skip", {"date": "2030-01-08"})
    assert club._ask(OWNER, "PATCH", changes).status == 200
    assert dates_of(club) == (dates, skipped)


def test_the_end_of_a_series_reaches_an_open_edition_that_a_later_one_has_passed(club):
    club = club()
    first = club.path
    club.go_on()
    club.play_out("Otter", "Lynx")
    club.go_on()
    assert club.read(club.series)["present_id"] == club.id
    club.send(OWNER, "POST", f"{club.series}/end")
    assert [club.read(each)["status"] for each in (first, club.path)] == ["cancelled"] * 2


def test_a_series_that_is_ended_and_taken_up_again_loses_no_date(club):
    club = club(**DAILY)
    club.send(OWNER, "POST", f"{club.series}/end")
    assert [club.go_on()["starts_at"][:10] for _ in range(2)] == ["2030-01-01", "2030-01-02"]


def test_a_forgotten_series_costs_nothing_and_can_be_taken_up_again(club):
    club = club(**DAILY)
    club.wait(10 * DAY)
    ended = club.read(club.series)
    assert (ended["edition_count"], ended["end_reason"]) == (3, "too_few_entrants")
    assert list(runtime.backend.jobs.due(by=datetime(2040, 1, 1, tzinfo=UTC))) == []
    club.path = f"/v1/tournaments/{ended['latest_id']}"
    assert club.go_on()["starts_at"] == "2030-01-11T18:00:00.000Z"
    club.wait(DAY)
    assert club.read(club.series)["end_reason"] is None


def test_ranks_are_shared_and_ties_go_by_titles_and_then_by_the_latest_edition(club):
    club = club(series_points=[4, 3, 1])
    club.play_out("Otter", "Lynx", "Ibex", "Marten")
    assert club.table() == [("Otter", 1, 4), ("Lynx", 2, 3), ("Ibex", 3, 1), ("Marten", 3, 1)]
    club.go_on()
    club.play_out("Stoat", "Ibex")
    assert [row[:2] for row in club.table() if row[2] == 4] == [
        ("Stoat", 1),
        ("Otter", 2),
        ("Ibex", 3),
    ]
    url = f"{club.series}/standings".replace("/v1", "/v1/public")
    lines = list(csv.reader(io.StringIO(club.send(None, "GET", url, accept="text/csv").text)))
    assert lines[0][2:] == ["name", "points", "titles", "edition_1", "edition_2"]
    assert lines[2] == ["2", club.ids["Otter"], "Otter", "4", "1", "4", ""]
    page = club.read(f"{club.series}/standings?limit=2&cursor=2")
    assert ([row["rank"] for row in page["items"]], page["next"]) == ([3, 4], "4")


def test_two_who_took_each_others_links_keep_their_own_points(club):
    club = club(show_roster_names=True)
    club.load_roster(OWNER, "Otter", "Lynx")
    link = club._row("Lynx")["invite_code"]
    joining = club.read(f"?invite_code={link}", "Otter")["joining"]
    assert joining["roster_name"] == "Lynx of the club"
    club._ask("Lynx", "POST /join", {"invite_code": club._row("Otter")["invite_code"]})
    club._ask("Otter", "POST /join", {"invite_code": link})
    club.play_out("Otter", "Lynx")
    assert club.read("/standings")["names"][club.ids["Otter"]] == "Lynx of the club"
    club.go_on()
    for name in ("Otter", "Lynx"):
        assert club.assign_row(OWNER, name).status == 200
    assert club.table() == [("Otter of the club", 1, 10), ("Lynx of the club", 2, 7)]


def test_who_won_with_the_link_of_another_entrant_keeps_the_title(club):
    club = club()
    club.load_roster(OWNER, "Lynx")
    club._ask("Otter", "POST /join", {"invite_code": club._row("Lynx")["invite_code"]})
    club.play_out("Otter", "Lynx")
    club.go_on()
    assert club.assign_row(OWNER, "Lynx").status == 200
    assert club.table() == [("Otter", 1, 10), ("Lynx", 2, 7)]


def test_the_services_bots_take_ranks_but_are_not_in_the_league(club):
    club = club(bots=1, series_points=[10, 6])
    club.play_out("Otter")
    assert club.table() == [("Otter", 1, 6)]


def test_a_name_that_is_taken_back_in_the_latest_edition_goes_from_the_earlier_ones(club):
    club = club(show_roster_names=True)
    first = club.path
    club.load_roster(OWNER, "Otter", "Lynx")
    for name in ("Otter", "Lynx"):
        club.use_link(name)
    club.go_on()
    club.load_roster(OWNER, "Otter")
    assert {*club.read(f"{first}/entrants")["names"].values()} == {"Otter of the club", "Lynx"}
    club._ask(OWNER, "PATCH", {"show_roster_names": False})
    assert {*club.read(f"{first}/entrants")["names"].values()} == {"Otter", "Lynx"}


def test_an_organiser_is_told_whom_to_chase_by_their_name_on_the_roster(club):
    club = club(show_roster_names=True)
    club.load_roster(OWNER, "Otter")
    club.use_link("Otter")
    club.send("Otter", "DELETE", "/v1/me/devices/phone")
    assert club.read("/attention", OWNER)["names"] == {club.ids["Otter"]: "Otter of the club"}


def test_a_name_on_the_roster_does_not_hide_that_a_player_is_a_program(club):
    club = club(show_roster_names=True)
    club.load_roster(OWNER, "Otter")
    club.use_link("Otter")
    assert club.send("Otter", "PATCH", "/v1/me", {"bot": True}).status == 200
    assert club.read("/entrants")["names"] == {club.ids["Otter"]: "[bot] Otter of the club"}


def test_an_edition_that_is_started_early_says_when_it_really_began(club):
    club = club(**DAILY)
    club.service.wait(600)
    began = club.service.clock.time
    club.play_out("Otter", "Lynx")
    following, first = club.read(club.series)["editions"]
    assert (time(first["started_at"]), following["started_at"]) == (began, None)
    assert time(first["starts_at"]) == time(DAILY["starts_at"]) > began


def test_an_edition_that_is_taken_down_leaves_the_league_and_the_latest_takes_it_along(club):
    club = club()
    club.play_out("Otter", "Lynx")
    second, series = club.go_on()["id"], club.series
    club.play_out("Lynx", "Ibex")
    moderation.take_down(runtime.backend, club.id)
    club.service.catch_up()
    assert club.table() == [("Lynx", 1, 10), ("Ibex", 2, 7)]
    assert [each["id"] for each in club.read(series)["editions"]] == [second]
    club.restore(0)
    assert club.table() == [("Lynx", 1, 10), ("Ibex", 2, 7)]
    moderation.take_down(runtime.backend, second)
    assert club.send(AUDITOR, "GET", series).problem == (410, "taken_down")


def test_the_series_outlives_its_owner_only_with_a_co_organiser(club):
    club = club(**DAILY)
    club.add_organiser(OWNER, "Otter")
    club.wait(DAY)
    club.delete_account(OWNER)
    club.wait(60)
    assert club.read(club.series, "Otter")["actions"] == ["skip", "end"]
    club.delete_account("Otter")
    club.wait(3 * DAY)
    assert [club.read(club.series)[name] for name in ("edition_count", "end_reason")] == [
        2,
        "organiser",
    ]


def test_a_join_and_a_page_of_the_league_cost_the_same_in_the_fifth_year(club, monkeypatch):
    """Each in a cold function, and with the first edition left open."""
    club, calls, costs = club(series_points=[3, 1]), Counter(), {}
    series, backend = club.read()["series_id"], runtime.backend

    def counted(name, call):
        def counting(*arguments, **keywords):
            answer = call(*arguments, **keywords)
            calls.update({"calls": 1, "items": len(answer) if name != "transact" else 0})
            return answer

        return counting

    def cost(act):
        backend.forget()
        calls.clear()
        assert act().status == 200
        return calls["calls"], calls["items"]

    for name in ("get_many", "query", "transact"):
        monkeypatch.setattr(MemoryTable, name, counted(name, getattr(MemoryTable, name)))
    for week in range(1, 261):
        club.path = f"/v1/tournaments/{club._ask(OWNER, 'POST /next')['tournament']['id']}"
        if week in (2, 260):
            costs[week] = (
                cost(lambda: club._ask("Otter", "POST /join")),
                cost(lambda: club.send(None, "GET", f"/v1/public/series/{series}/standings")),
            )
        # A week that is called off lengthens the series' log as one that is played does.
        club.play_out(*ANIMALS[:2]) if week in (1, 2, 259) else club.cancel(OWNER)
        club.service._grown.clear()
    for (calls_then, items_then), (calls_now, items_now) in zip(*costs.values(), strict=True):
        # The tail after a snapshot has 32 events at most.
        assert (calls_now, items_now <= items_then + 32) == (calls_then, True)
