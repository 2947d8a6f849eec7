"""Copies logs and profiles out of a stack's tables, and into them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from pokerdice.backend import Backend
from pokerdice.log.ids import kind_of, slot_match_id
from pokerdice.log.kinds import store_of
from pokerdice.match.state import Match
from pokerdice.ports.logs import Commit, Reminder, UnreadableStream
from pokerdice.tournament.state import Tournament
from pokerdice_cli.admin.backup_file import Backup
from pokerdice_cli.admin.consistency import conflicts, secret_fits
from pokerdice_cli.admin.progress import tracked
from pokerdice_cli.failure import Failure


def take_backup(backend: Backend) -> Backup:
    """Play may go on meanwhile, so the logs are cut where every effect has its cause.

    A tournament is read after the matches, so that it knows of all that they hold. Then each match
    is read as far as the tournament knows it: to its end if it has a result, or else its creation.
    """
    logs, matches = _scan(backend)
    tournaments = {}
    named = {match.tournament_id for match in matches.values() if match.tournament_id}
    for tournament_id in tracked(sorted(named | (logs.keys() - matches)), "Reading tournaments"):
        logs[tournament_id] = list(backend.log.read(tournament_id, after=0))
        tournaments[tournament_id] = backend.tournaments.assemble(logs[tournament_id]).state
        for slot in tournaments[tournament_id].slots_in_order:
            match_id = slot_match_id(tournament_id, slot.number, slot.attempt)
            known = matches.get(match_id)
            if slot.status == "finished" and not (known and known.is_over):
                commits = list(backend.log.read(match_id, after=0))
            elif slot.status == "paired" and not known:
                commits = list(islice(backend.log.read(match_id, after=0), 1))
            else:
                continue
            if commits:
                logs[match_id] = commits
                matches[match_id] = backend.matches.assemble(commits).state
    return Backup(
        logs={stream_id: log for stream_id, log in logs.items() if log},
        profiles=list(tracked(backend.profiles.everything(), "Reading profiles")),
        known_conflicts=sorted(conflicts(matches, tournaments)),
    )


def check_logs(backend: Backend, backup: Backup) -> list[str]:
    """No role can delete from the log, so nothing unsound may go in. Returns the warnings."""
    matches: dict[str, Match] = {}
    tournaments: dict[str, Tournament] = {}
    for stream_id, log in tracked(backup.logs.items(), "Checking logs"):
        try:
            state = store_of(backend, stream_id).assemble(log).state
        except UnreadableStream as error:
            raise _refused(str(error)) from None
        if state.id != stream_id or not log[0].secret or kind_of(stream_id) is None:
            raise _refused(f"its log {stream_id} is damaged.")
        if isinstance(state, Tournament):
            tournaments[stream_id] = state
        elif all(secret_fits(state, commit.secret) for commit in log if commit.secret):
            matches[stream_id] = state
        else:
            raise _refused(f"the secret of {stream_id} does not match its commitment.")
    found = conflicts(matches, tournaments)
    # Release 1 could take a backup with such a fault, and it may be the only one that there is.
    tolerated = found if backup.format_version == 1 else backup.known_conflicts
    if new := [why for match_id, why in found.items() if match_id not in tolerated]:
        raise _refused(f"{new[0]}.")
    return [f"Warning: {why}. Both logs are imported as they are." for why in found.values()]


def _scan(backend: Backend) -> tuple[dict[str, list[Commit]], dict[str, Match]]:
    """Every log, and the state of each match."""
    logs = defaultdict[str, list[Commit]](list)
    for commit in tracked(backend.log.everything(), "Reading commits"):
        logs[commit.stream].append(commit)
    matches = {}
    for match_id in filter(_is_match, logs):
        logs[match_id].sort(key=lambda commit: commit.seq)
        try:
            matches[match_id] = backend.matches.assemble(logs[match_id]).state
        except UnreadableStream:
            # A scan is no snapshot: it may meet an item, but not one that was written before it.
            logs[match_id] = list(backend.log.read(match_id, after=0))
            matches[match_id] = backend.matches.assemble(logs[match_id]).state
    return dict(logs), matches


def _is_match(stream_id: str) -> bool:
    return kind_of(stream_id) == "match"


def _refused(why: str) -> Failure:
    return Failure(f"The backup cannot be imported: {why}", 2)


def restore(backend: Backend, backup: Backup) -> list[str]:
    """Returns the logs that were left alone, because they differ from the backup's."""
    for profile in tracked(backup.profiles, "Writing profiles"):
        backend.profiles.restore(profile)
    # Matches go first, or their tournament could make them afresh.
    order = sorted(backup.logs, key=_is_match, reverse=True)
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
