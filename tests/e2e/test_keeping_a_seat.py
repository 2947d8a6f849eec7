"""The cookie, the codes and Web Push, in a real browser and a real terminal."""

import base64
import json
import os
import queue
import re
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urljoin

import http_ece
import pytest
from botocore.exceptions import ClientError
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from joserfc import jwt
from joserfc.jwk import ECKey
from playwright.sync_api import expect

from pokerdice_cli.local.emulator import HOST
from pokerdice_cli.local.stack import install
from pokerdice_client import Refused
from tests.support.journeys import at_once, pool_tokens, start_match
from tests.support.phones import WHOLE_BROWSERS, Phone, against_the_bot, chromium
from tests.support.raw_client import Service
from tests.support.terminal import pokerdice
from tests.support.waiting import until


@pytest.fixture(scope="module")
def browser():
    """The headless shell allows no notifications."""
    with chromium(WHOLE_BROWSERS) as launched:
        yield launched


def encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


@pytest.mark.journey
def test_a_browser_that_erases_its_storage_is_still_signed_in(phone):
    otter = phone().arrive("Otter")
    against_the_bot(otter)
    [cookie] = otter.context.cookies()
    assert (cookie["httpOnly"], cookie["secure"], cookie["sameSite"]) == (True, True, "Strict")
    assert cookie["path"].endswith("/v1/auth")
    assert cookie["value"] not in otter.page.evaluate("JSON.stringify(localStorage)")
    otter.page.evaluate("localStorage.clear()")
    otter.page.reload()
    otter.sees("Your turn")


@pytest.mark.journey
def test_a_player_gets_back_in_by_either_code_and_signs_a_device_out(phone, stack):
    first = phone().arrive("Otter")
    first.open("tournaments/new")
    first.page.get_by_label("Name", exact=True).fill("Cup")
    first.press("Create")
    first.press("Get my code")
    recovery = first.page.locator(".code").inner_text()
    first.page.touchscreen.tap(180, 20)
    assert first.player.get("/v1/me")["has_recovery_code"] is False
    first.press("I have kept it")
    expect(first.page.get_by_role("dialog")).to_have_count(0)
    first.open("me")
    first.confirm("Make a new code", "stops working once")
    expect(first.page.locator(".code")).not_to_have_text(recovery)
    first.press("Not now")
    first.press("Add a device")

    second, third = phone(), phone()
    second.open(f"link/{first.page.locator('.code').inner_text()}")
    third.open("link")
    third.page.get_by_label("Code").fill(recovery.lower())
    for each in (second, third):
        each.press("Sign in")
        each.sees("Your matches")
        assert each.player.id == first.player.id

    token = second.player.refresh_token
    second.open("me")
    expect(second.button("Sign out")).to_have_count(3)
    second.page.get_by_role("listitem").filter(has_text="This device").get_by_role("button").click()
    second.page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    second.sees("I have played here before")
    assert len(first.player.get("/v1/me/sessions")["items"]) == 2
    with pytest.raises(Refused, match="Sign in again"):
        first.service.send("POST", "/v1/auth/refresh", json={"refresh_token": token})


def test_an_old_guests_device_that_is_signed_out_loses_its_token_at_the_pool_too(stack):
    token = pool_tokens(stack, f"guest-{1:064}")["RefreshToken"]
    otter = Service(stack.api_url).resume(token)
    [session] = otter.api.list_sessions()["items"]
    otter.api.sign_out(session["id"])
    with pytest.raises(Refused, match="Sign in again"):
        otter.refresh()
    with pytest.raises(ClientError, match="NotAuthorized"):
        stack.emulator.client("cognito-idp").initiate_auth(
            ClientId=stack.deployment.outputs["UserPoolClientId"],
            AuthFlow="REFRESH_TOKEN_AUTH",
            AuthParameters={"REFRESH_TOKEN": token},
        )


@pytest.fixture
def push_service():
    """A receiver on loopback: its address, and a queue of the headers and body of each push."""
    received = queue.Queue()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            received.put((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(201)
            self.end_headers()

    with HTTPServer((HOST, 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{HOST}:{server.server_port}", received
        server.shutdown()


def subscribed(phone, endpoint):
    """A Norwegian's phone that takes pushes at `endpoint`, and what decrypts them.

    A browser here cannot reach its push service, so the tests subscribe and deliver for it.
    """
    key, auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    subscription = {"endpoint": endpoint, "keys": {"p256dh": encode(point), "auth": encode(auth)}}
    otter = phone(permissions=["notifications"], locale="nb-NO")
    otter.page.add_init_script(
        f"PushManager.prototype.subscribe = async () => ({json.dumps(subscription)})"
    )
    otter.open("")
    otter.page.get_by_label("Navnet ditt").fill("Otter")
    with otter.page.expect_response("**/devices/*"):
        otter.press("Spill")
    return otter, lambda body: http_ece.decrypt(body, private_key=key, auth_secret=auth).decode()


def test_push_stops_when_the_device_signs_out(phone, guests, push_service):
    address, received = push_service
    otter, _ = subscribed(phone, f"{address}/leaves")
    other, decrypt = subscribed(phone, f"{address}/stays")
    invited = [otter.player.id, other.player.id]
    otter.open("me")
    otter.confirm("Logg ut", "")
    expect(otter.page.get_by_label("Navnet ditt")).to_have_value("")

    # The device that stays shows when each challenge has been dealt with.
    for challenger in guests(2):
        match_id = challenger.post("/v1/matches", {"seats": 3, "invite": invited})["match"]["id"]
        assert json.loads(decrypt(received.get(timeout=60)[1]))["id"] == match_id
    assert received.empty()


def test_a_push_is_signed_and_encrypted_and_a_tap_on_it_opens_its_match(
    phone, guests, push_service
):
    address, received = push_service
    otter, decrypt = subscribed(phone, f"{address}/1")
    [guest] = guests(1)
    match_id = guest.post("/v1/matches", {"invite": [otter.player.id]})["match"]["id"]
    headers, body = received.get(timeout=60)
    text = decrypt(body)
    assert json.loads(text)["body"] == "Du er utfordret av Guest 1."
    token, public = re.fullmatch(r"vapid t=(.+),\s*k=(.+)", headers["Authorization"]).groups()
    assert public == guest.get("/v1/config")["vapid_public_key"]
    raw = base64.urlsafe_b64decode(f"{public}==")
    signer = ECKey.import_key(
        {"kty": "EC", "crv": "P-256", "x": encode(raw[1:33]), "y": encode(raw[33:])}
    )
    assert jwt.decode(token, signer).claims["aud"] == address

    devtools, workers = otter.context.new_cdp_session(otter.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    until(lambda: devtools.send("ServiceWorker.enable") is not None and workers)
    origin = otter.page.evaluate("location.origin")
    push = {"origin": origin, "registrationId": workers[0]["registrationId"], "data": text}
    [worker] = otter.context.service_workers
    spy = """(tags) => {
        self.closed = [];
        registration.getNotifications = async () =>
            tags.map((tag) => ({tag, close: () => closed.push(tag)}));
        const show = registration.showNotification.bind(registration);
        self.shown = [];
        registration.showNotification = (title, how) => (shown.push(how), show(title, how));
    }"""
    worker.evaluate(spy, ["m_another", match_id])
    devtools.send("ServiceWorker.deliverPushMessage", push)
    [shown] = until(lambda: worker.evaluate("shown"))
    assert (shown["body"], shown["tag"]) == ("Du er utfordret av Guest 1.", match_id)
    assert worker.evaluate("closed") == [match_id]

    tap = """(tag) => dispatchEvent(Object.assign(new Event("notificationclick"),
        {notification: {tag, close() {}}, waitUntil: (work) => work.catch(() => {})}))"""
    worker.evaluate(tap, match_id)
    otter.press("Ta plass")
    otter.sees("Runde 1")

    # With the app closed. Only a real tap may open a window, so this one is opened for it.
    site = otter.page.url.partition("#")[0]
    otter.page.goto("about:blank")
    worker.evaluate("() => { clients.openWindow = async (url) => (self.opened = url) }")
    until(lambda: worker.evaluate("clients.matchAll({type: 'window'}).then((all) => !all.length)"))
    worker.evaluate(tap, match_id)
    otter.page.goto(urljoin(site, until(lambda: worker.evaluate("self.opened"))))
    otter.sees("Runde 1")


def test_an_operators_user_goes_to_the_hosted_page_and_comes_back_to_the_same_screen(
    browser, stack
):
    cognito = stack.emulator.client("cognito-idp")
    pool = {"UserPoolId": cognito.create_user_pool(PoolName="club")["UserPool"]["Id"]}
    app = {
        "ClientId": cognito.create_user_pool_client(**pool, ClientName="web")["UserPoolClient"][
            "ClientId"
        ]
    }
    cognito.admin_create_user(**pool, Username="otter", MessageAction="SUPPRESS")
    cognito.admin_set_user_password(**pool, Username="otter", Password="Passw0rd!", Permanent=True)
    parameters = {
        "ExistingUserPoolId": pool["UserPoolId"],
        "ExistingUserPoolClientId": app["ClientId"],
        "HostedSignInDomain": stack.emulator.endpoint,
    }
    url = install(stack.emulator, "club", parameters).api_url
    cognito.update_user_pool_client(
        **pool,
        **app,
        CallbackURLs=[url],
        ExplicitAuthFlows=["ALLOW_REFRESH_TOKEN_AUTH"],
        AllowedOAuthFlows=["code"],
        AllowedOAuthFlowsUserPoolClient=True,
        AllowedOAuthScopes=["openid", "aws.cognito.signin.user.admin"],
        SupportedIdentityProviders=["COGNITO"],
    )
    otter = Phone(browser, Service(url))
    otter.page.goto(f"{url}/?code=old&state=unknown")
    otter.is_told("That code or link is wrong")
    otter.open("me")
    otter.press("Sign in with your account")
    otter.page.locator("#username").fill("otter")
    otter.page.locator("#password").fill("Passw0rd!")
    otter.press("Sign in")
    # On AWS the callback is a bare host. The emulator's has a path, which needs its last slash.
    otter.page.wait_for_url(re.compile("code="))
    otter.page.goto(otter.page.url.replace("?", "/?"))
    otter.page.get_by_label("Your name").fill("Otter")
    otter.press("Play")

    otter.sees("This device")
    assert otter.player.get("/v1/me")["is_guest"] is False
    otter.context.close()


def test_eight_callers_at_once_make_four_matches(guests):
    # Another test may have left someone waiting.
    while (
        guests(1)[0].post("/v1/quick-match", {"game": "midnight"})["match"]["status"] == "waiting"
    ):
        pass
    answers = at_once(
        lambda player: player.post("/v1/quick-match", {"game": "midnight"}), guests(8)
    )
    assert list(Counter(each["match"]["id"] for each in answers).values()) == [2] * 4


def test_two_who_ask_for_a_rematch_at_once_get_the_same_match(guests):
    players = guests(2)
    path = f"/v1/matches/{start_match(*players)['id']}"
    players[0].post(f"{path}/resign")
    one, other = (each["match"] for each in at_once(lambda p: p.post(f"{path}/rematch"), players))
    assert (one["id"], {one["status"], other["status"]}) == (other["id"], {"waiting", "playing"})


def test_the_command_line_logs_in_under_any_spelling_of_the_address_and_out(
    guests, stack, tmp_path
):
    def run(*arguments, api=stack.api_url):
        return pokerdice(
            *arguments, "--api", api, env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
        )

    [guest] = guests(1)
    assert run("whoami")[0] == 1
    assert run("login", "WRONG") == (1, "That code is wrong, used or expired.\n")
    for route in ("link-codes", "recovery-code"):
        assert run("login", *guest.post(f"/v1/me/{route}")["code"].split("-"))[0] == 0
    spelled = stack.api_url.replace(HOST, "LOCALHOST").replace("%24", "$") + "/#/me"
    assert run("whoami", api=spelled) == (0, f"Signed in as Guest 1 ({guest.id}).\n")
    assert (run("logout")[0], run("whoami")[0]) == (0, 1)
