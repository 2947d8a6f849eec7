"""Loads a log and makes the world agree with it. Safe at any time, any number of times."""

from datetime import datetime, timedelta

from pokerdice.history import State
from pokerdice.match import commands as to_match
from pokerdice.match.rules import Rules
from pokerdice.services import deletion, matches, ratings, tournaments, workflow
from pokerdice.services.backend import Backend
from pokerdice.services.ids import is_id, slot_match_id
from pokerdice.services.lists import matches as match_lists
from pokerdice.services.lists import tournaments as tournament_lists
from pokerdice.services.ports.logs import Reminder
from pokerdice.tournament import commands as to_tournament
from pokerdice.tournament.state import Task, Tournament

TASKS_PER_PASS = 50
# A lobby or a tournament has no workflow to notice that a stream record was lost.
LONGEST_UNATTENDED = timedelta(hours=1)
# An execution whose token was overwritten sleeps until its own timeout, which may be days away.
_WORKFLOW_PATIENCE = timedelta(minutes=2)


def reconcile(backend: Backend, stream_id: str) -> bool:
    """Whether all is done. If not, the stream is left due, and another call goes on from here."""
    if is_id("t", stream_id):
        return _reconcile_tournament(backend, stream_id)
    if stream_id.startswith(deletion.REMINDER_PREFIX):
        deletion.leave_everything(backend, stream_id.removeprefix(deletion.REMINDER_PREFIX))
        backend.reminders.clear(stream_id)
    else:
        _reconcile_match(backend, stream_id)
    return True


def _reconcile_match(backend: Backend, match_id: str) -> None:
    match = backend.matches.load(match_id).state
    now = backend.clock.now()
    if match.status == "waiting" and match.is_due(now):
        match = matches.submit(backend, match_id, to_match.Advance()).state
    if match.status == "playing" and match.is_due(now):
        is_roused = workflow.rouse(backend, match)
        if not is_roused and now - match.due_since > _WORKFLOW_PATIENCE:
            match = matches.advance(backend, match_id)
    match_lists.publish(backend, match)
    match match.status:
        case "waiting":
            _remind(backend, match, min(match.due_at, now + LONGEST_UNATTENDED))
        case "playing":
            _remind(backend, match, max(match.due_at, now))
        case "finished" | "cancelled":
            workflow.release(backend, match)
            ratings.rate(backend, match)
            if match.tournament_id:
                tournaments.submit(backend, match.tournament_id, to_tournament.RecordResult(match))
            backend.reminders.clear(match_id)


def _reconcile_tournament(backend: Backend, tournament_id: str) -> bool:
    tournament = tournaments.submit(backend, tournament_id, to_tournament.Advance()).state
    tournament_lists.publish(backend, tournament)
    all_done = _do_tasks(backend, tournament)
    now = backend.clock.now()
    if not all_done:
        _remind(backend, tournament, now)
    elif tournament.is_over:
        backend.reminders.clear(tournament_id)
    else:
        latest = now + LONGEST_UNATTENDED
        _remind(backend, tournament, min(tournament.due_at or latest, latest))
    return all_done


def _do_tasks(backend: Backend, tournament: Tournament) -> bool:
    """Strictly in order, so that a match exists before anyone is removed from it."""
    done = backend.cursors.get(tournament.id)
    stop = min(done + TASKS_PER_PASS, len(tournament.tasks))
    for number in range(done, stop):
        do_task(backend, tournament, tournament.tasks[number])
    if stop > done:
        backend.cursors.advance(tournament.id, stop)
    return stop == len(tournament.tasks)


def do_task(backend: Backend, tournament: Tournament, task: Task) -> None:
    match_id = slot_match_id(tournament.id, task.slot)
    command: to_match.Command
    match task.action:
        case "list":
            tournament_lists.publish_for(backend, tournament, task.player_id)
            return
        case "create":
            numbers = tournament.slots[task.slot].entrants
            players = tuple(tournament.entrants[number].player_id for number in numbers)
            rules = Rules(**tournament.settings.match.model_dump(), seats=len(players))
            command = to_match.Create(
                match_id, rules, players, "unlisted", tournament.id, task.slot
            )
        case "remove":
            barred = (
                tournament.entrants[tournament.numbers[task.player_id]].status == "disqualified"
            )
            command = to_match.Forfeit(task.player_id, "disqualified" if barred else "resigned")
        case "cancel":
            command = to_match.Cancel()
    if tournament.slots[task.slot].status == "paired":
        matches.submit(backend, match_id, command)


def _remind(backend: Backend, state: State, due_at: datetime) -> None:
    backend.reminders.set(Reminder(state.id, due_at, state.version))
