"""Deletes an account. The logs name players only by id, so none is rewritten."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pokerdice.eventsourcing.jobs import HasTime
from pokerdice.eventsourcing.refusal import Refusal
from pokerdice.eventsourcing.requests import Request
from pokerdice.match.commands import Decline, Resign
from pokerdice.series import commands as series_commands
from pokerdice.service import erasure, reactions
from pokerdice.service.matches import command_handler as matches
from pokerdice.service.matches.inbox import InboxItem, inbox
from pokerdice.service.notifications.ports import Ports
from pokerdice.service.players import devices
from pokerdice.service.players.profiles import (
    SECOND_LOOK,
    FinishDeletion,
    next_id,
    schedule_deletion,
)
from pokerdice.service.series import command_handler as series
from pokerdice.service.tournaments import command_handler as tournaments
from pokerdice.service.tournaments.lists import of_player
from pokerdice.tournament.commands import Leave

_PAGE = 200


def delete_account(ports: Ports, player_id: str, username: str) -> None:
    """Safe to repeat. Once the job is written, the sweeper finishes whatever this does not."""
    schedule_deletion(ports, player_id, username)
    ports.profiles.delete(player_id, ports.clock.now(), username)
    _erase(ports, player_id, username)


def finish(ports: Ports, job: FinishDeletion, has_time: HasTime) -> None:
    # For a user with no other provider, Cognito takes the player's id in place of the name.
    username = job.username or job.subject
    was_live = ports.profiles.delete(job.subject, ports.clock.now(), username)
    _erase(ports, job.subject, username)
    if was_live:
        ports.jobs.set(replace(job, due_at=ports.clock.now() + SECOND_LOOK, failing_since=None))
    else:
        ports.jobs.clear(job)


def _erase(ports: Ports, player_id: str, username: str) -> None:
    _do_all(
        [
            partial(_delete_user, ports, player_id, username),
            partial(devices.remove, ports, player_id),
            partial(_remove_own_rows, ports, player_id),
            *(partial(each.erase, ports, player_id) for each in reactions.REACTIONS if each.erase),
            partial(_remove_watches, ports, player_id),
            partial(_leave_series, ports, player_id),
            partial(_leave_tournaments, ports, player_id),
            partial(_resign_matches, ports, player_id),
            partial(erasure.erase_member, ports, player_id),
        ]
    )


def _delete_user(ports: Ports, player_id: str, username: str) -> None:
    """A user who has come back in the meantime stays, or their new account would have no owner."""
    later = next_id(player_id)
    profiles = ports.profiles.get_many([player_id, later])
    profile = profiles[player_id]
    # A deletion with no time did not note whether it had reached the pool.
    is_due = profile.username or not profile.deleted_at
    if is_due and not (later in profiles or ports.sessions.of(later)):
        ports.pool.delete(profile.username or username)
    if profile.username:
        ports.profiles.note_gone_from_pool(player_id)


def _remove_own_rows(ports: Ports, player_id: str) -> None:
    for code in ports.codes.of(player_id):
        ports.codes.delete(code)
    for is_confirmed in (False, True):
        ports.mailboxes.delete(player_id, is_confirmed=is_confirmed)
    ports.blocks.erase(player_id)
    ports.sessions.erase(player_id)


def _remove_watches(ports: Ports, player_id: str) -> None:
    for watch in list(ports.watches.by(player_id, ports.clock.now())):
        ports.watches.remove(watch)


def _leave_series(ports: Ports, player_id: str) -> None:
    theirs, leave = (
        list(ports.projections.subjects(player_id, "s_")),
        series_commands.Leave(player_id),
    )
    _do_all(partial(series.submit, ports, each, leave) for each in theirs)


def _leave_tournaments(ports: Ports, player_id: str) -> None:
    def leave(tournament_id: str) -> None:
        tournaments.carry_out(ports, tournament_id, Leave(player_id), Request(player_id))

    theirs = list(of_player(ports.projections, player_id, None, _PAGE))
    _do_all(partial(leave, summary.id) for _, summary in theirs if not summary.is_over)


def _resign_matches(ports: Ports, player_id: str) -> None:
    theirs = list(inbox(ports.projections, player_id, "unfinished", None, _PAGE))

    def leave(item: InboxItem) -> None:
        command = Decline(player_id) if item.is_challenge else Resign(player_id)
        matches.submit(ports, item.match_id, command, Request(player_id))

    _do_all(partial(leave, item) for _, item in theirs)


def _do_all(steps: Iterable[Callable[[], object]]) -> None:
    """Tries every step, and then raises the first fault. A refusal says there was nothing to do."""
    faults = []
    for step in steps:
        try:
            with suppress(Refusal):
                step()
        except Exception as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
