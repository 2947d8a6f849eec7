"""A club plays for a year under faults, with no word from its organiser after the first day."""

import logging
from collections import Counter
from datetime import date, datetime, timedelta
from random import Random

import pytest

from pokerdice.ids import aggregate_of
from pokerdice.service.reactions import RELAY
from pokerdice.service.series import founding, league
from pokerdice.tournament.verify import verify
from tests.simulation.cloud import Cloud, FaultRates
from tests.simulation.people import People
from tests.support import ledger
from tests.support.memory_table import MemoryTable

THURSDAYS = [date(2030, 1, 3) + timedelta(weeks=week) for week in range(53)]
POINTS, COUNTED = [10, 6, 3, 1], 30
ROSTERED = ["otter", "lynx", "ibex", "marten", "stoat"]
# From which week each plays. Those who are not on the roster come by the club's site.
ARRIVALS = dict.fromkeys(ROSTERED, 0) | {"stoat": 6, "raven": 3, "moose": 30}
NEW_PHONES = {10: "lynx", 25: "otter", 40: "lynx"}
LEAVES, DELETES = (20, "marten"), (35, "raven")
FAULTS = FaultRates(
    True, errors=0.01, deaths=0.005, stalls=0.01, lost_records=0.1, throttled_pushes=0.2
)


class Year(People):
    def __init__(self, cloud):
        spares = [f"{name}-{week}" for week, name in NEW_PHONES.items()]
        super().__init__(cloud, ["organiser", *ARRIVALS, *spares], absent=[])
        self.member_of = {each: each.partition("-")[0] for each in self.players}
        self.accounts, self.members = {name: name for name in ARRIVALS}, set()
        self.ranks, self.invited, self.is_over = {}, set(), False

    def read(self, url):
        return self._insist("GET", url, "otter").json

    def sleep_until(self, instant):
        self.clock.sleep(max((instant - self.clock.now()).total_seconds(), 0))

    def once(self, holds, url):
        while not holds(found := self.read(url)):
            self.clock.sleep(120)
        return found

    def live(self):
        start = {"starts_at": ledger.in_oslo(THURSDAYS[0], 19).isoformat()}
        series = {"repeat_days": 7, "time_zone": "Europe/Oslo"}
        scoring = {"series_points": POINTS, "counted_editions": COUNTED}
        settings = {"name": "Cup", "format": "single_elimination"} | start | series | scoring
        cup = self.send("/v1/tournaments", "organiser", settings)["tournament"]
        upload = (f"/v1/tournaments/{cup['id']}/roster", "organiser", "\n".join(ROSTERED))
        rows = self._insist("POST", *upload, {"Content-Type": "text/csv"})["items"]
        self.codes = dict.fromkeys(ARRIVALS, cup["invite_code"])
        self.codes |= {row["name"]: row["invite_code"] for row in rows}
        self.series_id, self.series = cup["series_id"], f"/v1/series/{cup['series_id']}"
        for week in range(52):
            self.play_a_week(week)
        self.sleep_until(ledger.in_oslo(THURSDAYS[52], 8))
        self.shown = self.read(self.series), self.read(f"{self.series}/standings")["items"]
        self.is_over = True

    def play_a_week(self, week):
        self.sleep_until(ledger.in_oslo(THURSDAYS[week], 8))
        cup_id = self.read(self.series)["present_id"]
        path = f"/v1/tournaments/{cup_id}"
        self.invited |= {(each, "invitation", cup_id) for each in self.members}
        if week in NEW_PHONES:
            self.members.discard(self.accounts[NEW_PHONES[week]])
            self.accounts[NEW_PHONES[week]] = f"{NEW_PHONES[week]}-{week}"
        for (when, name), url in (
            (LEAVES, f"{self.series}/members/{LEAVES[1]}"),
            (DELETES, "/v1/me"),
        ):
            if week == when:
                assert self._insist("DELETE", url, name).status < 300
                self.members.remove(self.accounts.pop(name))
        present = [name for name in self.accounts if ARRIVALS[name] <= week]
        # One week nobody comes. Whoever has a new phone comes to use their link.
        coming = self.random.sample(present, 0 if week == 28 else self.random.randint(2, 4))
        for name in sorted({*coming, NEW_PHONES.get(week)} - {None}):
            account = self.accounts[name]
            code = None if account in self.members else self.codes[name]
            assert self.send(f"{path}/join", account, {"invite_code": code}), (week, account)
            self.members.add(account)
        self.sleep_until(ledger.in_oslo(THURSDAYS[week], 19))
        cup = self.once(lambda cup: cup["status"] in ("finished", "cancelled"), path)
        if cup["status"] == "finished":
            standings = self.read(f"{path}/standings")["items"]
            self.ranks[week + 1] = ledger.ranks_of(cup, standings, self.member_of)

    def _play(self, match_id):
        """The dice are the other runs' business. Here one of the two gives way."""
        match = self._reader.match_logs.load(match_id).state
        self.send(f"/v1/matches/{match_id}/resign", self.random.choice(match.people))

    def keep_sweeping(self):
        """Each minute while anything is due, and else not until something is."""
        while not self.is_over:
            self.cloud.sweep()
            jobs = self._reader.jobs.due(by=self.clock.now() + timedelta(hours=1))
            first = next(jobs, None)
            wait = (first.due_at - self.clock.now()).total_seconds() + 11 if first else 3600
            self.clock.sleep(max(wait, 60))


@pytest.mark.journey
def test_a_year_of_weekly_cups():
    cloud = Cloud(Random(1), FAULTS)
    year, record = Year(cloud), cloud.log.on_change

    def on_change(item):
        record(item)
        if aggregate_of(item["stream"]) == "match":
            year.notice(item["stream"])

    cloud.log.on_change = on_change
    cloud.clock.spawn(year.live)
    cloud.clock.spawn(year.keep_sweeping)
    logging.disable()
    try:
        cloud.clock.run(limit=370 * 86_400)
    finally:
        logging.disable(logging.NOTSET)
    assert min(cloud.seen[each] for each in ("death", "throttling", "lost record")) > 20

    series, rows = year.shown
    listed = series["editions"][::-1]
    hours = [ledger.in_oslo(day, 19) for day in THURSDAYS]
    assert [datetime.fromisoformat(each["starts_at"]) for each in listed] == hours
    statuses = Counter(each["status"] for each in listed)
    assert statuses == {"finished": 51, "cancelled": 1, "registering": 1}
    assert ledger.as_shown(rows, year.member_of) == ledger.league(year.ranks, POINTS, COUNTED)
    assert {row["player_id"] for row in rows} >= {"lynx-40", "otter-25", "marten"}

    backend = cloud.plain_backend()
    for each, hour in zip(listed[:52], hours, strict=False):
        log = backend.tournament_logs.load(each["id"])
        assert timedelta() <= log.events[log.state.closed_by - 1].at - hour < timedelta(minutes=10)
        verify(log.events, lambda cup, slot: backend.match_logs.load(cup.match_id_of(slot)).state)
    by_hand = [each for each in backend.log.everything() if each.actor == "organiser"]
    assert [each.at.date() for each in by_hand] == [date(2030, 1, 1)] * 2

    told = {each for each in cloud.phones.received if each[1] == "invitation"}
    told = {each for each in told if each[2] != listed[52]["id"]}
    assert {each[2] for each in year.invited - told} <= cloud.dead_letters
    assert told <= year.invited

    rebuilt = cloud.plain_backend(MemoryTable())
    for each in reversed(listed):
        RELAY.rebuild(rebuilt, each["id"])
    live, again = (
        league.league_of(each.projections, founding.load(each, year.series_id), 1)
        for each in (backend, rebuilt)
    )
    assert again == live
