import os

import pytest

from pokerdice.aws.sdk import client
from pokerdice.aws.table import Table
from pokerdice.eventsourcing.jobs import Reconcile
from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.match.logfile import read_log
from pokerdice.match.verify import verify
from pokerdice.service.matches.dice_totals import totals_of
from pokerdice.service.reactions import RELAY
from pokerdice_cli.admin.repair import overdue, rebuild_all
from tests.support.lambdas import A, B, C, lost_by, relay, started_match, sweep
from tests.support.organiser import CUP, ORGANISER, opened, running

pytestmark = pytest.mark.usefixtures("user_pool")


@pytest.fixture
def traces(backend):
    """A has a user, a name, a device, a rating and a match. Call this for those that remain."""
    pool = {"UserPoolId": os.environ["USER_POOL_ID"]}
    client("cognito-idp").admin_create_user(**pool, Username="a", MessageAction="SUPPRESS")
    application = client("sns").create_platform_application(
        Name="app", Platform="GCM", Attributes={}
    )
    os.environ["PUSH_FCM"] = arn = application["PlatformApplicationArn"]
    A.send("PATCH", "/v1/me", {"name": "Otter"})
    A.send("PUT", "/v1/me/devices/phone", {"platform": "fcm", "token": "a-token"})
    A.send("PUT", "/v1/me/blocks/c")
    playing = started_match()[0]
    relay(lost_by(B), playing)

    def remaining():
        endpoints = client("sns").list_endpoints_by_platform_application(PlatformApplicationArn=arn)
        found = {
            "user": client("cognito-idp").list_users(**pool)["Users"],
            "name": backend.profiles.get_many("a")["a"].name,
            "device": backend.devices.of("a"),
            "endpoint": endpoints["Endpoints"],
            "rating": backend.ratings.get_many("a"),
            "block": backend.blocks.of("a"),
            "dice": totals_of(backend.projections, "a", "a")["a"].counts,
            "match": B.get(playing)["status"] == "playing",
        }
        return {name for name, is_there in found.items() if is_there}

    assert len(remaining()) == 8
    return remaining


def test_deleting_an_account_leaves_only_its_id_behind(traces):
    old, entered, begun = lost_by(B), opened(A), running(A, B, C)
    own = f"/v1/tournaments/{A.post('/v1/tournaments', CUP)['tournament']['id']}"
    relay(old, entered, own)

    assert A.send("DELETE", "/v1/me").status == A.send("DELETE", "/v1/me").status == 204
    assert traces() == set()
    assert (B.get(entered)["entrant_count"], B.get(own)["status"]) == (0, "cancelled")
    assert B.get(f"{begun}/entrants")["items"][0]["status"] == "withdrawn"
    assert [row["player_id"] for row in B.get("/v1/leaderboard")["items"]] == ["b"]
    assert B.get("/v1/players?ids=a")["items"] == []
    stored = client("dynamodb").scan(TableName="PlayersTable")["Items"]
    [left] = (item for item in stored if item["pk"] != {"S": "rating#b"})
    assert (left["pk"], set(left)) == ({"S": "a"}, {"pk", "sk", "deleted", "deleted_at"})
    assert verify(read_log(B.get(f"{old}/replay").text.encode())).winner_id == "a"


@pytest.mark.parametrize(
    ("port", "method", "left"),
    [
        (
            "profiles",
            "delete",
            {"user", "name", "device", "endpoint", "rating", "match", "block", "dice"},
        ),
        ("pool", "delete", {"user"}),
        ("ratings", "delete", {"rating"}),
        ("push", "forget", {"device", "endpoint"}),
        ("blocks", "erase", {"block"}),
        ("projections", "delete", {"dice"}),
        ("projections", "read", {"match", "dice"}),
    ],
)
def test_the_service_finishes_a_deletion_that_is_interrupted(
    backend, monkeypatch, traces, port, method, left
):
    def broken(*_):
        raise Unavailable("throttled")

    with monkeypatch.context() as fault:
        fault.setattr(getattr(backend, port), method, broken)
        assert A.send("DELETE", "/v1/me").status == 503
    assert traces() == left
    for _ in range(2):
        sweep(backend)
    assert traces() == set()
    assert not [each for each in backend.jobs.due(backend.clock.now()) if "#" in each.subject]


@pytest.mark.parametrize("by_rebuild", [False, True])
def test_a_deletion_that_release_1_left_halfway_is_finished(backend, traces, by_rebuild):
    backend.players.put({"pk": "a", "sk": "profile", "deleted": True})
    if by_rebuild:
        rebuild_all(backend)
    else:
        backend.jobs.set(Reconcile("deleted#a", backend.clock.now(), 1))
    sweep(backend)
    assert traces() == set()


def test_a_match_that_the_inbox_did_not_yet_show_is_resigned_later(backend):
    path, _, _ = started_match()
    A.send("DELETE", "/v1/me")
    relay(path)
    sweep(backend)
    assert B.get(path)["winner_id"] == "b"


def test_the_token_of_a_deleted_account_starts_nothing_and_organises_nothing():
    open_cup, begun = opened(A, B, ORGANISER), running(A, B)
    lobby = f"/v1/matches/{ORGANISER.post('/v1/matches')['match']['id']}"
    ORGANISER.send("DELETE", "/v1/me")
    responses = (
        ORGANISER.get("/v1/me"),
        ORGANISER.send("PATCH", "/v1/me", {"name": "Otter"}),
        ORGANISER.post("/v1/me/tickets"),
        ORGANISER.post("/v1/matches"),
        ORGANISER.post(f"{lobby}/join"),
        ORGANISER.post("/v1/tournaments", CUP),
        ORGANISER.send("PATCH", open_cup, {"name": "Vase"}),
        *(ORGANISER.post(f"{open_cup}/{command}") for command in ("join", "withdraw", "start")),
        ORGANISER.post(f"{begun}/cancel"),
        ORGANISER.post(f"{begun}/disqualify", {"player_id": "a", "reason": "Spite"}),
    )
    assert [each.problem for each in responses] == [(401, "account_deleted")] * 12


def totals():
    items = client("dynamodb").scan(TableName="ViewsTable")["Items"]
    return sorted(item["sk"]["S"] for item in items if item["sk"]["S"].startswith("tally#"))


@pytest.mark.parametrize("missing", ["listing", "own list"])
def test_dice_totals_go_and_neither_a_late_match_nor_a_rebuild_brings_them_back(backend, missing):
    cup = running(A, B)
    final, late = f"/v1/matches/{A.get(cup)['me']['match_id']}", lost_by(B)
    B.post(f"{final}/resign")
    relay(final, cup)
    assert totals() == ["tally#a", "tally#a", "tally#b", "tally#b"]
    # Earlier releases listed no total, and the list of tournaments may be behind.
    views = Table("VIEWS_TABLE")
    if missing == "listing":
        views.update({"pk": cup.rpartition("/")[2], "sk": "tally#a"}, "REMOVE #listing")
    else:
        views.delete({"pk": "a", "sk": cup.rpartition("/")[2]})

    A.send("DELETE", "/v1/me")
    relay(late)
    assert (totals(), B.get("/v1/players/b/dice")["matches"]) == (["tally#b"] * 2, 2)
    for item in list(views.scan()):
        views.delete({"pk": item["pk"], "sk": item["sk"]})
    rebuild_all(backend)
    assert (totals(), B.get("/v1/players/b/dice")["matches"]) == (["tally#b"] * 2, 2)


def test_a_deletion_between_reading_and_writing_the_totals_wins(backend, monkeypatch):
    path, count = lost_by(B), backend.projections.put_once

    def overtaken(*arguments):
        backend.profiles.delete("a", backend.clock.now(), "a")
        return count(*arguments)

    monkeypatch.setattr(backend.projections, "put_once", overtaken)
    RELAY.rebuild(backend, path.rpartition("/")[2])
    assert totals() == ["tally#b"]


def test_a_deletion_that_keeps_failing_counts_as_overdue(backend, user_pool, monkeypatch):
    def down(username):
        raise Unavailable("throttled")

    monkeypatch.setattr(backend.pool, "delete", down)
    assert A.send("DELETE", "/v1/me").status == 503
    for _ in range(6):
        assert overdue(backend) == []
        sweep(backend)
    sweep(backend)
    assert overdue(backend) == ["deleted#a#a"]
