"""Deletes an account. The logs name players only by id, so no history is rewritten."""

from contextlib import suppress
from datetime import timedelta

from pokerdice.match.commands import Resign
from pokerdice.refusal import Refusal
from pokerdice.services import devices, matches, tournaments
from pokerdice.services.backend import Backend
from pokerdice.services.lists.matches import inbox
from pokerdice.services.lists.tournaments import of_player
from pokerdice.services.ports.logs import Reminder
from pokerdice.services.ports.players import Profile
from pokerdice.services.store import Request
from pokerdice.tournament.commands import Cancel, Withdraw

REMINDER_PREFIX = "deleted#"
# Time for the player's lists to show what they joined just before.
_SECOND_LOOK = timedelta(seconds=5)
_PAGE = 200


def delete_account(backend: Backend, player_id: str, username: str) -> None:
    """Safe to repeat. The sweeper looks again later, for whatever the lists did not yet show."""
    backend.profiles.put(Profile(player_id, deleted=True))
    again_at = backend.clock.now() + _SECOND_LOOK
    backend.reminders.set(Reminder(REMINDER_PREFIX + player_id, again_at, version=1))
    backend.ratings.delete(player_id)
    devices.remove(backend, player_id)
    for watch in list(backend.watches.by(player_id, backend.clock.now())):
        backend.watches.remove(watch)
    leave_everything(backend, player_id)
    backend.accounts.delete(username)


def leave_everything(backend: Backend, player_id: str) -> None:
    """A refusal only says that there was nothing to leave."""
    request = Request(player_id)
    for _, summary in list(of_player(backend, player_id, None, _PAGE)):
        if summary.is_over:
            continue
        tournament = backend.tournaments.load(summary.id).state
        cancels = tournament.organiser_id == player_id and tournament.status == "registering"
        with suppress(Refusal):
            command = Cancel(player_id) if cancels else Withdraw(player_id)
            tournaments.submit(backend, summary.id, command, request)
    for _, item in list(inbox(backend, player_id, "unfinished", None, _PAGE)):
        with suppress(Refusal):
            matches.submit(backend, item.match_id, Resign(player_id), request)
