"""A long log is read from a snapshot and a short tail, and gives the same answers as without."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from pokerdice.aws import snapshot_rows
from pokerdice.aws.sdk import client
from tests.integration.lambdas import A, Caller, advance, notify, relay, started_match
from tests.integration.organiser import ORGANISER, opened

KEY = "the key of the first join"


@pytest.fixture
def items_read(backend, cold_start, monkeypatch):
    """Gives how many items of the log some work reads in a new function."""
    read, counts = backend.log.read, []

    def counting(stream, after):
        counts.append(len(commits := list(read(stream, after))))
        return commits

    def measure(work):
        cold_start()
        counts.clear()
        work()
        return sum(counts)

    monkeypatch.setattr(backend.log, "read", counting)
    return measure


@pytest.fixture
def cup(backend, monkeypatch):
    """Of 201 events. Its snapshot has several parts."""
    monkeypatch.setattr(snapshot_rows, "_PART_BYTES", 500)
    path = opened(visibility="public")
    for number in range(200):
        Caller(f"p{number}").post(f"{path}/join", Idempotency_Key=KEY)
    relay(path)
    return path


def snapshot_items():
    items = client("dynamodb").scan(TableName="ViewsTable")["Items"]
    return [item for item in items if item["sk"]["S"].startswith("snapshot")]


def test_a_join_and_all_that_follows_from_it_read_only_the_tail(backend, cup, items_read):
    assert items_read(lambda: A.post(f"{cup}/join")) == 201 - 128
    assert items_read(lambda: relay(cup)) == items_read(lambda: notify(cup, seq=202)) == 202 - 128
    assert A.get("/v1/me/tournaments")["items"][0]["entrant_count"] == 201

    ORGANISER.post(f"{cup}/pause")
    ORGANISER.post(f"{cup}/start")
    short = replace(backend).tournaments.load(cup.rpartition("/")[2])
    whole = replace(backend, snapshots=None).tournaments.load(short.state.id)
    assert (short.state, short.secret, list(short.events)) == (
        whole.state,
        whole.secret,
        whole.events,
    )
    assert (short.draw_secret, short.state_at(5)) == (whole.draw_secret, whole.state_at(5))


def test_an_entrant_s_view_of_a_tournament_queries_its_log_once(backend, cup, monkeypatch):
    ORGANISER.post(f"{cup}/start")
    monkeypatch.setattr(backend.log, "read", read := Mock(wraps=backend.log.read))
    assert Caller("p0").get(cup)["me"]["rank"] == 1
    assert read.call_count == 1


def test_a_retry_from_before_the_snapshot_still_gets_its_first_answer(cup, cold_start):
    Caller("p0").post(f"{cup}/withdraw")
    cold_start()
    again = Caller("p0").post(f"{cup}/join", Idempotency_Key=KEY)
    assert (again.headers["Idempotent-Replayed"], again["tournament"]["version"]) == ("true", 2)


@pytest.mark.parametrize(
    "fault", [{"data": {"B": b"junk"}}, {"shape": {"S": "another"}}, {"version": {"N": "64"}}]
)
def test_a_snapshot_that_cannot_be_used_is_made_again(cup, items_read, fault):
    client("dynamodb").put_item(TableName="ViewsTable", Item=snapshot_items()[1] | fault)
    assert [items_read(lambda: A.get(cup)["id"]) for _ in range(2)] == [201, 201 - 128]


def test_a_move_in_a_long_match_reads_only_the_tail(backend, items_read):
    path, *_ = started_match(format="first_to", length=15)
    assert snapshot_items() == []
    while (match := A.get(path).json)["version"] < 150:
        mover = Caller(match["turn"]["player_id"])
        for move, body in (
            ("roll", {}),
            *(("hold", {"hold": [n % 5]}) for n in range(20)),
            ("settle", {}),
        ):
            mover.post(f"{path}/{move}", body)
        advance(path)
    mover, tag = Caller(match["turn"]["player_id"]), f'"{match["version"]}"'
    assert items_read(lambda: mover.post(f"{path}/roll", If_Match=tag)["match"]) <= 32
    whole = replace(backend, snapshots=None).matches.load(match["id"])
    assert backend.matches.load(match["id"]).state == whole.state
    assert A.get(f"{path}/replay").text.count("\n") == match["version"] + 1
