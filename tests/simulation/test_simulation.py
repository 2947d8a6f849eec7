import os
import subprocess
import sys
from collections import Counter

import pytest

from pokerdice.aws.list_rows import ListRows
from pokerdice.aws.log_table import LogRows
from pokerdice.services import workflow
from tests.simulation.promises import Broken
from tests.simulation.run import simulate
from tests.template import ROOT

SEEDS = range(300)


def test_every_promise_holds_under_every_fault():
    seen = Counter()
    for seed in SEEDS:
        try:
            seen += simulate(seed).seen
        except Exception as error:
            error.add_note(f'To repeat it: make soak ARGS="--seed {seed}"')
            raise
    assert {fault for fault, times in seen.items() if times >= 50} == {
        "absence",
        "death",
        "doubled execution",
        "killed execution",
        "lands after its timeout",
        "lands but times out",
        "late record",
        "lost answer",
        "lost record",
        "poison",
        "racing retry",
        "repeated record",
        "retried by the SDK",
        "second device",
        "slow to store its token",
        "stale token",
        "stall",
        "throttling",
    }


def test_a_seed_repeats_exactly_in_another_process():
    def traces(hash_seed):
        script = (
            "from tests.simulation.run import simulate\n"
            "for seed in range(10): print(simulate(seed).trace.hexdigest())"
        )
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", script]
        return subprocess.check_output(command, cwd=ROOT, env=environment).split()

    first = traces("1")
    assert (first, len(set(first))) == (traces("2"), 10)


def first_break():
    with pytest.raises(Broken) as broken:
        all(map(simulate, SEEDS))
    return str(broken.value).partition(":")[0]


def drop_the_condition(monkeypatch, rows):
    def unconditional(self, table):
        self._table = Unconditional(table)

    monkeypatch.setattr(rows, "__init__", unconditional)


class Unconditional:
    def __init__(self, table):
        self.table = table

    def put(self, item, only_if, **values):
        return self.table.put(item)

    def __getattr__(self, name):
        return getattr(self.table, name)


def test_it_catches_a_missing_second_read(monkeypatch):
    def store_only(backend, match_id, token):
        backend.runs.set_token(match_id, token, backend.clock.now())

    monkeypatch.setattr(workflow, "await_players", store_only)
    assert first_break() == "no clock runs out"


def test_it_catches_a_missing_write_condition(monkeypatch):
    drop_the_condition(monkeypatch, LogRows)
    assert first_break() in ("acknowledged once", "every log verifies")


def test_it_catches_a_missing_version_guard(monkeypatch):
    drop_the_condition(monkeypatch, ListRows)
    assert first_break() == "views equal a rebuild"
