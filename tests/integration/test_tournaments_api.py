from datetime import timedelta

import pytest

from tests.integration.lambdas import A, B, C, Caller, advance, invoke, relay

ORGANISER = Caller("organiser")
CUP = {"name": "Cup", "format": "single_elimination", "seeding": "join_order"}


def opened(*players, **settings):
    tournament = ORGANISER.post("/v1/tournaments", CUP | settings)["tournament"]
    path = f"/v1/tournaments/{tournament['id']}"
    for player in players:
        assert player.post(f"{path}/join", {"invite_code": tournament["invite_code"]}).status == 200
    return path


def slots(path, status):
    return [slot for slot in A.get(f"{path}/matches")["items"] if slot["status"] == status]


def test_only_the_organiser_sees_the_invite_code():
    path = opened(A)
    code = ORGANISER.get(path)["invite_code"]
    assert code not in A.get(path).text + ORGANISER.get(f"{path}/events").text
    assert B.post(f"{path}/join").problem == (403, "not_invited")
    assert A.post(f"{path}/start").problem == (403, "not_organiser")


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"match": {"seats": 3}}, "match.seats"),
        ({"match": {"length": "5"}}, "match.length"),
        ({"starts_at": "2030-01-01T12:00:00"}, "starts_at"),
        ({"starts_at": "2020-01-01T12:00:00Z"}, "starts_at"),
        ({"capacity": 4097}, "capacity"),
        ({"name": ""}, "name"),
    ],
)
def test_a_bad_setting_is_named(settings, field):
    answer = ORGANISER.post("/v1/tournaments", CUP | settings)
    assert (answer.status, answer.json["field"]) == (422, field)


def test_a_match_is_pending_until_it_exists_and_has_the_tournaments_options():
    path = opened(A, B, C, match={"length": 1})
    ORGANISER.post(f"{path}/start")
    assert [slot["players"] for slot in slots(path, "pending")] == [["b", "c"], ["a", None]]
    relay(path, path)
    [slot] = slots(path, "playing")
    match = B.get(f"/v1/matches/{slot['match_id']}")
    assert (match["status"], match["rules"]["length"]) == ("playing", 1)
    assert match["tournament_id"] == A.get(path)["id"]


def test_it_runs_to_a_champion_when_nobody_shows_up_and_no_record_is_delivered(backend):
    starts_at = backend.clock.now() + timedelta(hours=1)
    path = opened(A, B, C, starts_at=starts_at.isoformat())
    for _ in range(12):
        backend.clock.skip(days=1)
        invoke("sweeper", {"grace_seconds": 10})
        for slot in slots(path, "playing"):
            advance(slot["match_id"])
    standings = A.get(f"{path}/standings")["items"]
    assert [row["rank"] for row in standings] == [1, 2, 3]
    assert standings[0]["player_id"] == A.get(path)["winner_id"]
    assert list(backend.reminders.due(backend.clock.now() + timedelta(days=999))) == []
