"""The real state machine, with the real handlers."""

import json
import os
import subprocess
import sys
from unittest import mock

import pytest
from moto.awslambda.models import LambdaFunction

from pokerdice.aws.sdk import client
from pokerdice.match.logfile import read_log
from pokerdice.match.verify import verify
from pokerdice.service.matches import workflow
from tests.support.lambdas import ONE_AT_A_TIME, A, B, Caller, invoke, play_round, records, relay
from tests.support.organiser import ORGANISER, running
from tests.support.releases import LAST, python_path_of
from tests.support.template import ROOT
from tests.support.waiting import until

pytestmark = pytest.mark.usefixtures("real_workflow")


def start(**options):
    path = f"/v1/matches/{A.post('/v1/matches', options)['match']['id']}"
    B.post(f"{path}/join")
    relay(path)
    return path


def executions():
    listed = client("stepfunctions").list_executions(stateMachineArn=os.environ["MATCH_WORKFLOW"])
    return sorted(listed["executions"], key=lambda execution: execution["name"])


def play_out(path):
    while A.get(path)["status"] == "playing":
        until(lambda: A.get(path)["turn"])
        play_round(path)
        relay(path)
    return ended(path)


def ended(path):
    until(lambda: executions()[-1]["status"] != "RUNNING")
    last = client("stepfunctions").describe_execution(executionArn=executions()[-1]["executionArn"])
    assert last["status"] == "SUCCEEDED"
    match = verify(read_log(A.get(f"{path}/replay").text.encode()))
    assert json.loads(last["output"])["score"] == [seat.wins for seat in match.seats]
    return match


@pytest.mark.parametrize(("format", "wins"), [("best_of", 3), ("first_to", 5)])
def test_one_execution_runs_a_match_to_its_end(format, wins):
    match = play_out(start(format=format, length=5))
    assert match.seats[match.winner].wins == wins
    [execution] = executions()
    history = client("stepfunctions").get_execution_history(executionArn=execution["executionArn"])
    entered = [
        e["stateEnteredEventDetails"]["name"]
        for e in history["events"]
        if "stateEnteredEventDetails" in e
    ]
    assert entered == ["PlayRound", "Over?", "Done"]


@pytest.mark.parametrize(("release", "state"), [(1, "AwaitPlayers"), (2, "PlayRound")])
def test_an_execution_of_a_released_definition_runs_to_its_end(release, state):
    arn, workflows = os.environ["MATCH_WORKFLOW"], client("stepfunctions")
    today = json.loads(workflows.describe_state_machine(stateMachineArn=arn)["definition"])
    conductor = today["States"]["PlayRound"]["Parameters"]["FunctionName"]
    released = (ROOT / f"tests/fixtures/match-v{release}.asl.json").read_text()
    workflows.update_state_machine(
        stateMachineArn=arn, definition=released.replace("${ConductorArn}", conductor)
    )
    assert play_out(start(length=3)).status == "finished"
    [execution] = executions()
    history = workflows.get_execution_history(executionArn=execution["executionArn"])
    assert state in str(history)


_CALL = """import importlib, json, sys, types
context = types.SimpleNamespace(aws_request_id="call", get_remaining_time_in_millis=lambda: 60_000)
handler = importlib.import_module(f"functions.{sys.argv[1]}.handler").handler
print(json.dumps(handler(json.loads(sys.argv[2]), context)))"""


def test_the_last_releases_functions_run_todays_definition_through_a_timeout(monkeypatch, tmp_path):
    released, called = python_path_of(LAST, tmp_path), []

    def call(function, event):
        command = [sys.executable, "-P", "-c", _CALL, function, json.dumps(event)]
        with ONE_AT_A_TIME:
            said = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": released})
        called.append(function)
        return said.decode().splitlines()[-1]

    monkeypatch.setattr(
        LambdaFunction, "invoke", lambda _, body, *__: call("conductor", json.loads(body))
    )
    path = f"/v1/matches/{A.post('/v1/matches', {'turn_seconds': 2})['match']['id']}"
    B.post(f"{path}/join")
    call("relay", records([path], 1))
    assert {seat.forfeit for seat in ended(path).seats} == {None, "no_show"}
    assert called.count("conductor") >= 3


def test_a_move_opens_the_next_round_itself_and_wakes_nothing(backend):
    path = start(length=3)
    until(lambda: (run := backend.runs.get(path.rsplit("/")[-1])) and run.token)
    with mock.patch.object(backend.executions, "wake") as wake:
        play_round(path)
        assert (A.get(path)["round"], bool(A.get(path)["turn"])) == (2, True)
        relay(path)
    assert not wake.called


def test_it_is_woken_when_a_deadline_comes_forward(backend):
    cup = running(A, B)
    relay(cup)
    match_id = A.get(cup)["me"]["match_id"]
    relay(match_id)
    path = f"/v1/matches/{match_id}"
    mover = Caller(until(lambda: A.get(path)["turn"])["player_id"])
    until(lambda: backend.runs.get(match_id).token)
    ORGANISER.post(f"{cup}/slots/1/extend", {"seconds": 7 * 86_400, "reason": "Ill"})
    relay(cup)
    # As after its first timeout.
    late = backend.match_logs.load(match_id).state
    workflow.wake_or_start(backend, late)
    until(lambda: backend.runs.get(match_id).until == late.due_at)

    for move in ("roll", "settle"):
        mover.post(f"{path}/{move}")
    relay(match_id)
    sooner = backend.match_logs.load(match_id).state.due_at
    assert sooner < late.due_at
    until(lambda: backend.runs.get(match_id).until == sooner)


@pytest.mark.parametrize(("timeout", "woken"), [(3000, False), (3640, False), (30 * 86_400, True)])
def test_it_does_not_sleep_as_long_as_it_was_told_in_a_pause(backend, timeout, woken):
    match_id = A.post("/v1/matches", {"turn_seconds": 3600})["match"]["id"]
    B.post(f"/v1/matches/{match_id}/join")
    with mock.patch.object(backend.executions, "wake") as wake:
        invoke("conductor", {"match_id": match_id, "token": "token", "wait_seconds": timeout})
    assert wake.called == woken


def test_the_state_tells_the_conductor_its_timeout():
    with mock.patch.object(workflow, "await_players", wraps=workflow.await_players) as called:
        start(turn_seconds=3600)
        until(lambda: called.called)
    assert called.call_args.args[3] == 3600


def test_the_workflow_alone_enforces_the_clock():
    match = ended(start(turn_seconds=2))
    assert {seat.forfeit for seat in match.seats} == {None, "no_show"}
    # A timeout leads on to ExpireTurn. Were it retried, one state would schedule two tasks.
    history = client("stepfunctions").get_execution_history(
        executionArn=executions()[0]["executionArn"]
    )
    steps = [event["type"] for event in history["events"]]
    assert "TaskTimedOut" in steps
    assert steps.count("TaskScheduled") == steps.count("TaskStateEntered")


def test_a_stopped_execution_is_replaced(backend):
    path = start(length=3)
    until(lambda: (run := backend.runs.get(path.rsplit("/")[-1])) and run.token)
    client("stepfunctions").stop_execution(executionArn=executions()[0]["executionArn"])
    relay(path)
    backend.clock.skip(days=1, minutes=1)
    until(lambda: invoke("sweeper", {"grace_seconds": 0}) or len(executions()) == 2)
    assert ended(path).status == "finished"
    assert [execution["name"][-2:] for execution in executions()] == ["-0", "-1"]
