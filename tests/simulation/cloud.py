"""AWS as the services meet it: tables, functions and the stream, with all their faults."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

from pokerdice.aws.runtime import assemble
from pokerdice.services.catch_up import relay, sweep
from pokerdice.services.ports import Unavailable
from pokerdice.services.ports.logs import Commit
from tests.simulation.memory_table import MemoryTable
from tests.simulation.scheduler import Scheduler
from tests.simulation.workflows import Workflows

RELAY_ATTEMPTS = 4
# In poisoned weather this log has a gap, and leads every batch of records for ever.
BROKEN_LOG = "m_" + "2" * 24


class Died(BaseException):
    """The function's process is gone. No `except Exception` sees this."""


@dataclass(frozen=True)
class Weather:
    """The chance of each fault, per call or record. Without a sweeper, nothing is left to it."""

    sweeper: bool
    errors: float
    deaths: float
    stalls: float
    lost_records: float = 0
    sabotage: float = 0
    poison: bool = False


class Cloud:
    def __init__(self, random, weather):
        self.random, self.weather, self.clock = random, weather, Scheduler(random)
        self.seen, self.trace = Counter(), hashlib.sha256()
        lag = lambda update: self.clock.later(random.choice((0.01, 0.1, 2)), update)  # noqa: E731
        self.log = MemoryTable(("stream", "seq"), on_change=self._record)
        self.views, self.players = MemoryTable(lag=lag), MemoryTable()
        self.workflows = Workflows(self)
        if weather.poison:
            gap = Commit(BROKEN_LOG, 2, self.clock.now(), "[]", "nobody", "", quiet=True)
            self.plain_backend().log.append(gap)
        # A match of the tournament on which the relay and the sweeper fail, for a time.
        self.poisoned = None
        self._warm, self._records, self._relays = defaultdict(list), [], 0

    def chance(self, fault, probability):
        happens = self.random.random() < probability
        self.seen[fault] += happens
        return happens

    def invoke(self, function, work):
        """Gives `work` a backend that no other call is using, with whatever it has cached."""
        warm = self._warm[function]
        is_warm = warm and self.random.random() < 0.9
        backend = warm.pop(self.random.randrange(len(warm))) if is_warm else self._cold(function)
        self.clock.sleep(self._latency())
        try:
            return work(backend)
        except Died:
            backend = None
            raise
        finally:
            warm.extend([backend] if backend else [])

    def _cold(self, function):
        def faulty(service, *methods):
            calls = {name: partial(self._call, function, service, name) for name in methods}
            steps = {name: getattr(service, name, None) for name in ("putting", "checking")}
            return SimpleNamespace(**calls, **steps)

        methods = ("get", "get_many", "query", "put", "update", "delete", "transact")
        tables = (faulty(table, *methods) for table in (self.log, self.views, self.players))
        executions = faulty(self.workflows, "start", "status", "wake")
        entropy = self.random.randbytes
        return replace(assemble(*tables), executions=executions, clock=self.clock, entropy=entropy)

    def _call(self, function, service, name, *arguments, **keywords):
        weather, call = self.weather, partial(getattr(service, name), *arguments, **keywords)
        errors = weather.errors if weather.sweeper or function != "relay" else 0
        self.trace.update(f"{self.clock.seconds} {function} {name}".encode())
        self.clock.sleep(self._latency())
        if self.chance("death", weather.deaths):
            raise Died
        if self.chance("throttling", errors):
            raise Unavailable("throttled")
        if function in ("relay", "sweeper") and keywords.get("stream", 0) == self.poisoned:
            self.seen["poison"] += 1
            raise RuntimeError("this stream always fails")
        if self.chance("lands after its timeout", errors / 2):
            self.clock.later(self.random.uniform(0, 10), call)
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
        return self.random.uniform(0, 4 if self.chance("stall", self.weather.stalls) else 0.03)

    def _record(self, item):
        if item["quiet"] or self.chance("lost record", self.weather.lost_records):
            return
        for _ in range(1 + self.chance("repeated record", 0.1)):
            delay = self.random.uniform(0, 90 if self.chance("late record", 0.05) else 0.5)
            self.clock.later(delay, partial(self._arrive, item["stream"], item["seq"]))

    def _arrive(self, *record):
        self._records.append(record)
        # As with several shards.
        if self._relays < 3:
            self._relays += 1
            self.clock.spawn(self._relay)

    def _relay(self):
        while self._records:
            self._records += [(BROKEN_LOG, 2)] * self.weather.poison
            grown, self._records = dict(sorted(self._records)), []
            attempts = 0
            while not self.weather.sweeper or attempts < RELAY_ATTEMPTS:
                attempts += 1
                if self.attempt("relay", partial(relay, grown=grown, has_time=self._time_check())):
                    break
        self._relays -= 1

    def sweep(self):
        grace = timedelta(seconds=10)
        self.attempt("sweeper", partial(sweep, grace=grace, has_time=self._time_check()))

    def attempt(self, function, work):
        """None if the call failed."""
        try:
            return self.invoke(function, work)
        except (Died, Unavailable):
            return None

    def _time_check(self):
        until = self.clock.seconds + 45
        return lambda: not self.weather.sweeper or self.clock.seconds < until

    @property
    def reminded(self):
        """The streams that the sweeper is still to look at, but for the one that cannot end."""
        return {item["pk"] for item in self.views.scan() if item["sk"] == "reminder"} - {BROKEN_LOG}

    def plain_backend(self, views=None):
        """With no fault, and no wait."""
        backend = assemble(self.log, views or self.views, self.players)
        return replace(backend, executions=self.workflows, clock=self.clock)
