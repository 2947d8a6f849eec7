"""AWS as the services meet it: tables, functions and the stream, with all their faults."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from itertools import count
from types import SimpleNamespace

from pokerdice.api.resources.sockets import update_message
from pokerdice.aws.runtime import Backend
from pokerdice.eventsourcing.ports import Commit, Unavailable
from pokerdice.eventsourcing.store import Store
from pokerdice.service.jobs import sweep
from pokerdice.service.matches.aggregate import MATCH
from pokerdice.service.notifications.notifier import notify
from pokerdice.service.reactions import RELAY
from pokerdice.service.series.aggregate import SERIES
from pokerdice.service.tournaments.aggregate import TOURNAMENT, TournamentStore
from tests.simulation.chat import Chat
from tests.simulation.outside import Mailboxes, Phones, Span
from tests.simulation.scheduler import Scheduler
from tests.simulation.workflows import Workflows
from tests.support.backends import cold_copy
from tests.support.memory_table import MemoryTable
from tests.support.users import Pool

# How often Lambda gives a batch to each reader of the stream, and how many batches run at once.
READERS = {"relay": (4, 3), "notifier": (3, 1)}
# In a poisoned run this log has a gap, and leads every batch of records for ever.
BROKEN_LOG = "m_" + "2" * 24


class Died(BaseException):
    """The function's process is gone. No `except Exception` sees this."""


@dataclass(frozen=True)
class FaultRates:
    """The chance of each fault, per call or record. Without a sweeper, nothing is left to it."""

    sweeper: bool
    errors: float
    deaths: float
    stalls: float
    lost_records: float = 0
    sabotage: float = 0
    throttled_pushes: float = 0
    poison: bool = False
    # Whether even short logs take them.
    snapshots: bool = False


EAGER_AGGREGATES = [
    replace(
        aggregate,
        snapshotting=replace(aggregate.snapshotting, interval=3, shortest_log=6, always_look=True),
    )
    for aggregate in (MATCH, TOURNAMENT, SERIES)
]


def eager_stores(backend):
    ports = backend.jobs, backend.clock, backend.entropy, backend.receipts, backend.snapshots
    stores = zip((Store, TournamentStore, Store), EAGER_AGGREGATES, strict=True)
    return [store(aggregate, backend.log, *ports) for store, aggregate in stores]


class Cloud:
    def __init__(self, random, faults):
        self.random, self.faults, self.clock = random, faults, Scheduler(random)
        self.seen, self.trace = Counter(), hashlib.sha256()
        lag = lambda update: self.clock.later(random.choice((0.01, 0.1, 2)), update)  # noqa: E731
        self.log = MemoryTable(("stream", "seq"), on_change=self._record)
        self.views, self.players = MemoryTable(lag=lag), MemoryTable()
        self.workflows, self.phones, self.pool = Workflows(self), Phones(self), Pool()
        self.chat = Chat(self)
        self.mail = Mailboxes(self.clock)
        if faults.poison:
            gap = Commit(BROKEN_LOG, 2, self.clock.now(), "[]", "nobody", "", quiet=True)
            self.plain_backend().log.append(gap)
        # A match of the tournament on which the relay and the sweeper fail, for a time.
        self.poisoned = None
        # The logs of the records that the notifier gave up on.
        self.dead_letters = set()
        self._warm, self._records, self._reading = defaultdict(list), defaultdict(list), Counter()
        # Each stack has a number, and so has the time between two. Then the turns that were open.
        self.stack, self.is_down, self.interrupted = 0, False, []
        self.plain_backend().maintenance.beat(self.clock.now())

    def go_down(self):
        """Every call in progress dies, and no execution or stream record is left."""
        self.stack, self.is_down = self.stack + 1, True
        self._warm.clear()
        self._records.clear()
        for execution in self.workflows.executions.values():
            execution.running = False

    def come_up(self, kept):
        """As a new stack, whose tables have new names, and are empty unless `kept`."""
        self.stack, self.is_down = self.stack + 1, False
        self.workflows.executions.clear()
        for table in (self.log, self.views, self.players):
            table.name += " again"
            for item in () if table in kept else table.scan():
                table.delete(item)

    def _in_this_stack(self, work):
        stack = self.stack
        return lambda: stack == self.stack and work()

    def chance(self, fault, probability):
        happens = self.random.random() < probability
        self.seen[fault] += happens
        return happens

    def invoke(self, function, work):
        """Gives `work` a backend that no other call is using, with whatever it has cached."""
        if self.is_down:
            raise Died
        warm = self._warm[function]
        is_warm = warm and self.random.random() < 0.9
        backend = warm.pop(self.random.randrange(len(warm))) if is_warm else self._cold(function)
        self.clock.sleep(self._latency())
        span = backend.span = Span(self.clock.seconds)
        try:
            return work(backend)
        except Died:
            backend = None
            raise
        finally:
            span.end = self.clock.seconds
            warm.extend([backend] if backend else [])

    def _cold(self, function):
        def faulty(service, *methods):
            calls = {
                name: partial(self._call, self.stack, function, service, name) for name in methods
            }
            parts = ("name", "getting", "putting", "checking")
            steps = {name: getattr(service, name, None) for name in parts}
            return SimpleNamespace(**calls, **steps)

        methods = (
            "get",
            "get_many",
            "get_together",
            "query",
            "put",
            "update",
            "delete",
            "transact",
        )
        tables = (faulty(table, *methods) for table in (self.log, self.views, self.players))
        executions = faulty(self.workflows, "start", "status", "wake")
        push = faulty(self.phones, "register", "send", "forget")
        push.send = self.phones.throttled(push.send, lambda: backend.span)
        chats = faulty(self.chat, "post")
        chats.post, chats.service_of = self.chat.throttled(chats.post), self.chat.service_of
        pool = faulty(self.pool, "delete", "revoke")
        pool.verify = self.pool.verify
        mailer = faulty(self.mail, "send")
        mailer.is_on = self.faults.sweeper
        backend = cold_copy(
            Backend(*tables),
            mailer=mailer,
            site="https://pokerdice.example",
            executions=executions,
            push=push,
            chats=chats,
            pool=pool,
            clock=self.clock,
            entropy=self.random.randbytes,
        )
        if self.faults.snapshots:
            backend.match_logs, backend.tournament_logs, backend.series_logs = eager_stores(backend)
        return backend

    def _call(self, stack, function, service, name, *arguments, **keywords):
        def call():
            if stack != self.stack:
                raise Died
            return getattr(service, name)(*arguments, **keywords)

        faults = self.faults
        errors = faults.errors if faults.sweeper or function not in READERS else 0
        self.trace.update(f"{self.clock.seconds} {function} {name}".encode())
        self.clock.sleep(self._latency())
        if self.chance("death", faults.deaths):
            raise Died
        if self.chance("throttling", errors):
            raise Unavailable("throttled")
        if function in ("relay", "sweeper") and keywords.get("stream", 0) == self.poisoned:
            self.seen["poison"] += 1
            raise RuntimeError("this stream always fails")
        if self.chance("lands after its timeout", errors / 2):
            self.clock.later(self.random.uniform(0, 10), lambda: stack == self.stack and call())
            raise Unavailable("timed out")
        result = call()
        if self.chance("retried by the SDK", errors):
            self.clock.sleep(self._latency())
            result = call()
        self.clock.sleep(self._latency())
        if self.chance("lands but times out", errors):
            raise Unavailable("timed out")
        return result

    def _latency(self):
        return self.random.uniform(0, 4 if self.chance("stall", self.faults.stalls) else 0.03)

    def _record(self, item):
        """Rolls and holds are left out for the notifier too: they bring only live updates."""
        for reader in () if item["quiet"] else READERS:
            if reader == "relay" and self.chance("lost record", self.faults.lost_records):
                continue
            for _ in range(1 + self.chance("repeated record", 0.1)):
                delay = self.random.uniform(0, 90 if self.chance("late record", 0.05) else 0.5)
                arrive = partial(self._arrive, reader, item["stream"], item["seq"])
                self.clock.later(delay, self._in_this_stack(arrive))

    def _arrive(self, reader, *record):
        self._records[reader].append(record)
        if self._reading[reader] < READERS[reader][1]:
            self._reading[reader] += 1
            self.clock.spawn(self._read, reader)

    def _read(self, reader):
        while records := self._records.pop(reader, []):
            records += [(BROKEN_LOG, 2)] * self.faults.poison
            grown = dict(sorted(records, reverse=reader == "notifier"))
            attempts = range(READERS[reader][0]) if self.faults.sweeper else count()
            if not any(self.attempt(reader, partial(self._run, reader, grown)) for _ in attempts):
                self.dead_letters |= grown.keys() if reader == "notifier" else set()
        self._reading[reader] -= 1

    def _run(self, reader, grown, backend):
        if reader == "relay":
            RELAY.relay(backend, grown, self._time_check())
        else:
            notify(backend, grown, update_message, self._time_check())
        return True

    def sweep(self):
        grace = timedelta(seconds=10)
        self.attempt("sweeper", lambda backend: backend.maintenance.beat(self.clock.now()))
        self.attempt("sweeper", partial(sweep, grace=grace, has_time=self._time_check()))

    def attempt(self, function, work):
        """None if the call failed."""
        try:
            return self.invoke(function, work)
        except (Died, Unavailable):
            return None

    def _time_check(self):
        until = self.clock.seconds + 45
        return lambda: not self.faults.sweeper or self.clock.seconds < until

    @property
    def waiting(self):
        """What the sweeper is still to do, but for the log that cannot end."""
        jobs = (item for item in self.views.scan() if item["sk"].startswith(("reminder", "outbox")))
        return {item["pk"] for item in jobs} - {BROKEN_LOG}

    def plain_backend(self, views=None):
        """With no fault, no wait and no snapshot."""
        backend = Backend(self.log, views or self.views, self.players)
        others = {"executions": self.workflows, "push": self.phones, "clock": self.clock}
        return cold_copy(backend, **others, snapshots=None)
