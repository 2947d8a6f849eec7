import json
import os

import pytest
from botocore.stub import Stubber
from moto.sns.models import sns_backends

from pokerdice.aws.sdk import client
from tests.integration.lambdas import A, B, C, advance, notify, started_match
from tests.integration.organiser import running


def switch_on(variable="PUSH_FCM", platform="GCM"):
    os.environ[variable] = client("sns").create_platform_application(
        Name="app", Platform=platform, Attributes={}
    )["PlatformApplicationArn"]


def register(player, token=None, platform="fcm", device="phone"):
    body = {"platform": platform, "token": token or f"token-{player.id}"}
    assert player.send("PUT", f"/v1/me/devices/{device}", body).status == 200


def endpoints():
    known = sns_backends["123456789012"]["us-east-1"].platform_endpoints.values()
    return {endpoint.token: endpoint for endpoint in known}


def pushed(token, platform="default"):
    messages = endpoints()[token].messages.values()
    return [json.loads(json.loads(message)[platform]) for message in messages]


def notices(player):
    return [notice["type"] for notice in pushed(f"token-{player.id}")]


@pytest.fixture
def phones():
    switch_on()
    register(A)
    register(B)


def test_one_notice_a_turn_however_many_rolls_and_repeats(phones):
    path, opener, other = started_match()
    for command in ("roll", "roll", "settle"):
        notify(path, path)
        opener.post(f"{path}/{command}")
    notify(path)
    notify(path)
    assert (notices(opener), notices(other)) == (["your_turn"], ["your_turn"])
    opener.post(f"{path}/resign")
    notify(path)
    notify(path)
    assert notices(opener) == notices(other) == ["your_turn", "match_over"]


def test_a_missed_turn_is_a_warning(backend, phones):
    path, opener, other = started_match()
    opener.post(f"{path}/roll")
    backend.clock.skip(hours=25)
    advance(path)
    notify(path)
    assert (notices(opener), notices(other)) == (["missed_turn"], ["your_turn"])


def test_entrants_hear_that_their_tournament_has_started(phones):
    path = running(A, C)
    notify(path)
    notify(path)
    assert (notices(A), notices(B)) == (["tournament_started"], [])


def test_each_platform_gets_the_type_the_id_and_the_version():
    switch_on()
    switch_on("PUSH_APNS", "APNS")
    path, opener, _ = started_match()
    register(opener, "android")
    register(opener, "AB12", "apns", device="tablet")
    notify(path)
    fields = {"type": "your_turn", "id": A.get(path)["id"], "version": 5}
    [apple], [google] = pushed("ab12", "APNS"), pushed("android", "GCM")
    assert apple == fields | {"aps": {"alert": "It is your turn.", "sound": "default"}}
    assert google["fcmV1Message"]["message"]["data"] == fields | {"version": "5"}


def test_a_dead_token_is_dropped(backend, phones):
    path, opener, other = started_match()
    endpoints()[f"token-{opener.id}"].attributes["Enabled"] = "false"
    notify(path)
    assert (backend.devices.of(opener.id), list(endpoints())) == ([], [f"token-{other.id}"])


def test_a_token_that_moves_stops_notifying_its_first_player():
    switch_on()
    path, opener, other = started_match()
    register(opener, "shared")
    register(other, "shared")
    notify(path)
    assert pushed("shared") == []
    assert opener.send("DELETE", "/v1/me/devices/phone").status == 204
    opener.post(f"{path}/resign")
    notify(path)
    assert [notice["type"] for notice in pushed("shared")] == ["match_over"]


def test_a_new_token_replaces_the_devices_old_one(phones):
    register(A, "newer")
    assert set(endpoints()) == {"token-b", "newer"}


def test_a_device_that_was_registered_with_push_off_is_notified_once_it_is_on():
    path, opener, _ = started_match()
    register(opener)
    notify(path)
    assert endpoints() == {}
    switch_on()
    notify(path)
    assert notices(opener) == ["your_turn"]


@pytest.mark.parametrize(
    ("code", "message", "is_kept"),
    [
        ("InvalidParameter", "TargetArn Reason: No endpoint found for the target arn", False),
        ("InvalidParameter", "Message too long", True),
        ("PlatformApplicationDisabled", "Platform application is disabled", True),
    ],
)
def test_only_an_error_of_the_tokens_own_drops_it(backend, phones, code, message, is_kept):
    path, _, _ = started_match()
    A.post(f"{path}/resign")
    with Stubber(client("sns")) as sns:
        for _ in "ab":
            sns.add_client_error("publish", code, message)
            if not is_kept:
                sns.add_response("delete_endpoint", {})
        notify(path)
        sns.assert_no_pending_responses()
    assert [len(backend.devices.of(player)) for player in "ab"] == [is_kept] * 2
