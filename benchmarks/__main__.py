"""`make bench`: a command's time, size and cost."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import cold, cost, engine, load, warm
from benchmarks.report import report
from benchmarks.requests import in_process
from pokerdice_cli.local.stack import local_stack
from pokerdice_cli.terminal import say

TARGETS = {
    "cold_start_ratio": 1.5,
    "warm_command_ratio": 1.25,
    "engine_ratio": 0.5,
    "bytes_per_command": 360,
    "table_calls_per_command": 3,
    "long_match_ratio": 1.2,
    "transitions_per_match": 18,
    "dollars_per_1000_matches": 0.70,
}

parser = argparse.ArgumentParser(prog="make bench")
parser.add_argument(
    "--peer-microseconds", type=float, help="boardgame.io's time per move, just measured"
)
peer = parser.parse_args().peer_microseconds

say("The engine", "dim")
figures = engine.measure()
say(f"The cost of {cost.MATCHES} matches", "dim")
with local_stack(sweeper=False) as stack:
    figures |= cost.measure(stack)
with local_stack(sweeper=False) as stack, tempfile.TemporaryDirectory() as folder:
    say("Load", "dim")
    figures |= load.measure(stack)
    with in_process(stack):
        say("Warm commands", "dim")
        figures |= warm.measure(stack.deployment.resources["LogTable"])
        say("Cold starts", "dim")
        figures |= cold.measure(Path(folder))
report("bench", figures | {"engine_ratio": peer and figures["engine_microseconds"] / peer}, TARGETS)
