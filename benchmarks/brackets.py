"""Whole tournaments in the pure core."""

import random
import time
from collections.abc import Iterator
from functools import reduce
from itertools import count

from benchmarks.engine import NOW
from benchmarks.peer import peer_figure
from pokerdice.eventsourcing.events import fold
from pokerdice.match.state import Match, Seat
from pokerdice.tournament import commands
from pokerdice.tournament.decide import decide
from pokerdice.tournament.evolve import evolve
from pokerdice.tournament.formats import FORMATS
from pokerdice.tournament.options import FormatName, Settings
from pokerdice.tournament.state import Tournament


def beside_the_peer() -> dict[str, float]:
    """The two sides take turns, and each has its best run."""
    runs = [
        (_seconds("single_elimination", 1024, 1), peer_figure("bracket.js", 1024)) for _ in range(7)
    ]
    ours, theirs = (min(side) for side in zip(*runs, strict=True))
    return {"bracket_ratio": ours / theirs, "bracket_seconds": ours, "peer_bracket_seconds": theirs}


def largest_fields() -> dict[str, float]:
    figures = {}
    for name, format in FORMATS.items():
        size = format.max_entrants
        seconds = figures[f"{name}_{size}_seconds"] = _seconds(name, size)
        if format.recipe.lives:
            figures[f"{name}_tenfold_ratio"] = seconds / _seconds(name, size // 10)
    return figures


def after(state: Tournament, command: commands.Command) -> Tournament:
    """As the store does it."""
    return fold(evolve, decide(state, command, NOW, "", list), state)


def started(format: FormatName, size: int, rounds: int | None = None) -> Tournament:
    settings = Settings(name="Cup", format=format, capacity=size, rounds=rounds)
    state = after(Tournament(), commands.Create("t_bench", "organiser", settings))
    state = reduce(after, (commands.Join(str(number)) for number in range(size)), state)
    return after(state, commands.Start("organiser"))


def result_of(slot: int, lot: random.Random) -> commands.RecordResult:
    winner = lot.randrange(2)
    seats = tuple(Seat(n, str(n), wins=3 if n == winner else lot.randrange(3)) for n in range(2))
    return commands.RecordResult(Match(slot=slot, seats=seats, winner=winner))


def _seconds(format: FormatName, size: int, times: int = 3) -> float:
    """From its creation to its champion. The best of so many runs."""

    def runs() -> Iterator[float]:
        for _ in range(times):
            lot, began, slots = random.Random(size), time.perf_counter(), count(1)
            state = started(format, size)
            # A slot is fed only by slots with lower numbers.
            while not state.is_over:
                if (slot := next(slots)) > len(state.slots):
                    state = after(state, commands.Advance())
                state = after(state, result_of(slot, lot))
            assert state.winner_id
            yield time.perf_counter() - began

    return min(runs())
