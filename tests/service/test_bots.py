from datetime import timedelta

import pytest

from pokerdice.match.logfile import read_log
from pokerdice.match.options import GAMES
from pokerdice.match.verify import verify
from tests.support.lambdas import A, advance, relay


def against_bots(**options):
    path = f"/v1/matches/{A.post('/v1/matches', options)['match']['id']}"
    while not advance(path)["over"]:
        turn = A.get(path)["turn"]
        assert turn["player_id"] == "a"
        assert A.get(f"{path}/review").problem == (409, "not_finished")
        bet = {"bet": turn["bets"][0]} if "bets" in turn else {}
        if "settle" in A.post(f"{path}/roll", bet)["match"]["actions"]:
            A.post(f"{path}/settle")
    return path


@pytest.mark.parametrize("game", GAMES)
def test_the_workflow_plays_the_bots_turns_and_the_match_is_not_rated(game):
    path = against_bots(game=game, seats=3, bots=2, length=1)
    match = verify(read_log(A.get(f"{path}/replay").text.encode()))
    assert [(seat.player_id, seat.has_moved) for seat in match.seats] == [
        ("a", True),
        ("bot:1", True),
        ("bot:2", True),
    ]
    relay(path)
    assert A.get("/v1/me")["rating"] is None


def test_the_review_finds_no_fault_in_the_bots_play():
    review = A.get(f"{against_bots(bots=1)}/review")
    assert {choice["seat"] for choice in review["items"]} == {0, 1}
    assert review["seats"][1]["chance_lost"] == 0


def test_one_seat_is_a_persons():
    assert A.post("/v1/matches", {"bots": 2}).json["field"] == "bots"


def test_bots_do_not_play_on_once_their_person_has_left():
    path = f"/v1/matches/{A.post('/v1/matches', {'seats': 6, 'bots': 5})['match']['id']}"
    advance(path)
    ended = A.post(f"{path}/resign")["match"]
    assert (ended["status"], ended["cancel_reason"]) == ("cancelled", "abandoned")
    assert advance(path)["over"]
    relay(path)
    [row] = A.get("/v1/me/matches?status=cancelled")["items"]
    assert (row["version"], row["forfeit"]) == (ended["version"], "resigned")


@pytest.mark.parametrize(("tick", "is_left_over"), [(0, False), (300, True)])
def test_a_slow_move_leaves_the_bots_to_the_workflow(backend, tick, is_left_over):
    match_id = A.post("/v1/matches", {"seats": 6, "bots": 5})["match"]["id"]
    advance(path := f"/v1/matches/{match_id}")
    A.post(f"{path}/roll")
    backend.clock.tick = timedelta(milliseconds=tick)
    assert A.post(f"{path}/settle").status == 200
    assert (A.get(path)["turn"]["player_id"] != "a") == is_left_over
    advance(path)
    assert A.get(path)["turn"]["player_id"] == "a"
