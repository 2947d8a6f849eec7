"""Release 1's own code fills a `serve --data` folder, and today's goes on from it."""

import io
import subprocess
import tarfile

from pokerdice_cli.autoplay import play_tournament
from pokerdice_cli.client import Service
from tests.e2e.journeys import finish_match, serving, verified
from tests.needs import need
from tests.template import ROOT
from tests.waiting import until

RELEASE_1 = "8bd21b2"


def test_a_folder_saved_by_release_1_in_mid_tournament_plays_to_the_end(tmp_path):
    archive = subprocess.run(["git", "archive", RELEASE_1], cwd=ROOT, capture_output=True).stdout
    old = tmp_path / "release-1"
    with tarfile.open(fileobj=io.BytesIO(need(archive, "the project's git history"))) as files:
        files.extractall(old, filter="data")
    options = ("--port", 0, "--data", tmp_path / "data")
    with serving(tmp_path, *options, PYTHONPATH=f"{old}/layers/core:{old}/cli") as (_, addresses):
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
        assert players[0].events(first["match_id"])[0].format_version == 1
    with serving(tmp_path, *options) as (_, addresses):
        for player in players:
            player.service = Service(addresses["api_url"])
        played = [slot for slot in play_tournament(players, cup) if slot["match_id"]]
        for slot in played:
            assert verified(players[0], slot["match_id"]).winner_id == slot["winner_id"]
        assert players[0].get(f"/v1/tournaments/{cup}")["winner_id"] == played[-1]["winner_id"]
