"""The whole stack in memory, with no faults. Each function is held to its role in the template."""

import io
import logging
import os
from collections import Counter, deque
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest import mock

from pokerdice.aws import runtime, sdk
from pokerdice_cli.admin import moderation, repair, transfer
from pokerdice_cli.admin.backup_file import read_backup, write_backup
from tests.support.backends import cold_copy, mark_up_to_date
from tests.support.checked_table import CheckedTable
from tests.support.lambdas import ENVIRONMENT, Caller, invoke, records
from tests.support.roles import Call, note
from tests.support.table import NOON
from tests.support.users import Pool


class Clock:
    """It moves when a test says so, and by `tick` each time that it is read."""

    time, tick = NOON, timedelta()

    def now(self):
        self.time += self.tick
        return self.time

    def pause(self, seconds):
        self.skip(seconds=1)

    def wait_until(self, instant):
        self.time = max(self.time, instant)

    def skip(self, **span):
        self.time += timedelta(**span)


def _needs(service, *actions):
    note(*(Call(f"{service}:{action}") for action in actions))


class Phones:
    def __init__(self, clock):
        self.clock, self.received = clock, []

    def register(self, platform, token):
        _needs("sns", "CreatePlatformEndpoint", "SetEndpointAttributes")
        return token

    def send(self, endpoint, notice):
        _needs("sns", "Publish")
        self.received.append((endpoint, notice.type, notice.id, self.clock.time))
        return True

    def forget(self, endpoint):
        _needs("sns", "DeleteEndpoint")


class Mailer:
    def __init__(self):
        self.is_on, self.sent = False, []

    def send(self, mail):
        _needs("ses", "SendEmail", "SendRawEmail")
        self.sent.append(mail)


class Executions:
    """Each start or wake-up calls the conductor once. The sweeper keeps the clocks."""

    def __init__(self):
        self.started, self.woken = set(), deque()

    def start(self, match_id, generation, wait_seconds):
        _needs("states", "StartExecution")
        self.started.add((match_id, generation))
        self.woken.append(match_id)
        return True

    def status(self, match_id, generation):
        _needs("states", "DescribeExecution")
        return "missing"

    def wake(self, token, standing):
        _needs("states", "SendTaskSuccess")
        self.woken.extend([] if standing["over"] else [token])
        return True


class Service:
    def __init__(self):
        self.clock, self.random, self.pool = Clock(), Random(0), Pool()
        self.phones, self._seeded = Phones(self.clock), Counter()
        self.mailer = Mailer()
        self._deploy()

    def _deploy(self):
        self._grown, self._executions = deque(), Executions()
        log = CheckedTable("LogTable", ("stream", "seq"), on_change=self._grown.append)
        self.tables = log, CheckedTable("ViewsTable"), CheckedTable("PlayersTable")
        backend = cold_copy(
            runtime.Backend(*self.tables),
            executions=self._executions,
            pool=self.pool,
            push=self.phones,
            mailer=self.mailer,
            clock=self.clock,
            entropy=self.random.randbytes,
        )
        vars(runtime.backend).clear()
        vars(runtime.backend).update(vars(backend))
        mark_up_to_date(backend)

    def seed(self, text):
        """So that a step rolls the same dice when other steps are left out."""
        self._seeded[text] += 1
        self.random.seed(f"{text} {self._seeded[text]}")

    def send(self, token, method, url, body=None, headers=None):
        return Caller(None, token=token).request(method, url, body, headers)

    @property
    def is_quiet(self):
        return all(item["quiet"] for item in self._grown) and not self._executions.woken

    def catch_up(self):
        """The stream's readers and the workflows do all that they have been told of."""
        while self._grown or self._executions.woken:
            if self._executions.woken:
                match_id = self._executions.woken.popleft()
                invoke("conductor", {"match_id": match_id, "token": match_id})
            elif not (item := self._grown.popleft())["quiet"]:
                for reader in ("relay", "notifier"):
                    invoke(reader, records([item["stream"]], item["seq"]))

    def wait(self, seconds):
        """The sweeper runs whenever something falls due."""
        until = self.clock.time + timedelta(seconds=seconds)
        self.catch_up()
        while first := next(runtime.backend.jobs.due(by=until), None):
            self.clock.time = max(first.due_at, self.clock.time)
            invoke("sweeper", {"grace_seconds": 0})
            self.catch_up()
            if next(runtime.backend.jobs.due(by=self.clock.time), None):
                self.clock.time += timedelta(seconds=1)
        self.clock.time = max(until, self.clock.time)

    def switch_maintenance(self, on):
        moderation.switch_maintenance(runtime.backend, on=on)

    def restore(self, after_seconds):
        """Into a new stack, which hears of nothing that the old one had still to do."""
        with TemporaryDirectory() as folder:
            write_backup(file := Path(folder, "backup"), transfer.take_backup(runtime.backend))
            backup = read_backup(file)
        self.replace_the_stack(after_seconds)
        return self.import_(backup)

    def import_(self, backup):
        faults = transfer.check_logs(runtime.backend, backup)
        faults += transfer.restore(runtime.backend, backup)
        return faults + self._open()

    def restore_the_tables(self, after_seconds):
        """As they are now, by point-in-time recovery. A new stack takes them over."""
        self.copy_the_tables(after_seconds)
        return self._open()

    def copy_the_tables(self, after_seconds):
        """Nothing has run in the new stack yet. The old one's sweeper ran to the last."""
        runtime.backend.maintenance.beat(self.clock.time)
        log, _, players = self.tables
        self.replace_the_stack(after_seconds)
        for old, new in ((log, self.tables[0]), (players, self.tables[2])):
            for item in old.scan():
                new.put(item)

    def replace_the_stack(self, after_seconds):
        self.clock.time += timedelta(seconds=after_seconds)
        self._deploy()

    def _open(self):
        self._grown.clear()
        faults = repair.rebuild_all(runtime.backend)[1]
        invoke("sweeper", {"grace_seconds": 10})
        return faults


class _Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(record.exc_info[1] if record.exc_info else record.getMessage())


@contextmanager
def _errors_only():
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def deployed():
    """A new service. No client of AWS can be made meanwhile."""
    sdk.client.cache_clear()
    with (
        mock.patch.object(sdk, "_session", side_effect=AssertionError("This needs moto.")),
        mock.patch.dict(os.environ, ENVIRONMENT),
        mock.patch.dict(vars(runtime.backend)),
    ):
        yield Service()


@contextmanager
def running():
    """A new service that prints nothing, and the faults that its functions have logged."""
    faults, logger, unread = _Faults(), logging.getLogger("pokerdice"), io.StringIO()
    with (
        deployed() as service,
        mock.patch.object(logger, "handlers", [faults]),
        mock.patch.object(logger, "propagate", False),
        _errors_only(),
        redirect_stdout(unread),
        redirect_stderr(unread),
    ):
        yield service, faults.seen
