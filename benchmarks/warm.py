"""A command in a running process: its CPU time beside the bare calls, and its table calls."""

import random
import time
from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import count
from statistics import median
from typing import Any

import boto3

from benchmarks.requests import answer, current, match_after, move_event, new_match, noting_calls
from pokerdice.aws.runtime import backend
from pokerdice.match.state import Match
from pokerdice.service.matches import command_handler as matches
from pokerdice_client.player import new_nonce

# A two-seat best of five has about this many events.
USUAL_EVENTS = 60

Work = Callable[[], object]


def measure(table: str) -> dict[str, float]:
    admit, query, put = _bare_calls(table)
    took = _race(
        150,
        all_three=lambda: lambda: (admit(), query(), put()),
        no_query=lambda: lambda: (admit(), put()),
        unguarded=_rolls(0, guarded=False),
        guarded=_rolls(0),
    )
    took |= _race(
        36,
        usual=_rolls(0, cached=False),
        usual_unguarded=_rolls(0, cached=False, guarded=False),
        long=_rolls(10 * USUAL_EVENTS, cached=False),
        long_unguarded=_rolls(10 * USUAL_EVENTS, cached=False, guarded=False),
    )
    uncached = _calls_of_a_match(cached=False)
    with_tag, without = (
        took["long"] / took["usual"],
        took["long_unguarded"] / took["usual_unguarded"],
    )
    ratio = took["unguarded"] / took["all_three"]
    return {
        "warm_command_ratio": ratio,
        "warm_command_ratio_without_if_match": ratio,
        "warm_command_ratio_with_if_match": took["guarded"] / took["no_query"],
        "warm_command_cpu_ms": took["unguarded"] * 1000,
        "bare_calls_cpu_ms": took["all_three"] * 1000,
        "long_match_ratio": max(with_tag, without),
        "long_match_ratio_with_if_match": with_tag,
        "long_match_ratio_without_if_match": without,
        "table_calls_per_command": max(storing for storing, _ in uncached),
        "table_calls_when_cached": max(storing for storing, _ in _calls_of_a_match(cached=True)),
        "calls_to_open_the_next_round": max(later for _, later in uncached),
    }


def _race(samples: int, **sides: Callable[[], Work]) -> dict[str, float]:
    """Each side gets ready, and is then timed. The order is shuffled, so noise costs them alike."""
    times: dict[str, list[float]] = {name: [] for name in sides}
    for sample in range(samples):
        for name in random.Random(sample).sample(list(sides), len(sides)):
            work, started = sides[name](), time.thread_time()
            work()
            times[name].append(time.thread_time() - started)
    return {name: median(each) for name, each in times.items()}


def _rolls(events: int, *, guarded: bool = True, cached: bool = True) -> Callable[[], Work]:
    """Gives one roll after another, in matches that are from that length to a usual match more."""
    match_id = match_after(events).id

    def ready() -> Work:
        nonlocal match_id
        if (match := current(match_id)).is_over or match.version > events + USUAL_EVENTS:
            match_id = (match := match_after(events)).id
        if not cached:
            backend.forget()
        return partial(answer, move_event(match, "roll", guarded=guarded, nonce=new_nonce()))

    return ready


def _bare_calls(table: str) -> tuple[Work, Work, Work]:
    """A real roll's read of its caller, its query and its put, with boto3's defaults."""
    dynamodb: Any = boto3.client("dynamodb")
    match = new_match()
    answer(move_event(match, "roll", nonce=new_nonce()))
    key = {"stream": {"S": match.id}, "seq": {"N": str(match.version + 1)}}
    item = dynamodb.get_item(TableName=table, Key=key)["Item"] | {"stream": {"S": "bare"}}
    numbers = count(1)
    query = partial(
        dynamodb.query,
        TableName=table,
        KeyConditionExpression="#stream = :stream AND seq >= :seq",
        ExpressionAttributeNames={"#stream": "stream"},
        ExpressionAttributeValues={":stream": key["stream"], ":seq": key["seq"]},
        ConsistentRead=True,
    )
    put = partial(
        dynamodb.put_item, TableName=table, ConditionExpression="attribute_not_exists(seq)"
    )
    keys = [{"pk": {"S": match.id}, "sk": {"S": sk}} for sk in ("a", "b", "c", "d")]
    wanted = {backend.players.name: {"Keys": keys, "ConsistentRead": True}}
    admit = partial(dynamodb.batch_get_item, RequestItems=wanted)
    return admit, query, lambda: put(Item=item | {"seq": {"N": str(next(numbers))}})


def _calls_of_a_match(*, cached: bool) -> list[tuple[int, int]]:
    """For each move, with If-Match: the calls until it is stored, and those after that.

    A function that is cached has read the match as it stands.
    """
    match: Match = new_match()
    counts, onlooker = [], copy(backend)
    onlooker.forget()
    while not match.is_over:
        for action, body in (("roll", {}), ("hold", {"hold": [0]}), ("roll", {}), ("settle", {})):
            current(match.id) if cached else backend.forget()
            with noting_calls() as calls:
                answer(move_event(match, action, guarded=True, **body))
            stored = 1 + next(
                at for at, call in enumerate(calls) if "attribute_not_exists(#seq)" in call
            )
            counts.append((stored, len(calls) - stored))
            match = matches.advance(onlooker, match.id)
    return counts
