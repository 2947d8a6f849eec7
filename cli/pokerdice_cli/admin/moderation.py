"""What an operator does about a player, a tournament or the whole service. Each is recorded."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from pokerdice.aws.runtime import Backend
from pokerdice.eventsourcing.jobs import Job, Reconcile
from pokerdice.eventsourcing.refusal import NotFound, Refusal
from pokerdice.ids import aggregate_of
from pokerdice.series import commands as series_commands
from pokerdice.service.chat import webhooks
from pokerdice.service.jobs import HANDLERS
from pokerdice.service.matches import command_handler as matches
from pokerdice.service.matches.maintenance import compensation
from pokerdice.service.players.gate import REMEMBERED_FOR, is_under_way
from pokerdice.service.players.ports import Record, Window
from pokerdice.service.series import command_handler as series
from pokerdice.service.series import editions
from pokerdice.service.series.founding import series_of
from pokerdice.tournament.commands import HandOver, TakeDown
from pokerdice_cli.admin.access import Target, opened
from pokerdice_cli.terminal import tracked
from pokerdice_client import Failure

_KEPT_WINDOWS = 50


def change_player(backend: Backend, player_id: str, **fields: str | bool) -> None:
    if player_id not in backend.profiles.get_many([player_id]):
        raise Failure(f"There is no player with the id {player_id!r}.", 2)
    if not backend.profiles.change(player_id, **fields):
        raise Failure("That player has deleted their account.", 2)


def take_down(backend: Backend, tournament_id: str) -> None:
    try:
        tournament = editions.submit(backend, tournament_id, TakeDown()).state
    except NotFound as refusal:
        raise Failure(refusal.detail, 2) from None
    # Only its latest edition takes a series down with it.
    if (own := series_of(backend, tournament)) is None or own.is_taken_down:
        webhooks.erase(backend, tournament)


def hand_over(backend: Backend, log_id: str, player_id: str) -> None:
    """An edition goes with its series."""
    profile = backend.profiles.get_many([player_id]).get(player_id)
    if profile is None or profile.deleted:
        raise Failure(f"There is no player with the id {player_id!r}.", 2)
    try:
        if aggregate_of(log_id) == "series":
            series.submit(backend, log_id, series_commands.HandOver(player_id))
        else:
            editions.submit(backend, log_id, HandOver(player_id))
    except Refusal as refusal:
        raise Failure(refusal.detail, 2) from None


def switch_maintenance(backend: Backend, *, on: bool) -> None:
    now, windows = backend.clock.now(), backend.maintenance.windows()
    if on != is_under_way(windows):
        # A function may go on refusing for as long as it remembers.
        last = Window(now) if on else windows.pop()._replace(end=now + REMEMBERED_FOR)
        backend.maintenance.save([*windows, last][-_KEPT_WINDOWS:])
    if on:
        return
    # A turn would be given its time back when it expired, but its deadline should say so now.
    downtime = backend.maintenance.downtime(now)
    for each in tracked(open_matches(backend), "Moving deadlines"):
        if owed := compensation(backend.match_logs.load(each.subject).state, downtime, now):
            matches.submit(backend, each.subject, owed)


def all_jobs(backend: Backend) -> Iterator[Job]:
    return backend.jobs.due(backend.clock.now() + timedelta(days=400), HANDLERS)


def open_matches(backend: Backend) -> Iterator[Job]:
    """Each has such a job until it is over."""
    of_logs = (each for each in all_jobs(backend) if isinstance(each, Reconcile))
    return (each for each in of_logs if aggregate_of(each.subject) == "match" and each.version)


@contextmanager
def recorded(target: Target, action: str, subject: str, reason: str) -> Iterator[Backend]:
    """Whatever is done about a subject closes the reports on it."""
    with opened(target) as (deployment, backend):
        author = deployment.client("sts").get_caller_identity()["Arn"]
        yield backend
        backend.records.put(Record(action, subject, author, reason, backend.clock.now()))
        backend.records.close_reports(subject)


def name_of(backend: Backend, subject: str) -> str:
    if aggregate_of(subject) == "tournament":
        return backend.tournament_logs.load(subject).state.settings.name
    profile = backend.profiles.get_many([subject]).get(subject)
    return (profile and profile.name) or ""
