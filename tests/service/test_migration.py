"""The stack brings its own data up to date, with no command from its operator."""

from datetime import datetime, timedelta
from itertools import count
from types import SimpleNamespace
from unittest import mock

import pytest

from pokerdice.aws.budget import StageThrottles
from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.service import migration
from pokerdice.service.budget.ports import Limits
from pokerdice_cli.admin import closing, repair
from pokerdice_cli.admin.repair import migration_line, overdue
from tests.support.lambdas import A, B, empty, lost_by, new_guest, relay, started_match, sweep
from tests.support.scenes import Cup

UP_TO_DATE = "Data: up to date"


def status(backend):
    return migration_line(migration.current(backend))


def ids_of(player, wanted):
    return {each["match_id"] for each in player.get(f"/v1/me/matches?status={wanted}")["items"]}


def id_of(path):
    return path.rpartition("/")[2]


def for_so_many_looks(looks):
    """A `has_time` that runs out."""
    asked = count()
    return lambda: next(asked) < looks


@pytest.fixture
def ended(backend):
    """Five matches of A and B are over, and the views are as a stack that takes over has them."""
    paths = [lost_by(A) for _ in range(5)]
    empty(backend.views)
    return set(map(id_of, paths))


def test_the_first_sweep_fills_the_views_and_later_ones_read_no_log(backend, ended, monkeypatch):
    assert status(backend) == "Data: being brought up to date (step 1 of 3, views: 0 items done)"
    sweep(backend)
    assert (ids_of(B, "finished"), status(backend)) == (ended, UP_TO_DATE)
    monkeypatch.setattr(backend.migrations, "logs", None)
    assert migration.go_on(backend, lambda: True) is None


def test_a_new_version_of_the_views_has_them_rebuilt_and_counts_nothing_twice(
    backend, ended, monkeypatch
):
    sweep(backend)
    empty(backend.views, lambda item: item["pk"] == "b" and item["sk"] in ended)
    monkeypatch.setattr(migration, "VIEWS_VERSION", migration.VIEWS_VERSION + 1)
    sweep(backend)
    assert (ids_of(B, "finished"), B.get("/v1/me")["rated_matches"]) == (ended, 5)
    assert B.get("/v1/players/b/dice")["matches"] == 5


def test_it_goes_on_from_where_each_sweep_ran_out_of_time(backend, ended):
    seen = []
    while status(backend) != UP_TO_DATE:
        migration.go_on(backend, for_so_many_looks(6))
        seen.append(status(backend))
    assert len(seen) == len(set(seen)) > 5
    assert "step 2 of 3, logs: " in seen[1]
    sweep(backend)
    assert ids_of(B, "finished") == ended


@pytest.mark.parametrize("failing", ["views", "logs", "deleted_players", "save"])
def test_a_failure_raises_the_alarm_and_the_next_sweep_goes_on(
    backend, ended, monkeypatch, capsys, failing
):
    def throttled(*_, **__):
        raise Unavailable("throttled")

    with monkeypatch.context() as fault:
        fault.setattr(backend.migrations, failing, throttled)
        sweep(backend)
    assert '"Overdue":[1.0]' in capsys.readouterr().out
    sweep(backend)
    assert (ids_of(B, "finished"), status(backend)) == (ended, UP_TO_DATE)


def test_a_log_that_fails_holds_up_no_other_and_is_tried_again(backend, ended, monkeypatch):
    put, poisoned = backend.projections.put, min(ended)

    def failing(entry):
        if entry.subject == poisoned:
            raise Unavailable("throttled")
        put(entry)

    with monkeypatch.context() as fault:
        fault.setattr(backend.projections, "put", failing)
        for _ in range(7):
            sweep(backend)
        assert (ids_of(B, "finished"), status(backend)) == (ended - {poisoned}, UP_TO_DATE)
        assert [poisoned in name for name in overdue(backend)] == [True]
    sweep(backend)
    assert (ids_of(B, "finished"), overdue(backend)) == (ended, [])


def test_a_log_that_is_too_long_for_one_sweep_is_rebuilt_whole(service, backend):
    cup = Cup(service, 60).enter()
    service.catch_up()
    # Its checkpoint stays, and says that these rows were written.
    empty(backend.views, lambda item: item["sk"] in (cup.id, "migration"))
    while status(backend) != UP_TO_DATE:
        migration.go_on(backend, for_so_many_looks(40))
    sweep(backend)
    listed = (cup.send(f"p{number}", "GET", "/v1/me/tournaments") for number in range(60))
    assert [len(each["items"]) for each in listed] == [1] * 60


def test_a_deletion_whose_job_was_lost_is_finished(backend):
    A.send("PUT", "/v1/me/blocks/b")
    backend.profiles.delete("a", backend.clock.now(), "a")
    empty(backend.views)
    for _ in range(2):
        sweep(backend)
    assert backend.blocks.of("a") == []


def test_views_of_another_log_table_are_made_again(backend, monkeypatch, cold_start):
    guest, kept, (going_on, _, _) = new_guest(), lost_by(A), started_match()
    relay(kept, going_on)
    earlier = backend.log_table.scan()
    A.post(f"{going_on}/resign")
    relay(going_on, lost_by(A), lost_by(A))
    assert (len(ids_of(B, "finished")), B.get("/v1/me")["rated_matches"]) == (4, 3)

    empty(backend.log_table, lambda item: item not in earlier)
    monkeypatch.setenv("LOG_STREAM", "a restored table's stream")
    cold_start()
    assert "made again, since the log table has changed" in status(backend)
    migration.go_on(backend, for_so_many_looks(4))
    relay(meanwhile := lost_by(A))
    sweep(backend)

    assert ids_of(B, "finished") == {id_of(kept), id_of(meanwhile)}
    assert ids_of(B, "unfinished") == {id_of(going_on)}
    assert B.get("/v1/me")["rated_matches"] == B.get("/v1/players/b/dice")["matches"] == 2
    assert (guest.get("/v1/me").status, status(backend), overdue(backend)) == (200, UP_TO_DATE, [])


@pytest.fixture
def deployment(monkeypatch):
    monkeypatch.setattr(StageThrottles, "throttle", lambda *_: False)
    return mock.MagicMock(limits=Limits(20, 200, 20), **{"reader_state.return_value": "Enabled"})


@pytest.fixture
def rebuilt(monkeypatch):
    """The logs that an operator's command has rebuilt. One that is put in `failing` fails once."""
    done, failing, real = [], set(), repair.RELAY.rebuild

    def rebuild(ports, log_id):
        if log_id in failing:
            failing.clear()
            raise Unavailable("throttled")
        real(ports, log_id)
        done.append(log_id)

    monkeypatch.setattr(repair, "RELAY", SimpleNamespace(rebuild=rebuild))
    return SimpleNamespace(done=done, failing=failing)


@pytest.mark.parametrize("is_taken_over", [False, True])
def test_opening_rebuilds_each_open_log_once_and_no_other(
    backend, deployment, rebuilt, is_taken_over
):
    over, going_on = lost_by(A), sorted(id_of(started_match()[0]) for _ in range(3))
    relay(over, *going_on)
    closing.close(deployment, backend)
    if is_taken_over:
        empty(backend.views)
    rebuilt.failing.add(going_on[1])
    with pytest.raises(Unavailable):
        closing.reopen(deployment, backend)
    assert closing.reopen(deployment, backend) == []
    assert (rebuilt.done, ids_of(B, "unfinished")) == (going_on, set(going_on))
    sweep(backend)
    assert (ids_of(B, "finished"), backend.open_logs.get()) == ({id_of(over)}, None)


@pytest.mark.parametrize("closed_for", [5, 85, 86_400])
@pytest.mark.parametrize("is_noted", [True, False])
def test_opening_gives_a_turn_the_time_that_it_lost_even_if_it_fell_due(
    backend, deployment, closed_for, is_noted
):
    def deadline():
        return datetime.fromisoformat(A.get(path)["turn"]["deadline"])

    relay(path := started_match(turn_seconds=60)[0])
    before = deadline()
    closing.close(deployment, backend)
    if not is_noted:
        backend.open_logs.strike()
    backend.clock.skip(seconds=closed_for)
    assert closing.reopen(deployment, backend) == []
    # Commands may be refused for 30 seconds more.
    assert deadline() - before == timedelta(seconds=closed_for + 30)


def test_tables_of_a_stack_that_was_never_closed_are_rebuilt_before_play(backend, deployment):
    going_on = id_of(started_match()[0])
    empty(backend.views)
    assert closing.reopen(deployment, backend) == []
    assert ids_of(B, "unfinished") == {going_on}


def test_a_stack_that_goes_back_in_time_while_closed_opens_with_true_views(
    backend, deployment, monkeypatch, cold_start
):
    sweep(backend)
    relay(kept := started_match()[0])
    log, players = backend.log_table.scan(), backend.players.scan()
    relay(started_match()[0])
    closing.close(deployment, backend)
    empty(backend.log_table, lambda item: item not in log)
    empty(backend.players, lambda item: item not in players)
    monkeypatch.setenv("LOG_STREAM", "a restored table's stream")
    cold_start()
    assert (closing.reopen(deployment, backend), ids_of(B, "unfinished")) == ([], {id_of(kept)})


def test_ratings_are_the_same_after_taking_over_from_a_stack_that_recorded_none(
    backend, deployment
):
    for loser in (A, A, A, A, B, B, B, A):
        backend.clock.skip(minutes=1)
        relay(lost_by(loser))
    before = [each.get("/v1/me")["rating"] for each in (A, B)]
    closing.close(deployment, backend)
    backend.open_logs.strike()
    empty(backend.views)
    empty(backend.players, lambda item: item["pk"].startswith("rating#"))
    sweep(backend)
    closing.reopen(deployment, backend)
    sweep(backend)
    assert [each.get("/v1/me")["rating"] for each in (A, B)] == before
    assert status(backend) == UP_TO_DATE
