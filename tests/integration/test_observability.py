"""What an operator can see: log lines and metrics."""

import io
import json

import pytest
from botocore.stub import Stubber

from pokerdice.aws.runtime import logger
from pokerdice.aws.sdk import client
from tests.support.lambdas import NOBODY, A, B, holder_of, invoke, lost_by, relay, started_match


@pytest.fixture
def logged():
    """Call it for the lines since the last call."""
    stream = io.StringIO()
    before = logger.registered_handler.setStream(stream)

    def take():
        text = stream.getvalue()
        stream.seek(0)
        stream.truncate()
        return [json.loads(line) for line in text.splitlines()]

    yield take
    logger.registered_handler.setStream(before)


@pytest.fixture
def sweep(capsys, monkeypatch):
    """Runs the sweeper, and returns its metrics."""
    monkeypatch.setenv("POWERTOOLS_SERVICE_NAME", "my-stack")

    def run():
        capsys.readouterr()
        invoke("sweeper", {"grace_seconds": 10})
        found = {}
        for line in map(json.loads, capsys.readouterr().out.splitlines()):
            for group in line.get("_aws", {}).get("CloudWatchMetrics", []):
                assert (group["Namespace"], group["Dimensions"]) == ("pokerdice", [["service"]])
                assert line["service"] == "my-stack"
                found |= {each["Name"]: sum(line[each["Name"]]) for each in group["Metrics"]}
        return found

    return run


def test_a_request_is_one_line_with_its_ids(logged):
    match_id = A.post("/v1/matches")["match"]["id"]
    B.post(f"/v1/matches/{match_id}/roll")
    fields = ("correlation_id", "match_id", "route", "status", "code")
    assert [[line.get(name) for name in fields] for line in logged()] == [
        ["example-request", match_id, "POST /v1/matches", 201, None],
        ["example-request", match_id, "POST /v1/matches/{match_id}/roll", 403, "not_seated"],
    ]


def test_a_fault_is_in_its_requests_line_and_not_in_the_answer(logged, backend, monkeypatch):
    monkeypatch.setattr(backend.log, "read_back", lambda *_, **__: 1 / 0)
    answer = A.post("/v1/matches")
    [line] = logged()
    assert (line["level"], line["status"], answer.status) == ("ERROR", 500, 500)
    assert "ZeroDivisionError" in line["exception"]
    assert "ZeroDivisionError" not in answer.text


def test_no_token_is_logged(logged, user_pool):
    guest = NOBODY.post("/v1/auth/guest", {"name": "Otter"})
    NOBODY.post("/v1/auth/refresh", {"refresh_token": guest["refresh_token"]})
    NOBODY.post("/v1/auth/refresh", {"refresh_token": "a secret, mistyped"})
    A.send("PUT", "/v1/me/devices/phone", {"platform": "fcm", "token": "a-secret-too"})
    ticket = holder_of(guest).post("/v1/me/tickets")["ticket"]
    assert NOBODY.get("/v1/me", authorization="Bearer secret").status == 401
    lines = logged()
    assert len(lines) == 6
    for secret in (guest["refresh_token"], guest["access_token"], ticket, "secret"):
        assert secret not in str(lines)


def test_an_idle_stack_sends_one_metric(sweep):
    assert sweep() == {"Overdue": 0}


def test_a_match_that_always_fails_is_overdue_after_five_minutes(sweep, backend, monkeypatch):
    lost_by(A)
    monkeypatch.setattr(backend.ratings, "count", lambda *_: 1 / 0)
    backend.clock.skip(minutes=4)
    assert sweep() == {"Overdue": 0, "Swept": 1, "ReconcileFailures": 1}
    backend.clock.skip(minutes=2)
    assert sweep()["Overdue"] == 1


def test_a_match_whose_execution_cannot_be_woken_is_advanced_by_the_sweeper(sweep, backend):
    path = f"/v1/matches/{A.post('/v1/matches')['match']['id']}"
    B.post(f"{path}/join")
    relay(path)
    backend.clock.skip(minutes=1)
    sweep()
    assert A.get(path)["round"] == 0
    backend.clock.skip(minutes=2)
    sweep()
    assert A.get(path)["round"] == 1


def test_a_token_that_sns_will_not_have_is_logged_without_the_token(logged, monkeypatch):
    monkeypatch.setenv("PUSH_FCM", "arn:aws:sns:us-east-1:123456789012:app/GCM/app")
    with Stubber(client("sns")) as sns:
        sns.add_client_error("create_platform_endpoint", "InvalidParameter", "Bad token: secret")
        A.send("PUT", "/v1/me/devices/phone", {"platform": "fcm", "token": "secret"})
    line = logged()[0]
    assert (line["level"], line["code"]) == ("ERROR", "InvalidParameter")
    assert line["reason"].endswith("Bad token: …")


def test_any_origin_may_read_the_public_routes_and_their_refusals_and_no_other():
    path = started_match()[0]
    answers = NOBODY.get(path.replace("/v1/", "/v1/public/")), NOBODY.get("/v1/public/matches/m_no")
    assert [(each.status, each.headers["Access-Control-Allow-Origin"]) for each in answers] == [
        (200, "*"),
        (404, "*"),
    ]
    assert "Access-Control-Allow-Origin" not in A.get(path).headers
