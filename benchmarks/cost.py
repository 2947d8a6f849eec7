"""Plays whole matches on the local stack as two phones would, and counts all that AWS bills."""

import hashlib
import io
import json
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import reduce
from statistics import mean
from typing import Any

from websockets.sync.client import connect

from benchmarks.meter import metered, scan, size_of
from pokerdice.ids import aggregate_of
from pokerdice.match.events import MATCH_EVENT
from pokerdice.match.evolve import evolve
from pokerdice.match.state import Match
from pokerdice.service.budget import prices
from pokerdice_cli.local.deploy import project_root
from pokerdice_cli.local.stack import LocalStack
from pokerdice_client import Json, Player, Service
from pokerdice_client.models import RollRequest
from pokerdice_client.player import new_nonce

MATCHES, AT_ONCE = 30, 2
# What an emulator can count.
_COUNTED = (
    "transitions",
    "http_requests",
    "lambda_calls",
    "write_units",
    "read_units",
    "socket_messages",
)
PRICES = {name: prices.PRICES[name] for name in _COUNTED}

# A request's Idempotency-Key seeds its chance, so every run has the same players, matches and dice.
_WRAPPER = """
import random
import handler as real
from pokerdice.aws.runtime import backend

def handler(event, context):
    backend.forget()
    backend.entropy = random.Random(event.get("headers", {}).get("idempotency-key")).randbytes
    return real.handler(event, context)
"""


def _wrap_the_functions(stack: LocalStack) -> None:
    """With moves hours apart, no function has anything of a match in memory."""
    functions = stack.emulator.client("lambda")
    for name in ("Auth", "Matches", "Conductor", "Relay", "Notifier"):
        code = io.BytesIO()
        with zipfile.ZipFile(code, "w") as archive:
            archive.write(project_root() / f"functions/{name.lower()}/handler.py", "handler.py")
            archive.writestr("wrapper.py", _WRAPPER)
        function = {"FunctionName": stack.deployment.resources[f"{name}Function"]}
        functions.update_function_code(**function, ZipFile=code.getvalue())
        functions.update_function_configuration(**function, Handler="wrapper.handler")


def _guest(service: Service, number: int) -> Player:
    key = {"Idempotency-Key": f"guest-of-the-benchmark-{number}"}
    answer = service.send("POST", "/v1/auth/guest", json={"name": "Otter"}, headers=key)
    return service.resume(answer.json()["refresh_token"])


def measure(stack: LocalStack) -> dict[str, float]:
    """The stack must be new, with its sweeper off."""
    _wrap_the_functions(stack)
    service = Service(stack.api_url)
    pairs = [[_guest(service, 2 * at + seat) for seat in (0, 1)] for at in range(MATCHES)]
    ws_url = pairs[0][0].api.get_config()["ws_url"]
    began = round(time.time() * 1000)
    with metered(stack) as meter, ThreadPoolExecutor(AT_ONCE) as pool:
        messages = sum(pool.map(lambda pair: _play(pair, ws_url), pairs))
        _wait(lambda: len(_executions(stack, "SUCCEEDED")) == MATCHES)
        _wait(
            lambda: (
                sum(item["sk"]["S"] == "tallied" for item in scan(stack, "ViewsTable")) == MATCHES
            )
        )
        _wait(lambda: not any(_is_open_match(item) for item in scan(stack, "ViewsTable")))
        totals = dict(meter.units) | _calls(stack, began) | {"socket_messages": messages}
    totals["transitions"] = sum(_transitions(stack, arn) for arn in _executions(stack, "SUCCEEDED"))
    sizes = [size_of(item) for item in scan(stack, "LogTable")]
    return {
        **{f"{name}_per_match": totals[name] / MATCHES for name in PRICES},
        "dollars_per_1000_matches": sum(totals[n] * PRICES[n] for n in PRICES) / MATCHES / 1000,
        "bytes_per_command": mean(sizes),
        "share_of_commands_in_one_write_unit": mean(size <= 1024 for size in sizes),
        "commands_per_match": len(sizes) / MATCHES,
    }


def _play(players: list[Player], ws_url: str) -> int:
    """Both stay connected, and wait for each move to be announced. Returns the messages."""
    with ExitStack() as running:
        urls = (f"{ws_url}?ticket={each.api.create_ticket()['ticket']}" for each in players)
        sockets = [running.enter_context(connect(url, proxy=None)) for url in urls]
        created = players[0].api.create_match(key=f"match-of-{players[0].id}")
        match, messages = _after(Match(), created["events"]), 0
        match = _after(
            match, players[1].api.join_match(match.id, {"nonce": _nonce(match)})["events"]
        )
        heard = [0, 0]
        while True:
            for seat, socket in enumerate(sockets):
                while heard[seat] < match.version or not (match.turn or match.is_over):
                    message = json.loads(socket.recv(timeout=60))
                    heard[seat], messages = message["version"], messages + 1
                    match = _after(match, message["events"])
            if match.turn is None:
                return messages
            api, move = (
                players[match.turn.seat].api,
                match.game.bot_move(match.position(match.turn)),
            )
            roll: RollRequest = {"hold": list(move.hold), "nonce": _nonce(match)}
            answer = (
                api.roll(match.id, roll, version=match.version)
                if move.action == "roll"
                else api.settle(match.id, version=match.version)
            )
            match = _after(match, answer["events"])


def _nonce(match: Match) -> str:
    """As long as a client's, and the same in every run."""
    return hashlib.sha256(f"{match.id} {match.version}".encode()).hexdigest()[: len(new_nonce())]


def _is_open_match(item: Json) -> bool:
    return bool(item["sk"]["S"] == "reminder" and aggregate_of(item["pk"]["S"]))


def _after(match: Match, events: Sequence[Mapping[str, Any]]) -> Match:
    news = (event for event in events if event["seq"] > match.version)
    return reduce(evolve, map(MATCH_EVENT.validate_python, news), match)


def _calls(stack: LocalStack, since: int) -> Counter[str]:
    """Each call logs one line. With moves hours apart, no batch would hold two streams."""
    found = stack.emulator.client("logs").filter_log_events(
        logGroupName=stack.deployment.outputs["LogGroup"],
        startTime=since,
        filterPattern="correlation_id",
    )["events"]
    assert 0 < len(found) < 10_000, "The emulator gives 10,000 lines at most, and no next page"
    calls = Counter[str]()
    for text in "\n".join(event["message"] for event in found).splitlines():
        if '"correlation_id"' in text:
            line = json.loads(text)
            calls["lambda_calls"] += len(line.get("streams", [None]))
            calls["http_requests"] += line["message"] == "Request"
    return calls


def _executions(stack: LocalStack, status: str) -> list[str]:
    listed = stack.emulator.client("stepfunctions").list_executions(
        stateMachineArn=stack.deployment.outputs["MatchWorkflowArn"], statusFilter=status
    )
    return [execution["executionArn"] for execution in listed["executions"]]


def _transitions(stack: LocalStack, arn: str) -> int:
    pages = stack.emulator.client("stepfunctions").get_paginator("get_execution_history")
    kinds = list(pages.paginate(executionArn=arn).search("events[].type"))
    return sum(kind.endswith("StateEntered") or kind.startswith("Execution") for kind in kinds)


def _wait(condition: Callable[[], bool]) -> None:
    give_up_at = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up_at, "The stack did not come to rest"
        time.sleep(0.2)
