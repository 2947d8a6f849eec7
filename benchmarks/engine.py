"""The pure core: the time of a command, and the speed of a replay."""

import time
from datetime import UTC, datetime
from itertools import chain

from benchmarks.peer import peer_figure
from pokerdice.eventsourcing.codec import encode
from pokerdice.eventsourcing.events import fold
from pokerdice.games.dice import FairDice
from pokerdice.match.commands import Advance, Command, Create, Hold, Roll, Settle
from pokerdice.match.decide import decide
from pokerdice.match.events import MatchEvent
from pokerdice.match.evolve import evolve, replay
from pokerdice.match.options import Rules
from pokerdice.match.state import Match

NOW = datetime(2030, 1, 1, tzinfo=UTC)
# As many moves in a pass as the peer makes.
MATCHES, PASSES = 250, 9
_USUAL = Create("m_bench", Rules(), ("a", "b"))


def measure(peer_microseconds: float | None) -> dict[str, float]:
    """The two sides take turns, and each has its best pass. Neither keeps a match that is over."""
    commands, replays, peers = [], [], []
    logs = [list(chain(*play(number))) for number in range(MATCHES)]
    for _ in range(PASSES):
        peers.append(peer_microseconds or peer_figure("moves.js"))
        started = time.perf_counter()
        count = sum(len(play(number)) for number in range(MATCHES))
        commands.append((time.perf_counter() - started) / count * 1e6)
        started = time.perf_counter()
        events = sum(replay(log).version for log in logs)
        replays.append(events / (time.perf_counter() - started))
    return {
        "engine_ratio": min(commands) / min(peers),
        "engine_microseconds": min(commands),
        "peer_microseconds": min(peers),
        "replay_events_per_second": max(replays),
    }


def play(number: int, create: Create = _USUAL) -> list[list[MatchEvent]]:
    """A match with the peer's turn, as the events of each command."""
    dice, match = FairDice(create.match_id, f"{number:064x}"), Match()
    log: list[list[MatchEvent]] = []

    def do(command: Command) -> Match:
        events = decide(match, command, NOW, dice)
        encode(events)
        log.append(events)
        return fold(evolve, events, match)

    match = do(create)
    while not match.is_over:
        if match.turn is None:
            match = do(Advance())
            continue
        player = match.seats[match.turn.seat].player_id
        for command in (Roll(player), Hold(player, (0, 1)), Roll(player), Settle(player)):
            match = do(command)
    return log
