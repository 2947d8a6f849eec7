"""The pure core: the time of a command, and the speed of a replay."""

import time
from datetime import UTC, datetime
from itertools import chain
from statistics import median

from benchmarks.peer import peer_figure
from pokerdice.games.dice import FairDice
from pokerdice.history import folded
from pokerdice.log.stream import encode
from pokerdice.match.commands import Advance, Command, Create, Hold, Roll, Settle
from pokerdice.match.decide import decide
from pokerdice.match.events import MatchEvent
from pokerdice.match.evolve import evolve, replay
from pokerdice.match.options import Rules
from pokerdice.match.state import Match

NOW = datetime(2030, 1, 1, tzinfo=UTC)
MATCHES, PASSES = 100, 7
_USUAL = Create("m_bench", Rules(), ("a", "b"))


def measure(peer_microseconds: float | None) -> dict[str, float]:
    """The two sides take turns, so that noise costs them alike."""
    commands, replays, peers = [], [], []
    for _ in range(PASSES):
        peers.append(peer_microseconds or peer_figure("moves.js"))
        started = time.perf_counter()
        played = [play(number) for number in range(MATCHES)]
        commands.append((time.perf_counter() - started) / sum(map(len, played)))
        started = time.perf_counter()
        events = sum(replay(chain(*log)).version for log in played)
        replays.append(events / (time.perf_counter() - started))
    return {
        "engine_ratio": median(commands) * 1e6 / median(peers),
        "peer_microseconds": median(peers),
        "engine_microseconds": median(commands) * 1e6,
        "replay_events_per_second": median(replays),
    }


def play(number: int, create: Create = _USUAL) -> list[list[MatchEvent]]:
    """A match with the peer's turn, as the events of each command."""
    dice, match = FairDice(create.match_id, f"{number:064x}"), Match()
    log: list[list[MatchEvent]] = []

    def do(command: Command) -> Match:
        events = decide(match, command, NOW, dice)
        encode(events)
        log.append(events)
        return folded(evolve, match, events)

    match = do(create)
    while not match.is_over:
        if match.turn is None:
            match = do(Advance())
            continue
        player = match.seats[match.turn.seat].player_id
        for command in (Roll(player), Hold(player, (0, 1)), Roll(player), Settle(player)):
            match = do(command)
    return log
