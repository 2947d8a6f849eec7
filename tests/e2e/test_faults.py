"""A few of the simulation's faults, on the real template."""

import pytest

from pokerdice_cli.autoplay import play_tournament, play_turns
from pokerdice_cli.demo import open_tournament
from pokerdice_cli.local import deploy
from pokerdice_cli.local.stack import install, local_stack
from tests.support.journeys import finish_match, start_match, verified
from tests.support.raw_client import Service
from tests.support.waiting import until

CUP = {"name": "Cup", "format": "single_elimination", "match": {"length": 3}}


@pytest.fixture(scope="module")
def stack():
    with local_stack() as running:
        yield running


@pytest.fixture
def players(stack):
    service = Service(stack.api_url)
    return [service.sign_in(name) for name in ("Otter", "Lynx", "Heron", "Ibex")]


@pytest.mark.journey
def test_a_tournament_ends_though_every_execution_is_stopped(stack, players):
    workflows = stack.emulator.client("stepfunctions")
    machine = {"stateMachineArn": stack.deployment.outputs["MatchWorkflowArn"]}
    cup = open_tournament(players, CUP)

    def executions(status):
        return workflows.list_executions(**machine, statusFilter=status)["executions"]

    until(lambda: len(executions("RUNNING")) == 2)
    for execution in executions("RUNNING"):
        until(lambda: players[0].get(f"/v1/matches/{execution['name'][:-2]}")["turn"])  # noqa: B023
        workflows.stop_execution(executionArn=execution["executionArn"])
    for slot in play_tournament(players, cup):
        assert verified(players[0], slot["match_id"]).winner_id == slot["winner_id"]
    # A stopped execution is replaced only if a clock runs out, so the final's may be the only one.
    until(lambda: executions("SUCCEEDED") and not executions("RUNNING"))


def test_play_goes_on_when_the_relay_has_been_off(stack, players):
    match = start_match(*players[:2])
    path = f"/v1/matches/{match['id']}"
    until(
        lambda: [
            item["deadline"] for item in players[0].items("/v1/me/matches") if item["deadline"]
        ]
    )
    stack.deployment.switch_readers("RelaySource", on=False)
    try:
        assert play_turns({each.id: each for each in players}, match["id"])["turn"] is None
        # The sweeper knows of a new log without the relay, and gets it going.
        other = players[2].post("/v1/matches", {"bots": 1})["match"]["id"]
        assert until(lambda: players[2].get(f"/v1/matches/{other}")["round"]) == 1
    finally:
        stack.deployment.switch_readers("RelaySource", on=True)
    until(lambda: players[0].get(path)["round"] == 2)
    assert finish_match(players, match["id"]).status == "finished"


def test_a_deployment_in_mid_match_does_not_break_it(stack, players, monkeypatch):
    def code():
        name = stack.deployment.resources["ConductorFunction"]
        function = stack.emulator.client("lambda").get_function_configuration(FunctionName=name)
        return {function["CodeSha256"], function["Layers"][0]["Arn"]}

    match = start_match(*players[:2])
    players[match["turn"]["seat"]].post(f"/v1/matches/{match['id']}/roll")
    before, real_zip = code(), deploy._zip
    # A zip's comment makes it a new file to CloudFormation, as a change to the code would.
    monkeypatch.setattr(deploy, "_zip", lambda *a, **k: real_zip(*a, **k)[:-2] + b"\x03\x00new")
    assert install(stack.emulator, "pokerdice", {}).api_url == stack.api_url
    assert not code() & before
    assert finish_match(players, match["id"]).status == "finished"
