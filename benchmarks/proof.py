"""The time and memory that `pokerdice verify` takes for a knockout of 4,096."""

import os
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain
from pathlib import Path

from joserfc.jwk import ECKey

from benchmarks.engine import NOW, play
from pokerdice.eventsourcing import signatures
from pokerdice.eventsourcing.events import Event
from pokerdice.eventsourcing.ids import new_id
from pokerdice.match.evolve import replay
from pokerdice.service.tournaments.slot_matches import creation
from pokerdice.tournament import commands
from pokerdice.tournament.decide import decide
from pokerdice.tournament.events import Events
from pokerdice.tournament.evolve import evolve
from pokerdice.tournament.options import Settings
from pokerdice.tournament.state import Tournament
from pokerdice_cli.files import write_whole
from pokerdice_cli.proof.export_file import Heading, Log, lines_of

# The kernel would charge a child with the memory that this process had when it forked.
_VERIFY = """
import atexit
from pokerdice_cli.main import main
atexit.register(lambda: print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]))
main()
"""


def measure(size: int = 4096) -> dict[str, float]:
    key, cup = ECKey.generate_key("P-256"), new_id("t", "bench", "proof")
    heading = Heading(tournament_id=cup, keys=[signatures.public_part(key)], names={})
    with tempfile.TemporaryDirectory() as folder:
        write_whole(file := Path(folder, "export"), lines_of(heading, _logs(cup, key, size)))
        began = time.perf_counter()
        said = subprocess.check_output(
            [sys.executable, "-c", _VERIFY, "verify", file, "--keys", file]
        )
        return {
            "verify_4096_seconds": time.perf_counter() - began,
            "verify_4096_memory_mb": int(said.split()[-1]) / 1024,
            "export_4096_mb": file.stat().st_size / 2**20,
        }


def _logs(cup: str, key: ECKey, size: int) -> Iterator[Log]:
    own: Events = []
    secret = os.urandom(32).hex()

    def after(state: Tournament, command: commands.Command) -> Tournament:
        own.extend(events := decide(state, command, NOW, "", list, secret))
        return reduce(evolve, events, state)

    def signed(log_id: str, events: Sequence[Event]) -> Log:
        stored = [event.model_dump(mode="json") for event in events]
        return Log(log_id, signatures.sign(key, log_id, stored), [(each, 0) for each in stored])

    create = commands.Create(cup, "organiser", Settings(name="Cup", format="single_elimination"))
    joins = (commands.Join(str(uuid.uuid4()), nonce=str(number)) for number in range(size))
    state = reduce(after, joins, after(Tournament(), create))
    state = after(state, commands.Start("organiser"))
    for number in range(1, size):
        slot = state.slots[number]
        match = creation(state, slot, 0, slot.entrants, state.updated_at)
        events = list(chain(*play(number, match)))
        state = after(state, commands.RecordResult(replay(events)))
        yield signed(match.match_id, events)
    yield signed(cup, own)
