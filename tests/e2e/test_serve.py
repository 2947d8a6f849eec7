import json
import os
import select
import signal
import socket
import subprocess
import sys
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from pokerdice_cli.local import deploy
from pokerdice_cli.local.emulator import loopback_environment
from pokerdice_cli.local.stack import local_stack
from pokerdice_client import Failure
from tests.support.journeys import copy_sources, finish_match, serving, start_match
from tests.support.phones import Phone, against_the_bot
from tests.support.raw_client import Service
from tests.support.template import ROOT
from tests.support.terminal import pokerdice
from tests.support.waiting import until


def processes():
    """The parent of each live process."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = map(str.split, listing.splitlines())
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def descendants(pid, parents):
    children = {child for child, parent in parents.items() if parent == pid}
    return children.union(*(descendants(child, parents) for child in children))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
@pytest.mark.journey
def test_serve_leaves_no_process_behind(tmp_path, request, stop):
    # The tests may have been started by `nohup`, which `serve` would inherit.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, inherited))
    with serving(tmp_path, "--port", 0) as (process, addresses):
        assert Service(addresses["api_url"]).sign_in("Otter").get("/v1/me")["name"] == "Otter"
        started = descendants(process.pid, processes())
        assert len(started) >= 2
        process.send_signal(stop)
        assert process.wait(60) == (-stop if stop == signal.SIGKILL else 0)
    until(lambda: not started & set(processes()))


@pytest.mark.journey
def test_serve_keeps_the_clocks_and_replays_by_id(tmp_path):
    with serving(tmp_path, "--port", 0) as (_, addresses):
        service = Service(addresses["api_url"])
        otter = service.sign_in("Otter")
        match_id = start_match(otter, service.sign_in("Lynx"), turn_seconds=5)["id"]
        until(lambda: otter.get(f"/v1/matches/{match_id}")["status"] == "finished")
        home = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
        code, shown = pokerdice("replay", match_id, "--api", service.url, env=home)
    assert code == 0
    assert "Otter joins" in shown
    assert "is out (no show)" in shown


@pytest.mark.journey
def test_with_data_a_later_run_goes_on_in_mid_match(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    options = ("--port", 0, "--data", tmp_path / "data")

    def is_let_in(service):
        asking = {"Origin": "http://localhost:8081", "Access-Control-Request-Method": "POST"}
        return (
            "access-control-allow-origin" in service.http.options("/v1/me", headers=asking).headers
        )

    with serving(tmp_path, *options, "--allow-origin", "http://LOCALHOST:8081/") as (_, addresses):
        service = Service(addresses["api_url"])
        assert is_let_in(service)
        players = [service.sign_in("Otter"), service.sign_in("Lynx")]
        match = start_match(*players, length=3)
        rolled = players[match["turn"]["seat"]].post(f"/v1/matches/{match['id']}/roll")["match"]
        assert "Another local stack is using" in pokerdice("serve", *options)[1]
    # A run that is interrupted while it deploys must leave the data as it was.
    monkeypatch.setattr(deploy, "_await_completion", interrupt)
    saved = (tmp_path / "data/state.zip").read_bytes()
    with pytest.raises(KeyboardInterrupt), local_stack(data=tmp_path / "data"):
        pass
    assert (tmp_path / "data/state.zip").read_bytes() == saved
    with serving(tmp_path, *options) as (_, addresses):
        for player in players:
            player.service = Service(addresses["api_url"])
        assert not is_let_in(players[0].service)
        token = players[0].access_token
        assert players[0].get(f"/v1/matches/{match['id']}")["turn"] == rolled["turn"]
        assert players[0].access_token == token
        players[1].refresh()
        assert finish_match(players, match["id"]).status == "finished"
        assert until(lambda: players[1].get("/v1/me")["rated_matches"]) == 1


@pytest.mark.journey
def test_a_kill_loses_nothing_that_is_a_minute_old(tmp_path):
    def is_saved(text):
        with zipfile.ZipFile(tmp_path / "data/state.zip") as snapshot:
            return text.encode() in snapshot.read("dynamodb.json")

    data = ("--data", tmp_path / "data")
    with serving(tmp_path, "--port", 0, *data) as (process, first):
        # Before the first timed save, and at once again on the same port.
        process.kill()
    options = ("--port", first["aws_endpoint"].rpartition(":")[2], *data)
    with serving(tmp_path, *options) as (process, addresses):
        assert addresses == first
        service = Service(addresses["api_url"])
        players = [service.sign_in("Otter"), service.sign_in("Lynx")]
        match = start_match(*players)
        path = f"/v1/matches/{match['id']}"
        rolled = players[match["turn"]["seat"]].post(f"{path}/roll", {"nonce": "last-words"})
        until(lambda: is_saved("last-words"), seconds=60)
        process.kill()
    (tmp_path / "data/.part-of-a-save").mkdir()
    with serving(tmp_path, *options) as (process, addresses):
        assert addresses == first
        players[0].refresh()
        assert players[0].get(path)["turn"]["dice"] == rolled["match"]["turn"]["dice"]
        assert finish_match(players, match["id"]).status == "finished"
        # A machine that shuts down tells every process, and may tell the emulator first.
        [emulator] = [pid for pid, parent in processes().items() if parent == process.pid]
        service.sign_in("Latecomer")
        os.kill(emulator, signal.SIGTERM)
        process.wait(60)
    assert is_saved("Latecomer")
    assert sorted(path.name for path in (tmp_path / "data").iterdir()) == ["lock", "state.zip"]
    assert list(tmp_path.glob("pokerdice-*/state")) == []


@pytest.mark.journey
def test_no_clock_runs_while_it_is_stopped(tmp_path):
    options = ("--port", 0, "--data", tmp_path / "data")
    with serving(tmp_path, *options) as (_, addresses):
        service = Service(addresses["api_url"])
        otter = service.sign_in("Otter")
        match = start_match(otter, service.sign_in("Lynx"), turn_seconds=30)
    stopped, deadline = datetime.now(UTC), datetime.fromisoformat(match["turn"]["deadline"])
    until(lambda: datetime.now(UTC) > deadline)
    gone = datetime.now(UTC) - stopped
    with serving(tmp_path, *options) as (_, addresses):
        otter.service = Service(addresses["api_url"])
        turn = otter.get(f"/v1/matches/{match['id']}")["turn"]
    assert turn["seat"] == match["turn"]["seat"]
    assert datetime.fromisoformat(turn["deadline"]) >= deadline + gone


@pytest.mark.journey
def test_a_closed_stack_stays_closed_and_open_gives_back_just_the_time_that_was_lost(tmp_path):
    def admin(*arguments):
        return pokerdice("admin", *arguments, "--info", info)

    options, info = ("--port", 0, "--data", tmp_path / "data"), tmp_path / "admin.json"
    with serving(tmp_path, *options) as (_, addresses):
        info.write_text(json.dumps(addresses))
        service = Service(addresses["api_url"])
        players = [service.sign_in("Otter"), service.sign_in("Lynx")]
        began = datetime.now(UTC)
        match = start_match(*players, turn_seconds=20)
        assert admin("close")[0] == 0
        closed = datetime.now(UTC)
    path, deadline = f"/v1/matches/{match['id']}", datetime.fromisoformat(match["turn"]["deadline"])
    until(lambda: datetime.now(UTC) > deadline)
    with serving(tmp_path, *options) as (_, addresses):
        info.write_text(json.dumps(addresses))
        for player in players:
            player.service = Service(addresses["api_url"])
        status = admin("status")[1]
        assert ("The stack is closed" in status, status.count("disabled")) == (True, 3)
        code, shown = admin("check")
        assert (code, "is closed" in shown, "Likely cause" in shown) == (1, True, False)
        assert players[0].get(path)["turn"] == match["turn"]

        opening = datetime.now(UTC)
        assert admin("open")[0] == 0
        given = datetime.fromisoformat(players[0].get(path)["turn"]["deadline"]) - deadline
        # Commands may be refused for 30 seconds more, and that is given too.
        assert opening - closed < given - timedelta(seconds=30) < datetime.now(UTC) - began
        assert finish_match(players, match["id"]).status == "finished"


SERVICES = "apigateway", "cloudformation", "cognito", "dynamodb", "iam", "lambda"
EMPTY = {f"state/{each}.json": '{"__ministack_format__": 2, "payload": {}}' for each in SERVICES}


@pytest.mark.parametrize(
    ("files", "why"),
    [
        (EMPTY | {"state.zip": "PK"}, "state.zip cannot be unpacked"),
        (EMPTY | {"state/dynamodb.json": '{"payl'}, "dynamodb.json is missing or cannot be read"),
        ({"state/dynamodb.json": '{"payload": {}}'}, "apigateway.json is missing"),
        (EMPTY, "it holds no stack"),
        (
            EMPTY | {"state/dynamodb.json": '{"__ministack_format__": 2, "payload": [1]}'},
            "Failed to restore persisted state for dynamodb",
        ),
    ],
)
def test_a_damaged_folder_is_refused_and_left_as_it_is(tmp_path, files, why):
    (tmp_path / "state").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(Failure, match=why), local_stack(data=tmp_path):
        pass
    left = [path for path in tmp_path.rglob("*") if path.is_file() and path.name != "lock"]
    assert {str(path.relative_to(tmp_path)): path.read_text() for path in left} == files


def test_admin_reaches_the_stack_of_an_info_file_whatever_the_users_settings(tmp_path, stack):
    info, guest = tmp_path / "stack.json", Service(stack.api_url).sign_in("Otter")
    addresses = {"api_url": stack.api_url, "ws_url": "", "aws_endpoint": stack.emulator.endpoint}
    info.write_text(json.dumps(addresses))
    with socket.create_server(("127.0.0.1", 0)) as elsewhere:
        url = f"http://127.0.0.1:{elsewhere.getsockname()[1]}"
        urls = "AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_DYNAMODB", "http_proxy", "ALL_PROXY"
        own = (
            loopback_environment(url) | dict.fromkeys(urls, url) | {"NO_PROXY": "", "no_proxy": ""}
        )
        own |= {"AWS_PROFILE": "work", "AWS_REGION": "eu-north-1", "AWS_ACCESS_KEY_ID": "mine"}
        code, shown = pokerdice("admin", "rename", guest.id, "Stoat", "--info", info, env=own)
        assert code == 0, shown
        assert guest.get("/v1/me")["name"] == "Stoat"
        # As when that stack has stopped, and another has its port.
        gone = stack.api_url.replace(stack.deployment.resources["Api"], "another")
        info.write_text(json.dumps(addresses | {"api_url": gone}))
        code, shown = pokerdice("admin", "status", "--info", info, env=own)
        assert (code, "is not running" in shown) == (1, True)
        assert select.select([elsewhere], [], [], 0)[0] == []


def test_serve_says_so_if_its_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, shown = pokerdice("serve", "--port", port)
    assert code == 1
    assert f"Port {port} is taken" in shown


@pytest.mark.journey
def test_the_demo_runs_from_a_wheel_outside_the_checkout(tmp_path):
    def uv(*arguments):
        subprocess.run([Path(sys.executable).with_name("uv"), "-q", *arguments], check=True)

    # From a copy, since a build replaces the web client that other tests are serving.
    source = copy_sources(tmp_path / "source")
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path]
    subprocess.run([*pip, source], check=True)
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    [wheel] = tmp_path.glob("*.whl")
    pins = ROOT / "requirements/local.txt"
    uv("pip", "install", "--python", tmp_path / "venv", "-c", pins, f"{wheel}[local]")
    demo = [tmp_path / "venv/bin/pokerdice", "demo", "--players", "3", "--out", "logs"]
    shown = subprocess.check_output(demo, cwd=tmp_path, text=True, timeout=300)
    assert "Champion: " in shown
    assert list((tmp_path / "venv").glob("lib/*/site-packages/pokerdice_client/py.typed"))
    logs = list((tmp_path / "logs").glob("m_*.jsonl"))
    assert (len(logs), pokerdice("verify", *logs)[0]) == (2, 0)


@pytest.mark.journey
def test_a_roll_that_is_saved_on_the_phone_is_made_once_after_a_restart(tmp_path, browser):
    with socket.create_server(("127.0.0.1", 0)) as free:
        options = ("--port", free.getsockname()[1], "--data", tmp_path / "data")
    with serving(tmp_path, *options) as (_, addresses):
        otter = Phone(browser, Service(addresses["api_url"])).arrive("Otter")
        match_id = against_the_bot(otter)
        otter.move("Roll")
        otter.hold(2)
    otter.press("Roll")
    otter.sees("Your move is saved")
    with serving(tmp_path, *options):
        otter.sees("1 roll left")
        turn = otter.player.get(f"/v1/matches/{match_id}")["turn"]
    assert (turn["held"], turn["rolls_left"], otter.faults) == ([1], 1, [])
