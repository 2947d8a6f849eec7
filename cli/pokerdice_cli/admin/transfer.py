"""Copies logs and profiles out of a stack's tables, and into them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence

from pokerdice.services.backend import Backend
from pokerdice.services.ids import is_id
from pokerdice.services.ports.logs import Commit, Reminder
from pokerdice.services.stream import UnreadableStream
from pokerdice_cli.admin.backup_file import Backup
from pokerdice_cli.admin.progress import tracked
from pokerdice_cli.failure import Failure


def take_backup(backend: Backend) -> Backup:
    """Play may go on meanwhile.

    A tournament is read again after all matches, so that it knows of each that the backup holds.
    """
    logs = defaultdict[str, list[Commit]](list)
    for commit in tracked(backend.log.everything(), "Reading commits"):
        logs[commit.stream].append(commit)
    for log in logs.values():
        log.sort(key=lambda commit: commit.seq)
    tournaments = {json.loads(log[0].events)[0].get("tournament_id") for log in logs.values()}
    for tournament_id in tracked(sorted(tournaments - {None}), "Reading tournaments"):
        logs[tournament_id] = list(backend.log.read(tournament_id, after=0))
    return Backup(dict(logs), list(tracked(backend.profiles.everything(), "Reading profiles")))


def check_logs(backend: Backend, backup: Backup) -> None:
    """No role can delete from the log, so nothing may go in that would not load."""
    for stream_id, log in tracked(backup.logs.items(), "Checking logs"):
        store = backend.tournaments if is_id("t", stream_id) else backend.matches
        try:
            is_sound = store.assemble(log).state.id == stream_id and bool(log[0].secret)
        except UnreadableStream as error:
            raise Failure(f"The backup cannot be imported: {error}", 2) from None
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            is_sound = False
        if not is_sound:
            raise Failure(f"The backup cannot be imported: its log {stream_id} is damaged.", 2)


def restore(backend: Backend, backup: Backup) -> list[str]:
    """Returns the logs that were left alone, because they differ from the backup's."""
    for profile in tracked(backup.profiles, "Writing profiles"):
        backend.profiles.restore(profile)
    # Matches go first, or their tournament could make them afresh.
    order = sorted(backup.logs, key=lambda stream_id: is_id("t", stream_id))
    return [
        stream_id
        for stream_id in tracked(order, "Writing logs")
        if not _restore_log(backend, backup.logs[stream_id])
    ]


def _restore_log(backend: Backend, log: Sequence[Commit]) -> bool:
    stream_id, wanted = log[0].stream, {commit.seq: commit for commit in log}
    stored = {commit.seq: commit for commit in backend.log.read(stream_id, after=0)}
    if any(commit != wanted.get(seq) for seq, commit in stored.items() if seq <= log[-1].seq):
        return False
    missing = [commit for commit in log if commit.seq not in stored]
    if missing:
        backend.reminders.set(Reminder(stream_id, backend.clock.now(), version=0))
    # A log does not load without its first commit. With that last, nobody can play on half of it.
    return _append_all(backend, missing if 1 in stored else reversed(missing))


def _append_all(backend: Backend, commits: Iterable[Commit]) -> bool:
    # The SDK's own retry of a write that landed fails the condition too.
    return all(
        backend.log.append(commit) or commit in backend.log.read(commit.stream, commit.seq - 1)
        for commit in commits
    )
