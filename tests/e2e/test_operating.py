"""What the manual tells an operator to do, on one emulator."""

import json
import re
from dataclasses import replace

import pytest
from samtranslator.yaml_helper import yaml_parse

from pokerdice_cli.autoplay import play_tournament
from pokerdice_cli.demo import open_tournament
from pokerdice_cli.local import gaps
from pokerdice_cli.local.emulator import loopback_environment, run_emulator
from pokerdice_cli.local.stack import install
from pokerdice_client import Refused
from tests.support.journeys import finish_match, pool_tokens, start_match
from tests.support.raw_client import Player, Service
from tests.support.template import ROOT, TEMPLATE
from tests.support.terminal import pokerdice
from tests.support.waiting import until

KEPT = {
    "ExistingLogTable": "LogTableName",
    "ExistingLogStreamArn": "LogStreamArn",
    "ExistingPlayersTable": "PlayersTableName",
    "ExistingUserPoolId": "UserPoolId",
    "ExistingUserPoolClientId": "UserPoolClientId",
}


@pytest.fixture(scope="module")
def emulator(tmp_path_factory):
    with run_emulator(tmp_path_factory.mktemp("emulator")) as running:
        yield running


@pytest.fixture(scope="module")
def stack(emulator):
    installed = install(emulator, "pokerdice", {"EventBusName": "default"})
    with gaps.sweeping(installed.deployment):
        yield installed


@pytest.fixture
def admin(emulator):
    def run(*arguments, code=0):
        environment = loopback_environment(emulator.endpoint)
        exit_code, shown = pokerdice("admin", *arguments, env=environment)
        assert exit_code == code, shown
        return shown

    return run


@pytest.fixture(scope="module")
def queue(emulator):
    """Gives a function that makes a rule with a queue, which gives one that reads that queue."""
    sqs, events = emulator.client("sqs"), emulator.client("events")

    def subscribe(name, pattern):
        url, heard = sqs.create_queue(QueueName=name)["QueueUrl"], []
        arn = sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["QueueArn"])["Attributes"]
        events.put_rule(Name=name, EventPattern=json.dumps(pattern))
        events.put_targets(Rule=name, Targets=[{"Id": "queue", "Arn": arn["QueueArn"]}])

        def read():
            received = sqs.receive_message(QueueUrl=url, MaxNumberOfMessages=10)
            heard.extend(json.loads(each["Body"]) for each in received.get("Messages", []))
            return list({each["detail"]["id"]: each for each in heard}.values())

        return read

    return subscribe


def test_the_check_passes_and_leaves_no_trace_but_its_log(stack, admin, queue):
    published = queue("after-the-check", {"source": ["pokerdice"]})
    shown = admin("check")
    parts = re.findall(r"^ok +(\w+)", shown, re.MULTILINE)
    assert {"Quotas", "Event", "Tokens", "Socket", "Workflow", "Clock", "Log", "Deletion"} <= set(
        parts
    )
    assert '"items": []' in admin("stats", "--json")
    assert published() == []
    assert Service(stack.api_url).sign_in("Otter").get("/v1/leaderboard")["items"] == []


@pytest.mark.journey
def test_the_check_plays_as_two_given_users_and_finds_a_missing_bus(emulator, stack, admin):
    own = install(emulator, "own-users", {"EventBusName": "missing"})
    users = [
        Player(Service(own.api_url), "", "", pool_tokens(own, name)["AccessToken"])
        for name in ("otter", "lynx")
    ]
    for user, name in zip(users, ("Otter", "Lynx"), strict=True):
        user.api.rename_me({"name": name})
    options = ["--stack", "own-users", *(f"--token={each.access_token}" for each in users)]
    assert "twice" in admin("check", *options[:-1], code=2)
    with gaps.sweeping(own.deployment):
        shown = admin("check", *options, code=1)
    assert re.findall(r"^FAILED (.+?)\. ", shown, re.M) == ["Event bus"]
    assert [each.get("/v1/me")["name"] for each in users] == ["Otter", "Lynx"]
    users[0].post("/v1/matches")
    assert '"items": []' not in admin("stats", "--json", "--stack", "own-users")

    foreign = Service(stack.api_url).sign_in("Ibex")
    shown = admin("check", *options[:-1], f"--token={foreign.access_token}", code=1)
    assert re.findall(r"^FAILED (.+?)\. ", shown, re.M) == ["Event bus", "Tokens"]


@pytest.mark.journey
def test_the_check_names_the_part_that_fails(stack, admin):
    admin("maintenance", "on")
    stack.deployment.switch_schedule(on=False)
    try:
        shown = admin("check", "--api", f"{stack.api_url}/nowhere", code=1)
        until(lambda: Service(stack.api_url).api.get_health()["status"] != "ok")
        in_maintenance = admin("check", code=1)
    finally:
        stack.deployment.switch_schedule(on=True)
        admin("maintenance", "off")
    assert re.findall(r"^FAILED (.+?)\. .*Likely cause", shown, re.M) == ["Background work", "API"]
    assert re.findall(r"^FAILED (.+?)\. ", in_maintenance, re.M) == [
        "Background work",
        "Maintenance",
    ]


def test_the_manuals_rule_hears_of_results_and_no_event_has_a_secret(stack, queue):
    [snippet] = re.findall(r"```yaml\n(.+?)```", (ROOT / "docs/integrating.md").read_text(), re.S)
    results = queue(
        "results", yaml_parse(snippet)["Resources"]["Results"]["Properties"]["EventPattern"]
    )
    everything = queue("everything", {"source": ["pokerdice"]})
    service = Service(stack.api_url)
    players = [service.sign_in(name) for name in ("Otter", "Lynx")]
    cup = open_tournament(players, {"name": "Cup", "format": "round_robin", "match": {"length": 1}})
    [slot] = play_tournament(players, cup)

    [result] = until(results)
    assert (result["detail"]["tournament_name"], result["detail"]["winner"]["id"]) == (
        "Cup",
        slot["winner_id"],
    )
    until(lambda: len(everything()) == 5)
    assert {each["detail-type"] for each in everything()} == {
        *("match_started", "match_finished", "result_recorded"),
        *("tournament_started", "tournament_finished"),
    }
    secrets = (
        players[0].get(f"/v1/matches/{slot['match_id']}")["secret"],
        players[0].get(f"/v1/tournaments/{cup}")["invite_code"],
    )
    assert not any(secret in json.dumps(everything()) for secret in secrets)


@pytest.mark.journey
def test_a_report_is_acted_on_and_the_action_is_recorded(stack, admin):
    service = Service(stack.api_url)
    reporter, rude = (service.sign_in(name) for name in ("Otter", "Rude name"))
    cup = rude.post("/v1/tournaments", {"name": "Rude cup", "format": "swiss"})["tournament"]["id"]
    for subject in ({"player_id": rude.id}, {"tournament_id": cup}):
        reporter.send("POST", "/v1/reports", json=subject | {"reason": "See the name"})
    shown = admin("reports")
    assert ("(Rude name)" in shown, "(Rude cup)" in shown) == (True, True)

    admin("rename", rude.id)
    admin("ban", rude.id, "--reason", "Twice")
    admin("hand-over", cup, reporter.id, "--reason", "The owner is banned")
    assert reporter.get(f"/v1/tournaments/{cup}")["is_organiser"] is True
    admin("take-down", cup)
    assert "no player" in admin("ban", "nobody", code=2)
    assert rude.get("/v1/me")["name"] == "Renamed player"
    with pytest.raises(Refused, match="taken this tournament down"):
        reporter.get(f"/v1/tournaments/{cup}")
    assert "There are none" in admin("reports")
    done = json.loads(admin("reports", "--actions", "--json"))["items"]
    assert [each["action"] for each in done[-4:]] == ["rename", "ban", "hand-over", "take-down"]


def test_an_import_into_another_pool_warns_and_goes_through(emulator, stack, admin, tmp_path):
    user = Player(Service(stack.api_url), "", "", pool_tokens(stack, "stoat")["AccessToken"])
    user.api.rename_me({"name": "Stoat"})
    install(emulator, "other", {})
    admin("export", tmp_path / "backup")
    assert "Its own users cannot sign in here" in admin(
        "import", tmp_path / "backup", "--stack", "other"
    )


def restored(dynamodb, table):
    """The manual's steps. A restored table has no stream."""
    name = f"{table}-restored"
    dynamodb.restore_table_to_point_in_time(
        SourceTableName=table, TargetTableName=name, UseLatestRestorableTime=True
    )
    stream = {"StreamEnabled": True, "StreamViewType": "NEW_IMAGE"}
    dynamodb.update_table(TableName=name, StreamSpecification=stream)
    return name, dynamodb.describe_table(TableName=name)["Table"]["LatestStreamArn"]


@pytest.mark.parametrize("tables", ["kept", pytest.param("restored", marks=pytest.mark.journey)])
def test_a_new_stack_takes_over_and_the_match_goes_on(emulator, admin, tables):
    old = install(emulator, f"old-{tables}", {})
    players = [Service(old.api_url).sign_in(name) for name in ("Otter", "Lynx")]
    match_id = start_match(*players, length=1)["id"]
    code = players[0].post("/v1/me/recovery-code")["code"]
    assert "Executions stopped: 1." in admin("close", "--stack", f"old-{tables}")
    parameters = {name: old.deployment.outputs[output] for name, output in KEPT.items()}
    if tables == "restored":
        dynamodb = emulator.client("dynamodb")
        log = restored(dynamodb, parameters["ExistingLogTable"])
        parameters["ExistingLogTable"], parameters["ExistingLogStreamArn"] = log
        parameters["ExistingPlayersTable"] = restored(dynamodb, parameters["ExistingPlayersTable"])[
            0
        ]
    cloudformation = emulator.client("cloudformation")
    cloudformation.delete_stack(StackName=old.deployment.name)
    cloudformation.get_waiter("stack_delete_complete").wait(
        StackName=old.deployment.name, WaiterConfig={"Delay": 1}
    )

    service = Service(install(emulator, f"new-{tables}", parameters).api_url)
    admin("open", "--stack", f"new-{tables}")
    moved = [service.sign_in_with_code(code), replace(players[1], service=service)]
    assert (moved[0].id, moved[0].get("/v1/me")["name"]) == (players[0].id, "Otter")
    assert [each["match_id"] for each in moved[1].items("/v1/me/matches")] == [match_id]
    assert finish_match(moved, match_id).status == "finished"


@pytest.mark.journey
def test_a_closed_stack_takes_no_request_and_runs_nothing_and_then_loses_no_time(emulator, admin):
    shop = install(emulator, "shop", {})
    players = [Service(shop.api_url).sign_in(name) for name in ("Otter", "Lynx")]
    match = start_match(*players, length=1)

    gateways = emulator.client("apigatewayv2")
    # The emulator does not give back the throttles that come from a template.
    routes = TEMPLATE["Resources"]["Api"]["Properties"]["RouteSettings"]
    for api, stage, settings in (
        ("Api", "$default", routes),
        ("SocketApi", "live", {}),
    ):
        gateways.update_stage(
            ApiId=shop.deployment.resources[api],
            StageName=stage,
            DefaultRouteSettings={"ThrottlingRateLimit": 200, "ThrottlingBurstLimit": 400},
            RouteSettings={
                route: {"ThrottlingRateLimit": 2, "ThrottlingBurstLimit": 40} for route in settings
            },
        )

    def rates():
        found = []
        for api in ("Api", "SocketApi"):
            [stage] = gateways.get_stages(ApiId=shop.deployment.resources[api])["Items"]
            for each in (stage["DefaultRouteSettings"], *stage["RouteSettings"].values()):
                found.append((each["ThrottlingRateLimit"], each["ThrottlingBurstLimit"]))
        return found

    for count in (1, 0):
        assert f"Executions stopped: {count}." in admin("close", "--stack", "shop")
    assert rates() == [(0, 0)] * (2 + len(routes))
    status = admin("status", "--stack", "shop")
    assert (status.count("disabled"), "closed.\nMaintenance: on" in status) == (3, True)
    for command in (["rebuild"], ["maintenance", "off"]):
        assert "The stack is closed" in admin(*command, "--stack", "shop", code=1)

    admin("open", "--stack", "shop")
    assert {*rates()} == {(200, 400), (20, 40), (1, 10), (20, 400), (20, 100), (50, 400)}
    assert "disabled" not in admin("status", "--stack", "shop")
    turn = players[0].get(f"/v1/matches/{match['id']}")["turn"]
    assert turn["deadline"] > match["turn"]["deadline"]
    assert finish_match(players, match["id"]).status == "finished"


def test_an_own_domain_is_the_address(emulator):
    certificate = emulator.client("acm").request_certificate(DomainName="dice.example")
    parameters = {"DomainName": "dice.example", "CertificateArn": certificate["CertificateArn"]}
    deployment = install(emulator, "own", parameters).deployment
    [mapping] = emulator.client("apigatewayv2").get_api_mappings(DomainName="dice.example")["Items"]
    assert (deployment.outputs["ApiUrl"], mapping["ApiId"]) == (
        "https://dice.example",
        deployment.resources["Api"],
    )
    assert deployment.outputs["DomainTarget"]
