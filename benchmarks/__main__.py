"""`make bench`: a command's time, size and cost."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import bill, brackets, cold, cost, engine, load, waits, warm
from benchmarks.report import report
from benchmarks.requests import in_process
from pokerdice_cli.local.stack import local_stack
from pokerdice_cli.terminal import say

TARGETS = {
    "transitions_per_match": 12,
    "dollars_per_1000_matches": 0.50,
    "app_dollars_per_1000_matches": 0.60,
    "felt_wait_ratio": 3.8,
    "opening_wait_ratio": 2,
    "cold_start_to_peer": 0.6,
    "cold_start_ratio": 1.8,
    "warm_command_ratio": 1.4,
    "engine_ratio": 0.6,
    "bytes_per_command": 250,
    "table_calls_per_command": 3,
    "table_calls_when_cached": 2,
    "long_match_ratio": 1.5,
    "bracket_ratio": 0.5,
}
# These miss their targets, or meet them by less than a run varies. docs/performance.md says why.
LIMITS = {
    "felt_wait_ratio": 4.38,
    "opening_wait_ratio": 2.2,
    "cold_start_to_peer": 0.78,
    "cold_start_ratio": 2.16,
    "warm_command_ratio": 1.5,
    "long_match_ratio": 1.67,
    "bracket_ratio": 0.76,
}

parser = argparse.ArgumentParser(prog="make bench")
parser.add_argument("--peer-microseconds", type=float, help="Instead of timing boardgame.io")
peer = parser.parse_args().peer_microseconds

say("The engine and a bracket, beside their peers", "dim")
figures = engine.measure(peer) | brackets.beside_the_peer()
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
        lambdas = cold.Lambdas(stack, Path(folder))
        figures |= cold.measure(lambdas) | waits.measure(stack, lambdas)
report("bench", figures | bill.whole_months(figures), TARGETS, LIMITS)
