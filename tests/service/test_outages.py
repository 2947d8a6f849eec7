"""No clock runs while the stack is gone, whether a backup or the tables bring it back."""

from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from pokerdice.aws.runtime import backend as ports
from pokerdice.match.verify import verify
from pokerdice_cli.admin.repair import overdue, rebuild_all
from pokerdice_cli.admin.transfer import take_backup
from tests.support.backends import cold_copy
from tests.support.lambdas import NOBODY, A, B, C, Caller, advance, empty, invoke, started_match
from tests.support.organiser import ORGANISER, opened, running, slots

HOUR, DAY = 3600, 86_400


@pytest.fixture(params=["restore", "restore_the_tables"])
def lose_the_stack(request, service):
    def lose(seconds):
        assert getattr(service, request.param)(seconds) == []
        service.catch_up()

    return lose


def seconds_until(time):
    return (datetime.fromisoformat(time) - ports.clock.time).total_seconds()


def left(path):
    return seconds_until(A.get(path)["turn"]["deadline"])


def test_a_turn_has_the_time_that_it_had_and_then_expires(service, lose_the_stack):
    path, _, other = started_match(turn_seconds=HOUR)
    for had in (3000, 2400):
        service.wait(600)
        lose_the_stack(3 * DAY)
        assert left(path) == had
    service.wait(2399)
    assert A.get(path)["status"] == "playing"
    service.wait(1)
    assert A.get(path)["winner_id"] == other.id
    assert verify(ports.match_logs.load(A.get(path)["id"]).events).status == "finished"


def test_the_conductor_gives_the_time_back_before_any_sweep(service):
    path, _, _ = started_match(turn_seconds=HOUR)
    service.wait(600)
    service.copy_the_tables(DAY)
    advance(path)
    assert left(path) == 3000


def test_a_move_before_any_sweep_costs_neither_the_bank_nor_the_matchs_own_time(service):
    path, opener, other = started_match(turn_seconds=60, bank_seconds=600, match_seconds=HOUR)
    service.wait(100)
    service.copy_the_tables(DAY)
    for command in ("roll", "settle"):
        assert opener.post(f"{path}/{command}").status == 200
    match = ports.match_logs.load(A.get(path)["id"]).state
    assert match.seat_of(opener.id).bank_used == timedelta(seconds=40)
    assert (left(path), seconds_until(other.get(path)["closes_at"])) == (660, 3500)
    assert sum(item["stream"] == match.id for item in service.tables[0].scan()) == 5


def test_a_match_that_was_between_rounds_keeps_its_own_time(service, lose_the_stack):
    path = f"/v1/matches/{A.post('/v1/matches', {'match_seconds': HOUR})['match']['id']}"
    B.post(f"{path}/join")
    lose_the_stack(DAY)
    assert (A.get(path)["round"], seconds_until(A.get(path)["closes_at"])) == (1, HOUR)


def test_an_outage_within_a_pause_is_given_back_once(service, lose_the_stack):
    cup = running(A, B, match={"turn_seconds": HOUR})
    service.wait(600)
    ORGANISER.post(f"{cup}/pause")
    service.wait(50)
    lose_the_stack(DAY)
    ORGANISER.post(f"{cup}/resume")
    service.wait(3000)
    assert A.get(cup)["status"] == "finished"
    assert len(slots(cup, "finished")) == 1
    assert seconds_until(A.get(f"{cup}/events")["items"][-1]["at"]) == 0


def test_a_backup_from_within_maintenance_gives_that_back_too(service):
    path, _, _ = started_match(turn_seconds=HOUR)
    service.wait(600)
    service.switch_maintenance(on=True)
    service.wait(2 * HOUR)
    assert service.restore(DAY) == []
    assert (left(path), NOBODY.get("/v1/health")["status"]) == (3000, "ok")


@pytest.mark.parametrize("outages", [[1000], [100, 1000]], ids=["one", "back to back"])
def test_what_maintenance_gave_in_advance_is_not_set_against_an_outage(
    service, lose_the_stack, outages
):
    path, _, _ = started_match(turn_seconds=600)
    service.switch_maintenance(on=True)
    service.wait(700)
    service.switch_maintenance(on=False)
    service.wait(30)
    had = left(path)
    for seconds in outages:
        lose_the_stack(seconds)
    assert left(path) == had > 600


def test_the_end_of_maintenance_moves_a_deadline_that_an_outage_has_moved(service, lose_the_stack):
    path, _, _ = started_match(turn_seconds=600)
    lose_the_stack(1000)
    service.wait(100)
    service.switch_maintenance(on=True)
    # The turn is put off once on the way, by less than this.
    service.wait(2700)
    service.switch_maintenance(on=False)
    service.wait(30)
    assert left(path) == 500


def test_an_older_backup_counts_from_its_last_commit_and_keeps_what_was_given_back(service):
    path, _, _ = started_match(turn_seconds=HOUR)
    service.wait(600)
    service.switch_maintenance(on=True)
    service.wait(70)
    service.switch_maintenance(on=False)
    service.wait(500)
    backup = replace(take_backup(ports), taken_at=None, downtime=[])
    service.replace_the_stack(DAY)
    assert service.import_(backup) == []
    # The last commit gave back 100 seconds, of which 30 were still to come.
    assert left(path) == HOUR - 670 + 100


def test_a_lobby_and_a_registration_lapse_that_much_later(service, lose_the_stack):
    lobby, cup = f"/v1/matches/{A.post('/v1/matches', {})['match']['id']}", opened(A)
    lose_the_stack(100 * DAY)
    for days, seconds, statuses in (
        (7, -1, ["waiting", "registering"]),
        (0, 1, ["cancelled", "registering"]),
        (83, -1, ["cancelled", "registering"]),
        (0, 1, ["cancelled", "cancelled"]),
    ):
        service.clock.skip(days=days, seconds=seconds)
        invoke("sweeper", {"grace_seconds": 0})
        assert [A.get(each)["status"] for each in (lobby, cup)] == statuses
        assert overdue(ports) == []


def test_a_slot_closes_when_its_match_does_and_the_next_a_period_later(service, lose_the_stack):
    cup = running(A, B, C, stage_seconds=HOUR)
    service.wait(600)
    lose_the_stack(DAY)
    [playing], [final] = slots(cup, "playing"), slots(cup, "pending")
    me = Caller(playing["players"][0]).get(cup)["me"]
    times = playing["closes_at"], me["closes_at"], me["until"], final["closes_at"]
    assert list(map(seconds_until, times)) == [3000, 3000, 3000, 3000 + HOUR]


def test_a_sweeper_that_fails_stops_no_clock(service):
    path, _, other = started_match(turn_seconds=HOUR)
    invoke("sweeper", {"grace_seconds": 0})
    service.clock.skip(hours=1)
    advance(path)
    assert A.get(path)["winner_id"] == other.id


def test_importing_a_stacks_own_backup_gives_no_time(service):
    path, _, _ = started_match(turn_seconds=HOUR)
    backup = take_backup(ports)
    service.wait(600)
    assert (service.import_(backup), left(path)) == ([], 3000)


def test_a_slow_rebuild_gives_the_time_back_once_and_ends(service):
    started_match(turn_seconds=HOUR)
    service.copy_the_tables(DAY)
    service.clock.tick = timedelta(seconds=1)
    assert rebuild_all(ports) == (1, [])
    assert sum("clock_extended" in item["events"] for item in service.tables[0].scan()) == 1


def test_a_turn_starts_afresh_when_only_the_log_has_gone_back(service):
    path, _, _ = started_match(turn_seconds=HOUR)
    log, earlier = service.tables[0], service.tables[0].scan()
    A.post(f"{path}/resign")
    service.wait(5 * HOUR)
    invoke("sweeper", {"grace_seconds": 0})
    empty(log, lambda item: item not in earlier)
    log.name = "restored"
    vars(ports).update(vars(cold_copy(ports)))
    advance(path)
    assert (A.get(path)["status"], left(path)) == ("playing", HOUR)
    assert verify(ports.match_logs.load(A.get(path)["id"]).events).status == "playing"
