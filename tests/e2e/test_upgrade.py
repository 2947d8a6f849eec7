"""Today's code goes on from the `serve --data` folder that an earlier release's own code left."""

from datetime import UTC, datetime

import pytest

from pokerdice_cli.autoplay import play_tournament
from pokerdice_client.address import identity_of
from tests.support.journeys import finish_match, serving, start_match, verified
from tests.support.raw_client import Service
from tests.support.releases import python_path_of
from tests.support.waiting import until


@pytest.mark.parametrize(
    ("release", "is_killed"),
    [
        *(pytest.param(*each, marks=pytest.mark.journey) for each in ((1, False), (2, True))),
        (3, False),
    ],
)
def test_a_cup_that_an_earlier_release_began_is_played_to_its_end(tmp_path, release, is_killed):
    options, earlier = ("--port", 0, "--data", tmp_path / "data"), python_path_of(release, tmp_path)
    with serving(tmp_path, *options, PYTHONPATH=earlier) as (_, addresses):
        service = Service(addresses["api_url"])
        players = [service.sign_in(f"Guest {number}") for number in range(5)]
        settings = {"name": "Cup", "format": "double_elimination", "match": {"length": 1}}
        full = {"capacity": len(players), "start_when_full": True}
        created = players[0].post("/v1/tournaments", settings | full)["tournament"]
        cup = created["id"]
        for player in players:
            # Release 1 takes no nonce, which today's client would send.
            player.post(f"/v1/tournaments/{cup}/join", {"invite_code": created["invite_code"]})
        path = f"/v1/tournaments/{cup}/matches"
        first = until(lambda: [s for s in players[0].items(path) if s["status"] == "playing"])[0]
        finish_match(players, first["match_id"])
        # So it is not today's code that has been running.
        assert "tie_break_rounds" not in players[0].get(f"/v1/matches/{first['match_id']}")
    if is_killed:
        # As soon as the folder has taken today's form, which must be whole by itself.
        with serving(tmp_path, *options) as (process, _):
            process.kill()
    with serving(tmp_path, *options) as (_, addresses):
        assert not (tmp_path / "data/state").exists()
        assert identity_of(addresses["api_url"]) == identity_of(service.url)
        for player in players:
            player.service = Service(addresses["api_url"])
            player.refresh()
        played = [slot for slot in play_tournament(players, cup) if slot["match_id"]]
        for slot in played:
            assert verified(players[0], slot["match_id"]).winner_id == slot["winner_id"]
        assert players[0].get(f"/v1/tournaments/{cup}")["winner_id"] == played[-1]["winner_id"]


@pytest.mark.journey
def test_no_clock_has_run_since_an_earlier_release_stopped(tmp_path):
    options, earlier = ("--port", 0, "--data", tmp_path / "data"), python_path_of(3, tmp_path)
    with serving(tmp_path, *options, PYTHONPATH=earlier) as (_, addresses):
        service = Service(addresses["api_url"])
        otter = service.sign_in("Otter")
        match = start_match(otter, service.sign_in("Lynx"), turn_seconds=60)
        stopping = datetime.now(UTC)
    stopped, deadline = datetime.now(UTC), datetime.fromisoformat(match["turn"]["deadline"])
    until(lambda: datetime.now(UTC) > deadline, seconds=90)
    gone = datetime.now(UTC) - stopped
    with serving(tmp_path, *options) as (_, addresses):
        otter.service = Service(addresses["api_url"])
        otter.refresh()
        later = otter.get(f"/v1/matches/{match['id']}")
    assert (later["status"], later["turn"]["seat"]) == ("playing", match["turn"]["seat"])
    given = datetime.fromisoformat(later["turn"]["deadline"]) - deadline
    assert gone <= given < datetime.now(UTC) - stopping
