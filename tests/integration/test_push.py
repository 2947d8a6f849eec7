import base64
import json
import os
from contextlib import ExitStack
from datetime import timedelta
from unittest import mock

import http_ece
import pytest
from botocore.stub import Stubber
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from moto.sns.models import sns_backends

from pokerdice.aws import web_push
from pokerdice.aws.sdk import client
from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.service.budget.ports import Limits
from pokerdice.service.notifications.ports import Notice
from pokerdice_cli.admin import closing
from tests.support.lambdas import A, B, C, Caller, advance, notify, relay, started_match, sweep
from tests.support.organiser import ORGANISER, opened, running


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
    alert = {"title": "Poker Dice", "body": "It is your turn against a player."}
    assert apple == fields | {"aps": {"alert": alert, "sound": "default"}}
    assert google["fcmV1Message"]["message"]["android"]["notification"] == {"tag": fields["id"]}
    assert google["fcmV1Message"]["message"]["data"] == fields | {"version": "5"}


def test_a_dead_token_is_dropped(backend, phones):
    path, opener, other = started_match()
    endpoints()[f"token-{opener.id}"].attributes["Enabled"] = "false"
    notify(path)
    sweep(backend)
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
    opener.post(f"{path}/resign")
    notify(path)
    assert notices(opener) == ["match_over"]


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
        for _ in "" if is_kept else "ab":
            sns.add_client_error("publish", code, message)
            sns.add_response("delete_endpoint", {})
        notify(path)
        sweep(backend)
        sns.assert_no_pending_responses()
    assert [len(backend.devices.of(player)) for player in "ab"] == [is_kept] * 2


def test_a_reminder_goes_out_once_with_a_quarter_of_the_time_left(backend, phones):
    path, opener, other = started_match(turn_seconds=3600)
    notify(path)
    backend.clock.skip(minutes=43)
    sweep(backend)
    assert notices(opener) == ["your_turn"]
    backend.clock.skip(minutes=1)
    for _ in range(3):
        sweep(backend)
        notify(path)
    assert (notices(opener), notices(other)) == (["your_turn", "deadline_near"], [])


@pytest.mark.parametrize(("turn_seconds", "moves"), [(3599, False), (3600, True)])
def test_a_short_clock_or_a_turn_that_was_played_has_no_reminder(
    backend, phones, turn_seconds, moves
):
    path, opener, _ = started_match(turn_seconds=turn_seconds)
    notify(path)
    for move in ("roll", "settle") * moves:
        opener.post(f"{path}/{move}")
    backend.clock.skip(minutes=50)
    sweep(backend)
    assert notices(opener) == ["your_turn"]


def test_a_tournament_is_told_in_each_players_language_with_names(phones):
    A.send("PATCH", "/v1/me", {"name": "Otter"})
    A.send("PATCH", "/v1/me", {"language": "nb"})
    B.send("PATCH", "/v1/me", {"name": "Lynx"})
    cup = running(A, B)
    match = f"/v1/matches/{A.get(cup)['me']['match_id']}"
    notify(cup, match)
    B.post(f"{match}/resign")
    relay(match, cup)
    notify(match, cup)

    def texts(player):
        shown = (each["fcmV1Message"]["message"] for each in pushed(f"token-{player.id}", "GCM"))
        return ["{title}: {body}".format(**each["notification"]) for each in shown]

    assert texts(A) == [
        "Cup: Turneringen din har startet.",
        "Cup: Neste kamp er klar. Du møter Lynx.",
        "Cup: Du vant mot Lynx.",
        "Cup: Du er mester!",
    ]
    assert texts(B)[2:] == [
        "Cup: Your match against Otter is over.",
        "Cup: You are out of the tournament.",
        "Cup: The champion is Otter.",
    ]


@pytest.mark.parametrize("fault", [None, "push.send", "devices.of"])
def test_each_device_is_told_in_its_own_language_also_from_the_outbox(backend, fault):
    switch_on()
    A.send("PATCH", "/v1/me", {"name": "Otter"})
    B.send("PATCH", "/v1/me", {"language": "nb"})
    for device, language in {"phone": "nb", "laptop": "en", "app": None}.items():
        body = {"platform": "fcm", "token": device, "language": language}
        assert B.send("PUT", f"/v1/me/devices/{device}", body).status == 200
    match = A.post("/v1/matches", {"invite": [B.id]})["match"]["id"]
    with ExitStack() as faults:
        if fault:
            port, method = fault.split(".")
            down = mock.patch.object(getattr(backend, port), method, side_effect=Unavailable)
            faults.enter_context(down)
        notify(match)
    backend.clock.skip(seconds=10)
    sweep(backend)

    def texts(token):
        shown = (each["fcmV1Message"]["message"] for each in pushed(token, "GCM"))
        return ["{title}: {body}".format(**each["notification"]) for each in shown]

    assert texts("phone") == texts("app") == ["Pokerterninger: Du er utfordret av Otter."]
    assert texts("laptop") == ["Poker Dice: You are challenged by Otter."]


def test_an_invited_player_hears_of_the_challenge(phones):
    notify(A.post("/v1/matches", {"invite": ["b"]})["match"]["id"])
    assert (notices(A), notices(B)) == ([], ["challenge"])


# JSON takes the most bytes for one of these, whether it escapes them or not.
@pytest.mark.parametrize("letter", ["\U0001f3b2", "\u20ac", '"', "\\"])
def test_the_longest_legal_texts_fit_every_platforms_4096_bytes(backend, monkeypatch, letter):
    def longest(send):
        """Found by asking, so that a limit which is raised is tested too."""
        return next(
            letter * n for n in (2000, 1000, 501, 500, 101, 100, 33, 32) if send(letter * n)
        )

    switch_on()
    switch_on("PUSH_APNS", "APNS")
    # A browser has fetched the key before it subscribes.
    assert backend.web_push.key_pair["public"]
    posted, browser = [], ec.generate_private_key(ec.SECP256R1())
    monkeypatch.setattr(
        web_push, "request", lambda _, url, body, sent: (posted.append(body) or 201, b"")
    )
    public = browser.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": base64.urlsafe_b64encode(public).decode(), "auth": "A" * 22}
    subscription = json.dumps({"endpoint": "https://web.push.apple.com/x", "keys": keys})
    for platform, token in (("web", subscription), ("apns", "ab"), ("fcm", "android")):
        register(A, token, platform, device=platform)
    name = longest(lambda text: A.send("PATCH", "/v1/me", {"name": text}).status == 200)
    others = [Caller(id) for id in "bcdef"]
    for each in others:
        each.send("PATCH", "/v1/me", {"name": name})
    cup = opened(A, *others, table_size=6)
    title = longest(lambda text: ORGANISER.send("PATCH", cup, {"name": text}).status == 200)
    text = longest(lambda text: ORGANISER.post(f"{cup}/announcements", {"text": text}).status < 300)
    ORGANISER.post(f"{cup}/start")
    relay(cup)
    notify(cup, A.get(cup)["me"]["match_id"])

    read = [
        json.loads(http_ece.decrypt(b, private_key=browser, auth_secret=bytes(16))) for b in posted
    ]
    assert {each["title"] for each in read} == {title}
    assert {text, f"Your next match is ready. You play {', '.join([name] * 5)}."} < {
        each["body"] for each in read
    }
    native = [
        json.loads(message)[platform].encode()
        for token, platform in (("ab", "APNS"), ("android", "GCM"))
        for message in endpoints()[token].messages.values()
    ]
    assert len(native) == 2 * len(posted)
    assert max(map(len, posted + native)) <= 4096


def test_a_push_service_gets_one_token_of_twelve_hours_until_that_is_nearly_out(
    backend, monkeypatch
):
    tokens = []
    monkeypatch.setattr(
        web_push,
        "request",
        lambda _, url, body, sent: (tokens.append(sent["Authorization"]) or 201, b""),
    )
    browser = ec.generate_private_key(ec.SECP256R1()).public_key()
    public = browser.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    keys = {"p256dh": base64.urlsafe_b64encode(public).decode(), "auth": "A" * 22}
    apple, google = "https://web.push.apple.com", "https://fcm.googleapis.com"
    lives = []
    for service, hours in ((apple, 0), (google, 0), (apple, 10), (apple, 1.5)):
        backend.clock.skip(hours=hours)
        subscription = json.dumps({"endpoint": f"{service}/{len(tokens)}", "keys": keys})
        backend.push.send(subscription, Notice("your_turn", "m_1", 1, "Title", "Text"))
        claims = json.loads(base64.urlsafe_b64decode(tokens[-1].split(".")[1] + "=="))
        lives.append(
            (claims["aud"], round((claims["exp"] - backend.clock.now().timestamp()) / 3600))
        )
    assert lives == [(apple, 12), (google, 12), (apple, 2), (apple, 12)]
    assert tokens[0] == tokens[2]


def test_a_stack_that_takes_over_repeats_no_push_and_loses_no_warning(backend, phones, monkeypatch):
    monkeypatch.setattr(backend, "gateways", mock.Mock())
    path, opener, other = started_match(turn_seconds=3600)
    relay(path)
    notify(path)
    deployment = mock.MagicMock(
        limits=Limits(20, 200, 20), **{"reader_state.return_value": "Enabled"}
    )
    closing.close(deployment, backend)
    for item in list(backend.views.scan()):
        backend.views.delete({"pk": item["pk"], "sk": item["sk"]})
    assert closing.reopen(deployment, backend) == []
    sweep(backend)
    backend.clock.skip(minutes=46)
    sweep(backend)
    assert notices(opener) == ["your_turn", "deadline_near"]
    for move in ("roll", "settle"):
        opener.post(f"{path}/{move}")
    notify(path)
    assert (len(notices(opener)), notices(other)) == (2, ["your_turn"])


def test_a_member_is_invited_to_the_next_edition_with_its_start_and_a_tap_opens_it(backend, phones):
    start = backend.clock.now().replace(hour=19, minute=0, second=0) + timedelta(days=2)
    cup = opened(A, B, starts_at=start.isoformat(), repeat_days=7, time_zone="UTC")
    relay(cup)
    ORGANISER.post(f"{cup}/start")
    relay(cup)
    edition = A.get(cup)
    relay(edition["series_id"], edition["next_id"])
    relay(edition["series_id"])
    notify(edition["series_id"])
    [invitation] = (each for each in pushed("token-a") if each["type"] == "invitation")
    assert invitation["id"] == edition["next_id"]
    texts = [
        each["fcmV1Message"]["message"]["notification"]["body"] for each in pushed("token-a", "GCM")
    ]
    when = f"{start + timedelta(days=7):%Y-%m-%d} 19:00 (UTC)"
    assert texts == [f"The next edition is open for you to join. It starts {when}."]
