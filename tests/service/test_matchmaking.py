"""Challenges, rematches and quick matches."""

import pytest

from tests.support.lambdas import A, B, C, lost_by, relay

KEY = "a-key-of-some-length"


def path_of(response):
    return f"/v1/matches/{response['match']['id']}"


def inbox(player):
    return [row["is_challenge"] for row in player.get("/v1/me/matches")["items"]]


def test_a_seat_is_kept_for_the_invited_and_only_the_rest_are_open():
    path = path_of(A.post("/v1/matches", {"invite": ["b"]}))
    relay(path)
    assert C.post(f"{path}/join").problem == (409, "seat_reserved")
    assert (inbox(B), B.get(path)["actions"], C.get(path)["actions"]) == (
        [True],
        ["join", "decline"],
        [],
    )
    assert B.post(f"{path}/join")["match"]["status"] == "playing"
    assert (
        C.post(path_of(A.post("/v1/matches", {"invite": ["b"], "seats": 3})) + "/join").status
        == 200
    )


@pytest.mark.parametrize(("invite", "status"), [(["b"], "cancelled"), (["b", "c"], "waiting")])
def test_declining_frees_the_seat_or_ends_a_challenge_to_one(invite, status):
    path = path_of(A.post("/v1/matches", {"invite": invite, "seats": 1 + len(invite)}))
    relay(path)
    assert [B.post(f"{path}/decline")["match"]["status"] for _ in range(2)] == [status] * 2
    relay(path)
    assert inbox(B) == []


@pytest.mark.parametrize("invite", [["a"], ["bot:1"], ["b", "c"]])
def test_an_invitation_that_cannot_be_is_refused(invite):
    assert A.post("/v1/matches", {"invite": invite}).json["field"] == "invite"


def test_both_who_ask_for_a_rematch_get_the_same_match_with_the_same_rules():
    first = lost_by(A)
    offered, accepted = A.post(f"{first}/rematch"), B.post(f"{first}/rematch")
    assert offered["match"]["invited"] == ["b"]
    assert (accepted["match"]["status"], path_of(accepted)) == ("playing", path_of(offered))
    assert path_of(A.post(f"{first}/rematch")) == path_of(offered)
    assert accepted["match"]["rules"] == A.get(first)["rules"]


def test_a_rematch_can_be_offered_three_times_and_a_late_retry_is_no_new_offer():
    first = lost_by(A)
    for offer in range(3):
        path = path_of(A.post(f"{first}/rematch", idempotency_key=f"{KEY}{offer}"))
        B.post(f"{path}/decline")
        assert path_of(A.post(f"{first}/rematch", idempotency_key=f"{KEY}{offer}")) == path
    assert A.post(f"{first}/rematch").problem == (409, "too_many_rematches")


def test_a_quick_match_waits_for_another_player_of_the_same_game():
    def ask(player, game="midnight", **headers):
        return path_of(player.post("/v1/quick-match", {"game": game}, **headers))

    waiting = ask(A, idempotency_key=KEY)
    assert (ask(A), ask(C, "high_dice") != waiting, ask(B)) == (waiting, True, waiting)
    assert ask(C) != waiting
    assert ask(A, idempotency_key=KEY) == waiting


def test_a_rematch_says_who_offered_it_and_who_declined():
    first = lost_by(B)
    offer = path_of(A.post(f"{first}/rematch"))

    def told(player):
        rematch = player.get(first)["rematch"]
        return rematch["state"], rematch["offered_by"], rematch["declined_by"]

    assert [told(A), told(B)] == [("asked", "a", []), ("offered", "a", [])]
    B.post(f"{offer}/decline")
    assert [told(A), told(B)] == [("available", "a", ["b"])] * 2
    B.post(f"{first}/rematch")
    assert told(A) == ("offered", "b", [])
