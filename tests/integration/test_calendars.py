"""The feeds, read back with another library than the one that writes them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import vobject

from tests.support.lambdas import NOBODY, A, B, C, Caller, relay, sweep
from tests.support.organiser import ORGANISER, opened, running

OSLO = ZoneInfo("Europe/Oslo")
WEEK = timedelta(days=7)


def feed(path):
    response = NOBODY.get(f"{path.replace('/v1/', '/v1/public/')}/calendar.ics")
    assert response.headers["Content-Type"] == "text/calendar; charset=utf-8"
    return response.text


def events(path):
    return vobject.readOne(feed(path)).contents.get("vevent", [])


def starts(path):
    return {each.uid.value: each.dtstart.value for each in events(path)}


def weekly(backend, *players):
    day = backend.clock.now().astimezone(OSLO) + timedelta(days=2)
    start = day.replace(hour=19, minute=0, second=0, microsecond=0)
    cup = opened(*players, starts_at=start.isoformat(), repeat_days=7, time_zone="Europe/Oslo")
    relay(cup)
    return cup, f"/v1/series/{A.get(cup)['series_id']}", start


def test_a_series_has_a_year_of_dates_at_the_clubs_hour_and_no_invite_code(backend):
    cup, series, start = weekly(backend)
    assert list(starts(series).values()) == [(start + n * WEEK).astimezone(UTC) for n in range(53)]
    code = ORGANISER.get(cup)["invite_code"]
    for path in (cup, series):
        own = ORGANISER.get(f"{path}/calendar.ics").text
        assert "VEVENT" in own
        assert code not in own.replace("\r\n ", "")


def test_a_moved_date_moves_and_a_skipped_or_cancelled_one_goes(backend):
    cup, series, start = weekly(backend)
    before, moved = starts(series), start + WEEK + timedelta(days=1)
    second = list(before)[1]
    body = {"starts_at": moved.isoformat()}
    assert ORGANISER.send("PUT", f"{series}/dates/{(start + WEEK).date()}", body).status == 200
    assert starts(series) == before | {second: moved}

    assert ORGANISER.post(f"{series}/skip", {"date": str((start + 2 * WEEK).date())}).status == 200
    assert list(starts(series).values())[:3] == [start, moved, start + 3 * WEEK]
    assert ORGANISER.post(f"{series}/end").status == 200
    relay(cup)
    assert starts(series) == {}


def test_a_date_stays_one_entry_when_its_edition_opens_and_is_played(backend):
    cup, series, start = weekly(backend, A, B)
    before = starts(series)
    backend.clock.skip(seconds=(start - backend.clock.now()).total_seconds())
    sweep(backend)
    relay(cup)
    assert A.get(cup)["status"] == "playing"
    after = starts(series)
    first, *later = before
    assert [after[uid] for uid in later] == [before[uid] for uid in later]
    began = datetime.fromisoformat(A.get(cup)["started_at"]).replace(microsecond=0)
    assert (after[first], len(after)) == (began, 54)


def test_a_tournament_has_its_start_and_its_dated_stages():
    name = "Åsgård, cup; <b>\\n"
    cup = running(A, B, C, Caller("d"), name=name, format="round_robin", stage_seconds=604_800)
    start = datetime.fromisoformat(A.get(cup)["started_at"]).replace(microsecond=0)
    assert [(each.summary.value, each.dtstart.value) for each in events(cup)] == [
        (name, start),
        (f"{name} (2)", start + WEEK),
        (f"{name} (3)", start + 2 * WEEK),
    ]
    assert [each.value for each in vobject.readOne(feed(cup)).contents["x-wr-calname"]] == [name]
    assert ORGANISER.post(f"{cup}/cancel").status == 200
    assert events(cup) == []


def test_what_has_no_date_has_no_entry():
    assert events(opened(A, B)) == []
    assert len(events(running(A, B, C))) == 1
