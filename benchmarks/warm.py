"""A warm command: its CPU time beside the bare calls, its table calls, and a long log's cost."""

import random
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from statistics import median
from typing import Any

import boto3

from benchmarks.requests import answer, current, move_event, new_match, noting_calls
from pokerdice.aws.runtime import backend
from pokerdice.match.state import Match
from pokerdice.play import matches

SAMPLES = 150
# A two-seat best of five has about this many events.
USUAL_EVENTS = 60


def measure(table: str) -> dict[str, float]:
    """The sides of each ratio take turns in a shuffled order, so that noise costs them alike."""
    bare = _bare_calls(table)
    times: dict[str, list[float]] = {"bare": [], "roll": [], "unguarded": [], "long": []}
    usual, unguarded, long = new_match(), new_match(), _long_match()
    for sample in range(SAMPLES):
        usual, unguarded = _ready(usual, new_match), _ready(unguarded, new_match)
        long = _ready(long, _long_match)
        work = [("bare", bare)]
        for name, match in (("roll", usual), ("unguarded", unguarded), ("long", long)):
            event = move_event(match, "roll", guarded=name != "unguarded", nonce=_nonce())
            work.append((name, partial(answer, event)))
        for name, each in random.Random(sample).sample(work, len(work)):
            times[name].append(_cpu_seconds(each))
    took = {name: median(each) for name, each in times.items()}
    return {
        "warm_command_ratio": took["roll"] / took["bare"],
        "warm_command_ratio_without_if_match": took["unguarded"] / took["bare"],
        "warm_command_cpu_ms": took["roll"] * 1000,
        "bare_calls_cpu_ms": took["bare"] * 1000,
        "long_match_ratio": took["long"] / took["roll"],
        "table_calls_per_command": max(_most_calls(guarded) for guarded in (True, False)),
    }


def _cpu_seconds(work: Callable[[], object]) -> float:
    started = time.thread_time()
    work()
    return time.thread_time() - started


def _nonce() -> str:
    return secrets.token_urlsafe(6)


def _ready(match: Match, fresh: Callable[[], Match]) -> Match:
    match = current(match.id)
    return fresh() if match.is_over else match


def _long_match() -> Match:
    """Holds that are changed again and again make a long log in few rounds."""
    match = new_match(format="first_to", length=15)
    while match.version < 10 * USUAL_EVENTS:
        answer(move_event(match, "roll"))
        for hold in range(20):
            answer(move_event(match, "hold", guarded=False, hold=[hold % 5]))
        answer(move_event(match, "settle", guarded=False))
        match = current(match.id)
    return match


def _bare_calls(table: str) -> Callable[[], None]:
    """One query and one put of a real roll's item, by a client with boto3's defaults."""
    dynamodb: Any = boto3.client("dynamodb")
    match = new_match()
    answer(move_event(match, "roll", nonce=_nonce()))
    key = {"stream": {"S": match.id}, "seq": {"N": str(match.version + 1)}}
    item = dynamodb.get_item(TableName=table, Key=key)["Item"] | {"stream": {"S": "bare"}}
    numbers = count(1)

    def calls() -> None:
        seq = {"N": str(next(numbers))}
        dynamodb.query(
            TableName=table,
            KeyConditionExpression="#stream = :stream AND seq >= :seq",
            ExpressionAttributeNames={"#stream": "stream"},
            ExpressionAttributeValues={":stream": item["stream"], ":seq": seq},
            ConsistentRead=True,
        )
        dynamodb.put_item(
            TableName=table,
            Item=item | {"seq": seq},
            ConditionExpression="attribute_not_exists(seq)",
        )

    return calls


def _most_calls(guarded: bool) -> int:
    """Over a whole match, whose rounds are opened by another function, as on Lambda."""
    match, most, conductor = new_match(), 0, replace(backend)
    while not match.is_over:
        for action, body in (("roll", {}), ("hold", {"hold": [0]}), ("roll", {}), ("settle", {})):
            with noting_calls() as calls:
                answer(move_event(match, action, guarded=guarded, **body))
            most = max(most, len(calls))
            match = matches.advance(conductor, match.id)
    return most
