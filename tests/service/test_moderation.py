"""Blocks, reports, bans and take-downs."""

import pytest

from pokerdice.service.players.ports import Profile
from pokerdice_cli.admin.moderation import change_player, take_down
from tests.support.lambdas import NOBODY, A, B, C, Caller, advance, lost_by, relay, started_match
from tests.support.organiser import ORGANISER, running, slots
from tests.support.template import API_ROUTES


@pytest.fixture(autouse=True)
def named(backend):
    for player, name in ((A, "Otter"), (B, "Lynx"), (C, "Heron")):
        backend.profiles.restore(Profile(player.id, name))


def test_a_blocked_player_cannot_challenge_or_join_until_the_block_is_lifted():
    assert A.send("PUT", "/v1/me/blocks/b").status == 204
    assert A.get("/v1/me/blocks")["names"] == {"b": "Lynx"}
    lobby = f"/v1/matches/{A.post('/v1/matches', {'seats': 3})['match']['id']}"
    assert B.post("/v1/matches", {"invite": ["a"]}).problem == (403, "blocked")
    assert B.post(f"{lobby}/join").problem == (403, "blocked")
    assert C.post(f"{lobby}/join").status == 200

    assert A.send("DELETE", "/v1/me/blocks/b").status == 204
    assert B.post(f"{lobby}/join")["match"]["status"] == "playing"


@pytest.mark.parametrize(("first", "second"), [(A, B), (B, A)])
def test_they_are_not_quick_matched_whoever_waits_and_both_still_find_a_game(first, second):
    A.send("PUT", "/v1/me/blocks/b")
    waiting = [each.post("/v1/quick-match")["match"] for each in (first, second)]
    assert [each["status"] for each in waiting] == ["waiting", "waiting"]
    met = [Caller(id).post("/v1/quick-match")["match"] for id in "cd"]
    assert {each["id"] for each in met} == {each["id"] for each in waiting}


def challenge(challenger, *invited):
    body = {"invite": [each.id for each in invited], "seats": 1 + len(invited)}
    return f"/v1/matches/{challenger.post('/v1/matches', body)['match']['id']}"


def challenges_to(player):
    return [row["is_challenge"] for row in player.get("/v1/me/matches")["items"]].count(True)


@pytest.mark.parametrize(("challenger", "invited"), [(B, A), (A, B)])
@pytest.mark.parametrize("is_listed", [True, False])
def test_a_block_ends_the_challenge_between_the_two_and_no_other(challenger, invited, is_listed):
    theirs, other = challenge(challenger, invited), challenge(C, invited)
    relay(*[theirs, other] * is_listed)
    assert A.send("PUT", "/v1/me/blocks/b").status == 204
    assert C.get(theirs)["status"] == ("cancelled" if is_listed else "waiting")
    relay(theirs, other)
    assert [C.get(path)["status"] for path in (theirs, other)] == ["cancelled", "waiting"]
    assert challenges_to(invited) == 1


def test_a_seat_is_not_kept_for_someone_whom_a_seated_player_has_blocked():
    A.send("PUT", "/v1/me/blocks/b")
    path = challenge(C, A, B)
    relay(path)
    assert challenges_to(A) == challenges_to(B) == 1
    A.post(f"{path}/join")
    relay(path)
    assert challenges_to(B) == 0
    assert Caller("d").post(f"{path}/join")["match"]["status"] == "playing"


def test_a_blocker_cannot_send_a_challenge_or_a_rematch_that_could_never_be_accepted():
    played = lost_by(B)
    A.send("PUT", "/v1/me/blocks/b")
    for refused in (A.post("/v1/matches", {"invite": ["b"]}), A.post(f"{played}/rematch")):
        assert (refused.problem, "Unblock" in refused.json["detail"]) == ((403, "blocked"), True)


def opponent_of(player):
    match = player.post("/v1/quick-match")["match"]
    return next((s["player_id"] for s in match["seats"] if s["player_id"] != player.id), None)


def test_a_quick_match_goes_to_whoever_has_waited_longest():
    A.send("PUT", "/v1/me/blocks/b")
    assert [opponent_of(each) for each in (A, B, C, A, C)] == [None, None, "a", None, "b"]


@pytest.mark.parametrize("is_over", [False, True])
@pytest.mark.parametrize("waiting", [(A, C), (C, A)])
def test_a_quick_match_does_not_pair_the_same_two_again_while_another_waits(is_over, waiting):
    relay(lost_by(B) if is_over else started_match()[0])
    A.send("PUT", "/v1/me/blocks/c")
    assert [opponent_of(each) for each in (*waiting, B, B)] == [None, None, "c", "a"]


def test_a_report_needs_one_subject_that_exists_and_a_repeat_replaces_it(backend):
    for reason in ("Rude", "Ruder"):
        assert A.post("/v1/reports", {"player_id": "b", "reason": reason}).status == 204
    assert [(r.author, r.subject, r.reason) for r in backend.records.reports()] == [
        ("a", "b", "Ruder")
    ]
    assert A.post("/v1/reports", {"reason": "Rude"}).status == 422
    for field in ("player_id", "tournament_id"):
        assert A.post("/v1/reports", {field: "nobody", "reason": "Rude"}).status == 404


def test_a_ban_takes_hold_within_a_minute_and_the_match_ends_by_the_clock(backend):
    path, banned, other = started_match(turn_seconds=3600)
    assert banned.post(f"{path}/roll").status == 200
    change_player(backend, banned.id, banned=True)
    backend.clock.skip(seconds=59)
    assert banned.post(f"{path}/settle").problem == (403, "banned")
    assert banned.send("PATCH", "/v1/me", {"name": "Again"}).problem == (403, "banned")
    while (match := banned.get(path).json)["status"] == "playing":
        if "roll" in other.get(path)["actions"]:
            other.post(f"{path}/roll")
            other.post(f"{path}/settle")
        else:
            backend.clock.skip(hours=1)
        advance(path)
    assert match["winner_id"] == other.id

    change_player(backend, banned.id, banned=False)
    backend.clock.skip(seconds=59)
    assert banned.post("/v1/matches").status == 201


def test_a_tournament_that_is_taken_down_is_gone_from_every_route_and_list(backend):
    cup = running(A, B, visibility="public")
    [slot] = slots(cup, "playing")
    take_down(backend, cup.rpartition("/")[2])
    relay(cup, slot["match_id"])

    bodies = {
        "seeds": {"player_ids": ["a"]},
        "entrant": {"player_id": "a"},
        "webhook": {"url": "https://chat.example/webhook"},
        "announcements": {"text": "Hello"},
        "extend": {"seconds": 60, "reason": "Ill"},
        "award": {"winner_id": "a", "reason": "Ill"},
        "consequences": {"reinstate": "a"},
        "reinstate": {"player_id": "a", "reason": "Ill"},
        "disqualify": {"player_id": "a", "reason": "Ill"},
    }
    for route in (each for each in API_ROUTES if "{tournament_id}" in each):
        ids = {"tournament_id": cup.rpartition("/")[2], "slot": 1, "row": 1, "player_id": "c"}
        method, path = route.format(**ids).split()
        if route.startswith("POST") and route.endswith("roster"):
            answer = ORGANISER.post(path, "name\nOtter", Content_Type="text/csv")
        else:
            body = bodies.get(path.rpartition("/")[2]) if method in ("POST", "PUT") else None
            answer = ORGANISER.send(method, path, body)
        assert answer.problem == (410, "taken_down"), route
    assert A.get("/v1/tournaments")["items"] == A.get("/v1/me/tournaments")["items"] == []
    match = NOBODY.get(f"/v1/public/matches/{slot['match_id']}").json
    assert (match["status"], match["tournament_name"]) == ("cancelled", None)


def test_a_block_parts_two_who_wait_at_one_table_and_hides_the_others_tables():
    public = {"seats": 4, "visibility": "public"}
    tables = [f"/v1/matches/{x.post('/v1/matches', public)['match']['id']}" for x in (A, B, C)]
    for path in tables:
        A.post(f"{path}/join")
        B.post(f"{path}/join")
    relay(*tables)
    A.send("PUT", "/v1/me/blocks/b")
    relay(*tables)
    seated = [[seat["player_id"] for seat in C.get(path)["seats"]] for path in tables]
    assert seated == [["a"], ["b"], ["c", "b"]]
    assert [len(each.get("/v1/matches")["items"]) for each in (A, C)] == [1, 3]
