"""`make bench-scale`: the largest tournaments."""

import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial, reduce
from itertools import count

from benchmarks.engine import NOW
from benchmarks.meter import size_of
from benchmarks.report import report
from benchmarks.requests import NO_CONTEXT, event_for, in_process, noting_calls
from pokerdice.aws.runtime import backend
from pokerdice.aws.sdk import client
from pokerdice.catch_up.reconcile import reconcile
from pokerdice.catch_up.relay import relay
from pokerdice.log.ids import slot_match_id
from pokerdice.log.store import Request
from pokerdice.match.commands import Resign
from pokerdice.match.logfile import read_log
from pokerdice.match.state import Match, Seat
from pokerdice.match.verify import verify
from pokerdice.play import matches, tournaments
from pokerdice.reactions.existing_matches import has_match
from pokerdice.tournament import commands
from pokerdice.tournament.decide import decide
from pokerdice.tournament.evolve import evolve
from pokerdice.tournament.formats import FORMATS
from pokerdice.tournament.options import FormatName, Settings
from pokerdice.tournament.state import Tournament
from pokerdice_cli.autoplay import CLIENTS, play_tournament
from pokerdice_cli.client import Service
from pokerdice_cli.demo import open_tournament
from pokerdice_cli.local.stack import LocalStack, local_stack
from pokerdice_cli.terminal import say

TARGETS = {
    "single_elimination_tenfold_ratio": 15,
    "double_elimination_tenfold_ratio": 15,
    "swiss_slowest_pairing_seconds": 2,
    "largest_item_kb": 400,
    "extra_calls_per_result_at_4096": 0,
    "match_logs_read_by_a_page": 0,
    "cold_page_seconds": 29,
}


def in_the_core() -> dict[str, float]:
    figures = {}
    for name, format in FORMATS.items():
        size = format.max_entrants
        seconds, pairing = min(_run(name, size) for _ in range(1 if name == "swiss" else 3))
        figures[f"{name}_{size}_seconds"] = seconds
        if name == "swiss":
            figures["swiss_slowest_pairing_seconds"] = pairing
        if format.recipe.lives:
            tenth = min(_run(name, size // 10)[0] for _ in range(3))
            figures[f"{name}_tenfold_ratio"] = seconds / tenth
    return figures


def _run(format: FormatName, size: int) -> tuple[float, float]:
    """The seconds from its creation to its champion, and those of the slowest pairing."""
    lot, state, slowest, started = random.Random(size), Tournament(), 0.0, time.perf_counter()

    def do(command: commands.Command) -> Tournament:
        return reduce(evolve, decide(state, command, NOW, "", list), state)

    state = do(commands.Create("t_bench", "organiser", Settings(name="Cup", format=format)))
    for number in range(size):
        state = do(commands.Join(str(number)))
    state, seats = do(commands.Start("organiser")), (Seat(0, "a"), Seat(1, "b"))
    # A slot is fed only by slots with lower numbers.
    for number in count(1):
        if number > len(state.slots):
            began = time.perf_counter()
            state = do(commands.Advance())
            slowest = max(slowest, time.perf_counter() - began)
        if state.is_over:
            break
        state = do(commands.RecordResult(Match(slot=number, seats=seats, winner=lot.randrange(2))))
    assert state.winner_id
    return time.perf_counter() - started, slowest


def played_by_256(stack: LocalStack) -> dict[str, float]:
    service, started = Service(stack.api_url), time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        players = list(pool.map(service.sign_in, map(str, range(256))))
    settings = {"name": "Cup", "format": "single_elimination", "match": {"length": 1}}
    slots = play_tournament(players, open_tournament(players, settings))
    logs = (verify(read_log(players[0].replay(slot["match_id"]))) for slot in slots)
    verified = sum(
        log.winner_id == slot["winner_id"] for log, slot in zip(logs, slots, strict=True)
    )
    assert verified == 255
    return {"logs_verified_of_255": verified, "256_players_seconds": time.perf_counter() - started}


def started_with_4096(stack: LocalStack) -> dict[str, float]:
    small, large = _start(4), _start(4096)
    relay(backend, {small: 1}, lambda: True)
    runs = 0
    # Each run is a new function that is out of time after five seconds.
    stream = backend.tournaments.load(large)
    while not has_match(backend.checkpoints, stream)(stream.state.slots[2048]):
        runs, stop_at = runs + 1, time.monotonic() + 5
        relay(replace(backend), {large: 1}, lambda: time.monotonic() < stop_at)  # noqa: B023
    relay(backend, {large: 1}, lambda: True)
    pages = client("dynamodb").get_paginator("scan")
    items = list(pages.paginate(TableName=stack.deployment.resources["LogTable"]).search("Items"))
    first_stage = {slot_match_id(large, slot) for slot in range(1, 2049)}
    assert first_stage <= {item["stream"]["S"] for item in items}
    costs = [_calls_for_a_result(each) for each in (small, large)]
    return {
        "interrupted_runs_to_create_2048": runs,
        "largest_item_kb": max(map(size_of, items)) / 1024,
        "calls_per_result": costs[1],
        "extra_calls_per_result_at_4096": costs[1] - costs[0],
    } | _read_pages(large)


def _start(size: int) -> str:
    organiser = Request(str(uuid.uuid4()))
    cup = backend.tournaments.new_id(organiser)
    settings = Settings(name="Cup", format="single_elimination", visibility="public")
    submit = partial(tournaments.submit, backend, cup, request=organiser)
    submit(commands.Create(cup, organiser.actor, settings))
    for version in range(1, size + 1):
        submit(
            commands.Join(str(uuid.uuid4())), request=replace(organiser, expected_version=version)
        )
    submit(commands.Start(organiser.actor))
    return cup


def _calls_for_a_result(cup: str) -> int:
    """For the second of two results, which also makes the next match."""
    for slot in (1, 2):
        match = backend.matches.load(slot_match_id(cup, slot)).state
        matches.submit(backend, match.id, Resign(match.seats[0].player_id))
        with noting_calls() as calls:
            reconcile(backend, match.id, lambda: True)
            reconcile(backend, cup, lambda: True)
    return len(calls)


def _read_pages(cup: str) -> dict[str, float]:
    """The last page of each list, by a function that has read nothing yet."""
    from functions.tournaments.handler import handler

    seconds = []
    with noting_calls() as calls:
        for name in ("matches", "standings"):
            vars(backend).pop("tournaments")
            event = event_for("reader", f"/v1/tournaments/{cup}/{name}", {}, method="GET")
            event["queryStringParameters"] = {"cursor": "3800", "limit": "200"}
            started = time.perf_counter()
            assert handler(event, NO_CONTEXT)["statusCode"] == 200
            seconds.append(time.perf_counter() - started)
    logs_read = sum('"m_' in body for body in calls)
    return {"match_logs_read_by_a_page": logs_read, "cold_page_seconds": max(seconds)}


if __name__ == "__main__":
    say("The pure core", "dim")
    figures = in_the_core()
    with local_stack(sweeper=False) as running:
        say("256 players on the local stack", "dim")
        figures |= played_by_256(running)
    with local_stack(sweeper=False) as running, in_process(running):
        say("Starting 4,096 entrants", "dim")
        figures |= started_with_4096(running)
    report("bench-scale", figures, TARGETS)
