"""`make bench-scale`: the largest tournaments."""

import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from benchmarks import pages, proof, swiss
from benchmarks.brackets import largest_fields, result_of
from benchmarks.meter import scan, size_of
from benchmarks.report import report
from benchmarks.requests import in_process, noting_calls
from pokerdice.aws.runtime import backend
from pokerdice.eventsourcing.requests import SERVICE, Request
from pokerdice.ids import slot_match_id
from pokerdice.match.commands import Resign
from pokerdice.match.logfile import read_log
from pokerdice.match.verify import verify
from pokerdice.service.matches import command_handler as matches
from pokerdice.service.reactions import RELAY
from pokerdice.service.tournaments import command_handler as tournaments
from pokerdice.service.tournaments.slot_matches import has_match
from pokerdice.tournament import commands
from pokerdice.tournament.options import Settings
from pokerdice_cli.autoplay import CLIENTS, play_tournament
from pokerdice_cli.demo import open_tournament
from pokerdice_cli.local.stack import LocalStack, local_stack
from pokerdice_cli.terminal import say
from pokerdice_client import Service
from pokerdice_client.player import new_nonce

TARGETS = {
    "single_elimination_tenfold_ratio": 15,
    "double_elimination_tenfold_ratio": 15,
    "swiss_pairing_ratio": 0.1,
    "swiss_extra_score_gaps": 0,
    "largest_item_kb": 200,
    "extra_calls_per_result_at_4096": 0,
    "match_logs_read_by_a_page": 0,
    "match_logs_read_by_a_page_at_the_start": 0,
    "cold_page_time_ratio": 0.15,
    "cold_page_read_units_ratio": 0.1,
    "longest_tail_items": 200,
    "verify_4096_seconds": 60,
    "verify_4096_memory_mb": 200,
}
LIMITS = {"cold_page_time_ratio": 0.195}


def played_by_256(stack: LocalStack) -> dict[str, float]:
    service, started = Service(stack.api_url), time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        players = list(pool.map(service.sign_in, map(str, range(256))))
    cup = open_tournament(
        players, {"name": "Cup", "format": "single_elimination", "match": {"length": 1}}
    )
    slots = play_tournament(players, cup)
    replays = (players[0].api.get_replay(str(slot["match_id"])) for slot in slots)
    logs = (verify(read_log(each.encode())) for each in replays)
    verified = sum(
        log.winner_id == slot["winner_id"] for log, slot in zip(logs, slots, strict=True)
    )
    assert verified == 255
    return {"logs_verified_of_255": verified, "256_players_seconds": time.perf_counter() - started}


def started_with_4096(stack: LocalStack) -> dict[str, float]:
    (small, _), (large, tails) = _start(4), _start(4096)
    RELAY.relay(backend, {small: 1}, lambda: True)
    runs = 0
    # Each run is a new function that is out of time after five seconds.
    stream = backend.tournament_logs.load(large)
    while not has_match(backend.checkpoints, stream)(stream.state.slots[2048]):
        runs, stop_at = runs + 1, time.monotonic() + 5
        backend.forget()
        RELAY.relay(backend, {large: 1}, lambda: time.monotonic() < stop_at)  # noqa: B023
    RELAY.relay(backend, {large: 1}, lambda: True)
    first_stage = {slot_match_id(large, slot) for slot in range(1, 2049)}
    assert first_stage <= {commit.stream for commit in backend.log.everything()}
    costs = [_calls_for_a_result(each) for each in (small, large)]
    at_the_start = {f"{key}_at_the_start": value for key, value in pages.measure(large).items()}
    tails += _record_all_results(large)
    items = (item for table in ("LogTable", "ViewsTable") for item in scan(stack, table))
    return {
        **pages.measure(large),
        **at_the_start,
        "interrupted_runs_to_create_2048": runs,
        "largest_item_kb": max(map(size_of, items)) / 1024,
        "calls_per_result": costs[1],
        "extra_calls_per_result_at_4096": costs[1] - costs[0],
        "longest_tail_items": max(tails),
    }


def _submit(cup: str, command: commands.Command, request: Request, *, cold: bool) -> int:
    """How many items of the log it read."""
    if cold:
        backend.forget()
    with pages.noting_reads() as reads:
        tournaments.submit(backend, cup, command, request)
    return reads.log_items


def _record_all_results(cup: str) -> list[int]:
    """Each names its version, since the emulator is slow to query so long a log."""
    lot, first = random.Random(0), backend.tournament_logs.load(cup).state.version
    requests = (SERVICE._replace(expected_version=version) for version in count(first))
    return [
        _submit(cup, result_of(n, lot), next(requests), cold=n % 97 == 0) for n in range(3, 4096)
    ]


def _start(size: int) -> tuple[str, list[int]]:
    organiser = Request(str(uuid.uuid4()))
    cup = backend.tournament_logs.new_id(organiser)
    settings = Settings(name="Cup", format="single_elimination", visibility="public")
    tournaments.submit(backend, cup, commands.Create(cup, organiser.actor, settings), organiser)
    tails = []
    for version in range(1, size + 1):
        joiner = Request(str(uuid.uuid4()), key=str(uuid.uuid4()), expected_version=version)
        join = commands.Join(joiner.actor, nonce=new_nonce())
        tails.append(_submit(cup, join, joiner, cold=version % 97 == 0))
    tournaments.submit(backend, cup, commands.Start(organiser.actor), organiser)
    return cup, tails


def _calls_for_a_result(cup: str) -> int:
    """For the second of two results, which also makes the next match."""
    for slot in (1, 2):
        match = backend.match_logs.load(slot_match_id(cup, slot)).state
        matches.submit(backend, match.id, Resign(match.seats[0].player_id))
        with noting_calls() as calls:
            RELAY.reconcile(backend, match.id, lambda: True)
            RELAY.reconcile(backend, cup, lambda: True)
    return len(calls)


if __name__ == "__main__":
    say("The pure core", "dim")
    figures = largest_fields() | swiss.measure() | proof.measure()
    with local_stack(sweeper=False) as running:
        say("256 players on the local stack", "dim")
        figures |= played_by_256(running)
    with local_stack(sweeper=False) as running, in_process(running):
        say("Starting 4,096 entrants", "dim")
        figures |= started_with_4096(running)
    report("bench-scale", figures, TARGETS, LIMITS)
