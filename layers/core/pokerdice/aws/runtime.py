"""What every Lambda function starts from: its ports, a logger, and a way to be kept warm."""

import os
import random
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar

from aws_lambda_powertools import Logger
from aws_lambda_powertools.utilities.typing import LambdaContext

from pokerdice.aws import settings
from pokerdice.aws.archive_rows import ArchiveRows
from pokerdice.aws.budget import CloudWatchMeter, StageThrottles
from pokerdice.aws.chats import WebhookChats
from pokerdice.aws.cognito import Cognito
from pokerdice.aws.eventbridge import EventBridge
from pokerdice.aws.job_rows import JobRows, OpenLogRows
from pokerdice.aws.key_value_rows import KeyValueRows, QuotaRows
from pokerdice.aws.log_table import LogRows
from pokerdice.aws.mailbox_rows import MailboxRows
from pokerdice.aws.maintenance_rows import LedgerRows, MaintenanceRows
from pokerdice.aws.migration_rows import MigrationRows
from pokerdice.aws.moderation_rows import BlockRows, RecordRows
from pokerdice.aws.outbox_rows import OutboxRows
from pokerdice.aws.players_table import DeviceRows, KeyRows, ProfileRows
from pokerdice.aws.rating_rows import RatingRows
from pokerdice.aws.roster_rows import RosterRows
from pokerdice.aws.sdk import client
from pokerdice.aws.ses import Ses
from pokerdice.aws.sign_in_rows import CodeRows, SessionRows
from pokerdice.aws.sockets import GatewaySockets, TicketRows, WatchRows
from pokerdice.aws.step_functions import RunRows, StepFunctions
from pokerdice.aws.store_rows import CheckpointRows, ProjectionRows, ReceiptRows, SnapshotRows
from pokerdice.aws.table import Table
from pokerdice.aws.web_push import AnyPlatform, WebPush
from pokerdice.aws.webhook_rows import WebhookRows
from pokerdice.eventsourcing.values import to_instant
from pokerdice.ids import aggregate_of
from pokerdice.service.notifications.ports import Push
from pokerdice.service.players.gate import Gate
from pokerdice.service.ports import Ports

if TYPE_CHECKING:
    from pokerdice.eventsourcing.store import Store
    from pokerdice.service.matches.aggregate import MatchStore
    from pokerdice.service.series.aggregate import SeriesStore
    from pokerdice.service.tournaments.aggregate import TournamentStore

_TIME_TO_FINISH_MS = 15_000


class SystemClock:
    def now(self) -> datetime:
        return to_instant(datetime.now(UTC))

    def pause(self, seconds: float) -> None:
        time.sleep(random.uniform(0, seconds))

    def wait_until(self, instant: datetime) -> None:
        time.sleep(max((instant - self.now()).total_seconds(), 0))


def time_check(context: LambdaContext) -> Callable[[], bool]:
    """Tells whether there is time to begin another piece of work."""
    return lambda: context.get_remaining_time_in_millis() > _TIME_TO_FINISH_MS


# The other modules log through standard loggers under this name, which Powertools formats.
logger = Logger(service="pokerdice")


class Backend(Ports):
    """An adapter for every port. None calls AWS until it is used."""

    def __init__(self, log: Table, views: Table, players: Table) -> None:
        self.log_table, self.views, self.players = log, views, players
        self.clock = SystemClock()
        self.entropy = os.urandom
        self.log = LogRows(log)

        self.keys = KeyRows(players)
        self.profiles = profiles = ProfileRows(players)
        self.sessions = sessions = SessionRows(players, views)
        self.codes = CodeRows(players)
        self.devices = DeviceRows(players)
        self.mailboxes = MailboxRows(players)
        self.blocks = BlockRows(players)
        self.records = RecordRows(players)
        self.open_logs = OpenLogRows(players)
        self.archive = ArchiveRows(players)
        self.rosters = RosterRows(players)
        self.webhooks = WebhookRows(players)
        self.maintenance = MaintenanceRows(players, views, log)
        self.ledgers = LedgerRows(players)

        self.jobs = JobRows(views)
        self.checkpoints = CheckpointRows(views)
        self.receipts = ReceiptRows(views)
        self.snapshots = SnapshotRows(views)
        self.projections = ProjectionRows(views)
        self.key_values = KeyValueRows(views)
        self.quotas = QuotaRows(views)
        self.ratings = RatingRows(views, players, profiles)
        self.runs = RunRows(views)
        self.outbox = OutboxRows(views)
        self.tickets = TicketRows(views)
        self.watches = WatchRows(views)
        movers = sessions.take_over, self.ratings.take_over
        self.migrations = MigrationRows(log, views, players, movers)
        # Once that is known it stays so, since another log table means another process.
        self.has_own_views = False

        self.pool = Cognito()
        self.executions = StepFunctions()
        self.sockets = GatewaySockets()
        self.mailer = Ses()
        self.bus = EventBridge()
        self.chats = WebhookChats()
        self.meter = CloudWatchMeter()
        self.gateways = StageThrottles()

    @property
    def monthly_budget(self) -> float:
        return settings.monthly_budget()

    @cached_property
    def site(self) -> str:
        return settings.required("SITE_URL")

    # The rest remember what they have read. The rules are slow to import, so a store waits until
    # it is needed.

    @cached_property
    def gate(self) -> Gate:
        return Gate(self)

    @cached_property
    def web_push(self) -> WebPush:
        return WebPush(self.keys, self.clock)

    @cached_property
    def push(self) -> Push:
        return AnyPlatform(self.web_push)

    @cached_property
    def match_logs(self) -> "MatchStore":
        from pokerdice.service.matches.aggregate import MATCH, MatchStore

        return MatchStore(
            MATCH, self.log, self.jobs, self.clock, self.entropy, self.receipts, self.snapshots
        )

    @cached_property
    def tournament_logs(self) -> "TournamentStore":
        from pokerdice.service.tournaments.aggregate import TOURNAMENT, TournamentStore

        return TournamentStore(
            TOURNAMENT, self.log, self.jobs, self.clock, self.entropy, self.receipts, self.snapshots
        )

    @cached_property
    def series_logs(self) -> "SeriesStore":
        from pokerdice.service.series.aggregate import SERIES, SeriesStore

        return SeriesStore(
            SERIES, self.log, self.jobs, self.clock, self.entropy, self.receipts, self.snapshots
        )

    def store_of(self, log_id: str) -> "Store[Any, Any]":
        """What is no id at all is looked for among the matches, and not found."""
        if aggregate_of(log_id) == "series":
            return self.series_logs
        return self.tournament_logs if aggregate_of(log_id) == "tournament" else self.match_logs

    def forget(self) -> None:
        """As in a function that has met no log and no player before."""
        for cache in ("gate", "web_push", "match_logs", "tournament_logs", "series_logs"):
            vars(self).pop(cache, None)
        self.has_own_views = False


backend = Backend(Table("LOG_TABLE"), Table("VIEWS_TABLE"), Table("PLAYERS_TABLE"))

T = TypeVar("T")
Handler = Callable[[Any, LambdaContext], T]


def kept_warm(*services: str) -> Callable[[Handler[T]], Handler[T]]:
    """For a handler that `KeepWarm` calls. That call only makes the clients of these services."""

    def decorate(handler: Handler[T]) -> Handler[T]:
        @wraps(handler)
        def handle(event: Any, context: LambdaContext) -> Any:
            if "keep_warm" not in event:
                return handler(event, context)
            for service in ("dynamodb", *services):
                client(service)
            return None

        return handle

    return decorate
