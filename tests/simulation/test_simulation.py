import os
import subprocess
import sys
from collections import Counter

import pytest

from pokerdice.api.app import Api
from pokerdice.aws.archive_rows import ArchiveRows
from pokerdice.aws.log_table import LogRows
from pokerdice.aws.maintenance_rows import MaintenanceRows
from pokerdice.aws.moderation_rows import BlockRows
from pokerdice.aws.outbox_rows import OutboxRows
from pokerdice.aws.store_rows import CheckpointRows, ProjectionRows
from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.games.hands import scored
from pokerdice.games.midnight import Midnight
from pokerdice.service.jobs import HANDLERS
from pokerdice.service.matches import workflow
from pokerdice.service.notifications import mail
from pokerdice.service.players.gate import Gate
from pokerdice.service.players.profiles import FinishDeletion
from tests.simulation.model import Broken
from tests.simulation.run import simulate
from tests.support.template import ROOT

SEEDS = range(300)
WITH_NO_SWEEPER = SEEDS[::3]
RARE = {"deletion", "reminder", "expiry after an outage", "restored backup", "restored tables"}


def simulated(seeds):
    seen = Counter()
    for seed in seeds:
        try:
            seen += simulate(seed).seen
        except Exception as error:
            error.add_note(f'To repeat it: make soak ARGS="--seed {seed}"')
            raise
    return seen


def test_every_promise_holds_in_the_first_runs():
    assert simulated(SEEDS[:110])["death"]


@pytest.mark.journey
def test_every_promise_holds_under_every_fault():
    seen = simulated(SEEDS)
    assert {fault for fault, times in seen.items() if times >= 50} - RARE == {
        "absence",
        "chat post",
        "death",
        "doubled execution",
        "killed execution",
        "lands after its timeout",
        "lands but times out",
        "late record",
        "lost phone",
        "lost response",
        "lost record",
        "poison",
        "racing retry",
        "read",
        "refresh",
        "repeated record",
        "retried by the SDK",
        "ruling",
        "second device",
        "slow to store its token",
        "snapshot",
        "stale token",
        "stall",
        "throttled post",
        "throttled push",
        "throttling",
        "told to retry",
    }
    assert min(seen[each] for each in (*RARE, "field of over 16")) >= 3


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


def first_break(seeds=SEEDS):
    with pytest.raises(Broken) as broken:
        all(map(simulate, seeds))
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
    def store_only(backend, match, token, timeout):
        backend.runs.set_token(match.id, token, backend.clock.now(), 0, match.due_at)

    monkeypatch.setattr(workflow, "await_players", store_only)
    # The wake-up that is lost is either a turn's or the last one.
    assert first_break(WITH_NO_SWEEPER) in ("no clock runs out", "at rest")


def test_it_catches_a_missing_write_condition(monkeypatch):
    drop_the_condition(monkeypatch, LogRows)
    assert first_break() in ("acknowledged once", "every log verifies")


def test_it_catches_a_missing_version_guard(monkeypatch):
    drop_the_condition(monkeypatch, ProjectionRows)
    assert first_break() == "views equal a rebuild"


def test_it_catches_a_rule_that_deciding_and_verifying_both_have_wrong(monkeypatch):
    monkeypatch.setattr(Midnight, "score", lambda _, dice, bet=None: scored(dice, sum(dice)))
    assert first_break() == "the best hand wins"


@pytest.mark.parametrize(
    ("channel", "promise"), [("push", "everyone is told"), ("chat", "the chat is told")]
)
def test_it_catches_an_outbox_that_forgets(monkeypatch, channel, promise):
    put = OutboxRows.put
    monkeypatch.setattr(OutboxRows, "put", lambda rows, x: x.channel == channel or put(rows, x))
    assert first_break() == promise


def test_it_catches_a_turn_that_is_never_mailed(monkeypatch):
    monkeypatch.setattr(mail, "queue", lambda *_: None)
    # Few players miss their first turn, and the earlier seeds have none.
    assert first_break(SEEDS[100:]) == "everyone is mailed"


def test_it_catches_notices_without_a_checkpoint(monkeypatch):
    get = CheckpointRows.get
    monkeypatch.setattr(CheckpointRows, "get", lambda s, n: 0 if "notices" in n else get(s, n))
    assert first_break() == "nobody is told twice"


def test_it_catches_a_deletion_that_the_sweeper_does_not_finish(monkeypatch):
    monkeypatch.setitem(HANDLERS, FinishDeletion, lambda ports, job, _: ports.jobs.clear(job))
    assert first_break() == "deleted wholly"


def test_it_catches_a_deletion_that_keeps_the_blocks(monkeypatch):
    monkeypatch.setattr(BlockRows, "erase", lambda *_: None)
    assert first_break() == "deleted wholly"


def test_it_catches_an_outage_that_is_not_given_back(monkeypatch):
    monkeypatch.setattr(MaintenanceRows, "_outages", lambda *_: [])
    assert first_break() == "no clock ran"


def test_it_catches_a_backup_without_the_guests_sessions(monkeypatch):
    everything = ArchiveRows.everything
    monkeypatch.setattr(
        ArchiveRows,
        "everything",
        lambda rows: (item for item in everything(rows) if "refresh#" not in item["pk"]),
    )
    assert first_break() == "a guest stays signed in"


def test_it_catches_a_gate_that_lets_the_signed_out_in(monkeypatch):
    identify = Gate.identify

    def from_memory(gate, token, per_second, afresh):
        return identify(gate, token, per_second, afresh=False)

    monkeypatch.setattr(Gate, "identify", from_memory)
    assert first_break() == "the signed out are refused"


@pytest.mark.parametrize("escapes", [True, False])
def test_it_catches_a_passing_fault_that_is_not_answered_as_one(monkeypatch, escapes):
    refuse = Api._refuse

    def careless(api, error):
        if isinstance(error, Unavailable) and escapes:
            raise error
        return refuse(api, KeyError() if isinstance(error, Unavailable) else error)

    monkeypatch.setattr(Api, "_refuse", careless)
    assert first_break() == "every request is answered"
