"""A device that is signed out is refused everywhere, though its access token is still valid."""

import json
import re

import pytest

from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.service.players.ports import Session
from tests.support.lambdas import A, B, Caller, connect, notify, on_socket, started_match
from tests.support.template import CLOSED_ROUTES
from tests.support.users import session_of

PHONE, LOST = (Caller("a", {"origin_jti": name}) for name in ("phone", "lost"))
SIGN_OUT = f"/v1/me/sessions/{session_of('lost')}"


@pytest.fixture(autouse=True)
def signed_in(backend):
    for name in ("phone", "lost"):
        backend.sessions.put(Session("a", session_of(name), "App", backend.clock.now()))


def refusals(caller):
    requests = (re.sub(r"\{\w+\}", "1", route).split() for route in CLOSED_ROUTES)
    answers = {" ".join(request): caller.send(*request) for request in requests}
    return {route: each.status > 400 and each.problem for route, each in answers.items()}


def codes(messages):
    return [each.get("code", each["type"]) for each in messages]


def test_its_very_next_command_is_refused_by_a_function_that_has_just_let_it_in():
    path, _, _ = started_match()
    assert LOST.get(path).status == 200
    assert [PHONE.send("DELETE", SIGN_OUT).status for _ in range(2)] == [204, 204]
    commands = {why for route, why in refusals(LOST).items() if not route.startswith("GET")}
    assert commands == {LOST.post(f"{path}/resign").problem} == {(401, "signed_out")}


def test_within_30_seconds_every_route_refuses_it_and_no_other_device(backend):
    assert LOST.get("/v1/me").status == LOST.post("/v1/matches").status - 1 == 200
    assert PHONE.send("DELETE", SIGN_OUT).status == 204
    backend.clock.skip(seconds=30)
    assert len(CLOSED_ROUTES) > 50
    assert set(refusals(LOST).values()) == {(401, "signed_out")}
    assert PHONE.post("/v1/matches").status == 201


def test_deleting_the_account_does_not_let_it_back_in(backend):
    PHONE.send("DELETE", SIGN_OUT)
    PHONE.send("DELETE", "/v1/me")
    backend.clock.skip(seconds=30)
    others = {r: why for r, why in refusals(LOST).items() if why != (401, "account_deleted")}
    assert others == {"DELETE /v1/me": False}


def test_its_socket_is_told_at_once_and_hears_nothing_more(sent):
    path, _, _ = started_match()
    for name, device in (("phone", PHONE), ("lost", LOST)):
        connect(device, name)
    watch = json.dumps({"action": "watch", "id": path.rpartition("/")[2]})
    on_socket("lost", "MESSAGE", body=watch)
    sent.clear()

    PHONE.send("DELETE", SIGN_OUT)
    assert codes(sent["lost"]) == ["signed_out"]
    notify(path)
    for body in (watch, '{"action": "ping"}'):
        on_socket("lost", "MESSAGE", body=body)
    notify(path)
    assert (codes(sent["lost"]), codes(sent["phone"])) == (["signed_out"] * 3, ["match"] * 2)


def test_a_socket_that_the_signing_out_missed_gets_the_error_in_place_of_an_update(
    backend, sent, monkeypatch
):
    def throttled(*_):
        raise Unavailable("throttled")

    path, _, _ = started_match()
    connect(LOST, "lost")
    connect(B, "other")
    with monkeypatch.context() as fault:
        fault.setattr(backend.watches, "by", throttled)
        assert PHONE.send("DELETE", SIGN_OUT).status == 204
    notify(path)
    notify(path)
    assert (codes(sent["lost"]), codes(sent["other"])) == (["signed_out"], ["match"] * 2)


def test_its_unused_ticket_opens_nothing_whichever_session_it_claims():
    tickets = [LOST.post("/v1/me/tickets")["ticket"] for _ in range(3)]
    A.send("DELETE", SIGN_OUT)
    for ticket, ending in zip(tickets, (session_of("lost"), session_of("phone"), ""), strict=True):
        query = {"ticket": ticket.removesuffix(session_of("lost")) + ending}
        assert on_socket("lost", "CONNECT", queryStringParameters=query) == {"statusCode": 401}


@pytest.mark.parametrize("way", ["body", "cookie"])
def test_a_device_that_becomes_another_player_leaves_the_first_ones_list(service, way):
    def send(player, method, path, *more):
        return service.send(player and player["access_token"], method, path, *more)

    otter, lynx = (send(None, "POST", "/v1/auth/guest", {"name": x}) for x in ("Otter", "Lynx"))
    code = send(otter, "POST", "/v1/me/link-codes")["code"]
    token = send(None, "POST", "/v1/auth/link", {"code": code})["refresh_token"]
    in_cookie = {"refresh-cookie": "true", "cookie": f"pokerdice_refresh={token}"}
    body, headers = ({"replaces": token}, {}) if way == "body" else ({}, in_cookie)

    def devices_after(code):
        send(None, "POST", "/v1/auth/link", body | {"code": code}, headers)
        return len(send(otter, "GET", "/v1/me/sessions")["items"])

    assert devices_after("WRONG") == 2
    assert devices_after(send(lynx, "POST", "/v1/me/link-codes")["code"]) == 1
