"""Who may do what: every route, through the real gateway, as each kind of caller."""

import base64
import json
import time

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding

from tests.support.journeys import pool_tokens, start_match
from tests.support.template import ROUTES

OPEN, MATCH, CUP = "open", "/v1/matches/{match_id}", "/v1/tournaments/{tournament_id}"
PUBLIC_MATCH, PUBLIC_CUP = (each.replace("/v1", "/v1/public") for each in (MATCH, CUP))
OTHERS = ("not_organiser", "not_organiser")
SIGNED_IN = (200, 200, 200)
SERIES = "/v1/series/{series_id}"
# What a stranger, a player and the organiser get. The player is entered, and has the turn in the
# match; the organiser has no seat there. With no valid token, all but the open routes give 401.
RULES = {
    "GET /": (OPEN, 200),
    "GET /openapi.json": (OPEN, 200),
    "GET /{file}": (OPEN, 200),
    "GET /show/{tournament_id}": (OPEN, 200),
    "GET /v1/config": (OPEN, 200),
    "GET /.well-known/jwks.json": (OPEN, 200),
    "GET /v1/players/{player_id}/dice": SIGNED_IN,
    **{f"GET {log}/signature": ("not_finished",) * 3 for log in (MATCH, CUP)},
    **{f"GET {log}/signature": (OPEN, "not_finished") for log in (PUBLIC_MATCH, PUBLIC_CUP)},
    "GET /v1/health": (OPEN, 200),
    "GET /v1/wake": (OPEN, 204),
    "GET /v1/me/blocks": SIGNED_IN,
    "PUT /v1/me/blocks/{player_id}": (204, 204, 204),
    "DELETE /v1/me/blocks/{player_id}": (204, 204, 204),
    "POST /v1/reports": (204, 204, 204),
    "POST /v1/auth/guest": (OPEN, 201),
    "POST /v1/auth/refresh": (OPEN, 200),
    "POST /v1/auth/recover": (OPEN, 201),
    "POST /v1/auth/link": (OPEN, 201),
    "POST /v1/auth/hosted": (OPEN, "no_hosted_sign_in"),
    "POST /v1/auth/email": (OPEN, "email_disabled"),
    "POST /v1/auth/email/confirm": (OPEN, "invalid_code"),
    "POST /v1/auth/email/unsubscribe": (OPEN, 204),
    "GET /v1/auth/email/unsubscribe": (OPEN, 200),
    "GET /v1/me/email": SIGNED_IN,
    "PUT /v1/me/email": ("email_disabled",) * 3,
    "DELETE /v1/me/email": (204, 204, 204),
    "POST /v1/me/recovery-code": SIGNED_IN,
    "POST /v1/me/link-codes": SIGNED_IN,
    "GET /v1/me/sessions": SIGNED_IN,
    # The session is the player's.
    "DELETE /v1/me/sessions/{session_id}": ("not_found", 204, "not_found"),
    "POST /v1/quick-match": SIGNED_IN,
    f"POST {MATCH}/decline": ("not_challenged",) * 3,
    f"POST {MATCH}/seen": (204, 204, 204),
    f"POST {MATCH}/rematch": ("not_seated", "not_finished", "not_seated"),
    "GET /v1/me": SIGNED_IN,
    "PATCH /v1/me": SIGNED_IN,
    "DELETE /v1/me": (204, 204, 204),
    "GET /v1/me/matches": SIGNED_IN,
    "GET /v1/me/tournaments": SIGNED_IN,
    "PUT /v1/me/devices/{device_id}": SIGNED_IN,
    "DELETE /v1/me/devices/{device_id}": (204, 204, 204),
    "POST /v1/me/tickets": SIGNED_IN,
    "GET /v1/players": SIGNED_IN,
    "GET /v1/leaderboard": SIGNED_IN,
    "GET /v1/leaderboard/me": SIGNED_IN,
    "POST /v1/matches": (201, 201, 201),
    "GET /v1/matches": SIGNED_IN,
    f"GET {MATCH}": SIGNED_IN,
    f"GET {MATCH}/events": SIGNED_IN,
    f"GET {MATCH}/replay": SIGNED_IN,
    f"GET {MATCH}/review": ("not_finished",) * 3,
    **{f"GET {PUBLIC_MATCH}{page}": (OPEN, 200) for page in ("", "/events", "/replay")},
    f"GET {PUBLIC_MATCH}/review": (OPEN, "not_finished"),
    **{
        f"GET {PUBLIC_CUP}{p}": (OPEN, 200)
        for p in (
            "",
            "/entrants",
            "/matches",
            "/standings",
            "/tree",
            "/crosstable",
            "/calendar.ics",
            "/changes",
            "/events",
        )
    },
    f"POST {MATCH}/join": ("match_full", 200, "match_full"),
    f"POST {MATCH}/roll": ("not_seated", 200, "not_seated"),
    f"POST {MATCH}/hold": ("not_seated", 200, "not_seated"),
    f"POST {MATCH}/settle": ("not_seated", 200, "not_seated"),
    f"POST {MATCH}/resign": ("not_seated", 200, "not_seated"),
    "POST /v1/tournaments": (201, 201, 201),
    "GET /v1/tournaments": SIGNED_IN,
    f"GET {CUP}": SIGNED_IN,
    f"GET {CUP}/entrants": SIGNED_IN,
    f"GET {CUP}/matches": SIGNED_IN,
    f"GET {CUP}/standings": SIGNED_IN,
    f"GET {CUP}/calendar.ics": SIGNED_IN,
    f"GET {CUP}/tree": SIGNED_IN,
    f"GET {CUP}/crosstable": SIGNED_IN,
    f"GET {CUP}/events": SIGNED_IN,
    f"POST {CUP}/join": ("not_invited", 200, 200),
    f"POST {CUP}/seen": (204, 204, 204),
    f"POST {CUP}/withdraw": ("not_entered", 200, "not_entered"),
    f"PATCH {CUP}": ("not_organiser", "not_organiser", 200),
    f"POST {CUP}/start": ("not_organiser", "not_organiser", 200),
    f"POST {CUP}/cancel": ("not_organiser", "not_organiser", 200),
    f"GET {CUP}/preview": SIGNED_IN,
    f"GET {CUP}/changes": SIGNED_IN,
    f"POST {CUP}/copy": (*OTHERS, 201),
    f"POST {CUP}/next": (*OTHERS, 201),
    **{
        f"GET {SERIES}{page}": SIGNED_IN for page in ("", "/standings", "/changes", "/calendar.ics")
    },
    **{
        f"GET /v1/public/series/{{series_id}}{page}": (OPEN, 200)
        for page in ("", "/standings", "/changes", "/calendar.ics")
    },
    f"GET {SERIES}/members": (*OTHERS, 200),
    f"DELETE {SERIES}/members/{{player_id}}": (*OTHERS, 200),
    f"POST {SERIES}/skip": (*OTHERS, "not_repeating"),
    f"DELETE {SERIES}/skip/{{date}}": (*OTHERS, "not_repeating"),
    f"PUT {SERIES}/dates/{{date}}": (*OTHERS, "not_repeating"),
    f"POST {SERIES}/seasons": (*OTHERS, 200),
    f"POST {SERIES}/roster": (*OTHERS, 200),
    f"PATCH {SERIES}/roster/{{row}}": (*OTHERS, "not_found"),
    **{f"{method} {SERIES}/bans/{{player_id}}": (*OTHERS, 200) for method in ("PUT", "DELETE")},
    # Nobody is a member of it.
    f"POST {SERIES}/merges": (*OTHERS, "invalid_request"),
    f"DELETE {SERIES}/merges/{{player_id}}": (*OTHERS, "invalid_request"),
    f"POST {SERIES}/adjustments": (*OTHERS, "invalid_request"),
    f"POST {SERIES}/end": (*OTHERS, 200),
    f"POST {CUP}/roster": (*OTHERS, 200),
    f"GET {CUP}/roster": (*OTHERS, 200),
    f"GET {CUP}/attention": (*OTHERS, 200),
    **{
        f"{method} {log}/webhook": (*OTHERS, "invalid_request" if method == "PUT" else 200)
        for method in ("GET", "PUT", "DELETE")
        for log in (CUP, SERIES)
    },
    f"PUT {CUP}/seeds": (*OTHERS, 200),
    f"POST {CUP}/consequences": (*OTHERS, 200),
    f"POST {CUP}/announcements": (*OTHERS, 200),
    f"PUT {CUP}/organisers/{{player_id}}": (*OTHERS, 200),
    f"DELETE {CUP}/organisers/{{player_id}}": (*OTHERS, 200),
    **{
        f"POST {CUP}/{ruling}": (*OTHERS, "not_started")
        for ruling in ("pause", "resume", "reinstate", "slots/{slot}/extend", "slots/{slot}/award")
    },
    f"PUT {CUP}/roster/{{row}}/entrant": (*OTHERS, "not_found"),
    f"DELETE {CUP}/roster/{{row}}/entrant": (*OTHERS, "not_found"),
    f"POST {CUP}/disqualify": ("not_organiser", "not_organiser", 200),
}
CODES = {"/v1/auth/recover": "/v1/me/recovery-code", "/v1/auth/link": "/v1/me/link-codes"}
SETTINGS = {"name": "Cup", "format": "swiss"}


def signed_again(stack, token, **claims):
    """With the key that this test's own emulator made, since a real token lasts an hour."""

    def encode(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=").decode()

    head, body, _ = token.split(".")
    changed = json.loads(base64.urlsafe_b64decode(f"{body}==")) | claims
    text = f"{head}.{encode(json.dumps(changed).encode())}"
    pool = stack.deployment.outputs["UserPoolId"]
    pem = stack.emulator.log.parent / f"state/cognito-pool-keys/{pool}-access.pem"
    key = serialization.load_pem_private_key(pem.read_bytes(), None)
    return f"{text}.{encode(key.sign(text.encode(), padding.PKCS1v15(), hashes.SHA256()))}"


@pytest.fixture(scope="module")
def bad_tokens(stack, guests):
    [guest], [own, foreign] = guests(1), (pool_tokens(stack, is_own=each) for each in (True, False))
    # Signing again does not by itself spoil a token.
    still_good = signed_again(stack, own["AccessToken"], exp=int(time.time()) + 600)
    guest.service.send("GET", "/v1/me", headers={"Authorization": f"Bearer {still_good}"})
    expired = signed_again(stack, own["AccessToken"], exp=int(time.time()) - 600)
    return [
        None,
        expired,
        foreign["AccessToken"],
        own["IdToken"],
        guest.access_token[:-32] + "a" * 32,
    ]


def test_every_route_has_a_rule():
    assert set(RULES) == set(ROUTES)


@pytest.mark.parametrize("route", RULES)
def test_who_may(guests, bad_tokens, route):
    stranger, player, organiser, other = guests(4)
    ids = {"device_id": "phone", "file": "worker.js", "player_id": other.id}
    ids |= {"slot": 1, "row": 1, "date": "2030-01-01"}
    if "match_id" in route:
        match = start_match(player, other)
        ids["match_id"] = match["id"]
        if match["turn"]["player_id"] == other.id:
            player = other
        player.post(f"/v1/matches/{match['id']}/roll")
    if "tournament_id" in route:
        cup = organiser.post("/v1/tournaments", SETTINGS)["tournament"]
        ids["tournament_id"] = cup["id"]
        for entrant in (player, other):
            entrant.post(f"/v1/tournaments/{cup['id']}/join", {"invite_code": cup["invite_code"]})
    if "series_id" in route:
        cup = organiser.post("/v1/tournaments", SETTINGS | {"series_points": [3, 1]})["tournament"]
        ids["series_id"] = cup["series_id"]
    if "session_id" in route:
        ids["session_id"] = player.get("/v1/me/sessions")["items"][0]["id"]
    method, path = route.split()
    body = {
        "POST /v1/auth/guest": {"name": "Otter"},
        "POST /v1/auth/refresh": {"refresh_token": other.refresh_token},
        "POST /v1/auth/hosted": {"code": "c", "code_verifier": "v" * 43, "redirect_uri": "u"},
        "POST /v1/auth/email": {"address": "otter@example.com"},
        "PUT /v1/me/email": {"address": "otter@example.com"},
        "POST /v1/auth/email/confirm": {"token": f"{other.id}.{'a' * 32}"},
        "PATCH /v1/me": {"name": "Otter"},
        "POST /v1/reports": {"player_id": other.id, "reason": "Rude"},
        "PUT /v1/me/devices/{device_id}": {"platform": "fcm", "token": "token"},
        "POST /v1/tournaments": SETTINGS,
        **{f"PUT {log}/webhook": {"url": "no address"} for log in (CUP, SERIES)},
        f"PUT {CUP}/seeds": {"player_ids": [other.id]},
        f"PUT {CUP}/roster/{{row}}/entrant": {"player_id": other.id},
        f"POST {CUP}/announcements": {"text": "Welcome"},
        f"POST {CUP}/consequences": {"edit": {}},
        f"POST {CUP}/reinstate": {"player_id": other.id, "reason": "Ill"},
        f"POST {CUP}/slots/{{slot}}/extend": {"seconds": 60, "reason": "Ill"},
        f"POST {CUP}/slots/{{slot}}/award": {"winner_id": other.id, "reason": "Ill"},
        f"POST {MATCH}/hold": {"hold": [0]},
        f"POST {CUP}/disqualify": {"player_id": other.id, "reason": "Late"},
        f"PUT {SERIES}/dates/{{date}}": {"starts_at": "2030-01-02T18:00:00Z"},
        f"POST {SERIES}/seasons": {"name": "Spring"},
        f"POST {SERIES}/roster": {"name": "Otter"},
        f"PATCH {SERIES}/roster/{{row}}": {"name": "Otter"},
        f"POST {SERIES}/merges": {"from_player_id": player.id, "into_player_id": other.id},
        f"POST {SERIES}/adjustments": {"player_id": other.id, "points": 1},
    }.get(route)

    def outcome(token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = {
            "json": {"code": other.post(CODES[path])["code"]} if path in CODES else body,
            "headers": headers,
            "params": {"ids": other.id, "token": f"{other.id}.{'a' * 32}"},
        }
        if route == f"POST {CUP}/roster":
            request = {"content": "name\nOtter", "headers": headers | {"Content-Type": "text/csv"}}
        answer = other.service.http.request(method, path.format(**ids), **request)
        return (
            answer.json()["code"]
            if "problem" in answer.headers.get("content-type", "")
            else answer.status_code
        )

    tokens = [*bad_tokens, *(each.access_token for each in (stranger, player, organiser))]
    rule = RULES[route]
    assert [outcome(each) for each in tokens] == (
        [rule[1]] * len(tokens) if rule[0] == OPEN else [401] * len(bad_tokens) + list(rule)
    )
