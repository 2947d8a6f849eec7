"""Players' names, and whether their accounts still exist."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import timedelta
from uuid import NAMESPACE_OID, uuid5

from pokerdice.eventsourcing.jobs import Job
from pokerdice.eventsourcing.refusal import Refusal, StateChanged
from pokerdice.service.players.ports import PoolUser, Ports, Profile, Profiles


class AccountDeleted(Refusal):
    def __init__(self) -> None:
        super().__init__("account_deleted", "This account has been deleted. Sign in again.")


class Banned(Refusal):
    def __init__(self) -> None:
        super().__init__("banned", "The operator has banned this account.")


def require_account(profiles: Profiles, player_id: str) -> Profile:
    """An access token outlives its account by up to an hour."""
    profile = profiles.get_many([player_id]).get(player_id, Profile(player_id))
    if profile.deleted:
        raise AccountDeleted
    return profile


def successor_id(profile: Profile | None, user: PoolUser) -> str | None:
    """A user of the pool who deletes their account, and later signs in again, is a new player."""
    if profile and profile.deleted_at and profile.deleted_at < user.signed_in_at:
        if profile.banned:
            raise Banned
        return next_id(profile.player_id)
    return None


def next_id(player_id: str) -> str:
    return str(uuid5(NAMESPACE_OID, player_id))


def require_name(profiles: Profiles, player_id: str, among: Collection[str]) -> None:
    if (name := require_account(profiles, player_id).name) not in among:
        raise StateChanged(name or "")


def is_deleted(profiles: Profiles, player_id: str) -> bool:
    return bool(deleted_among(profiles, [player_id]))


def deleted_among(profiles: Profiles, player_ids: Iterable[str]) -> set[str]:
    return {each for each, profile in profiles.get_many(player_ids).items() if profile.deleted}


def change(profiles: Profiles, player_id: str, **fields: str | bool) -> None:
    if not (fields and profiles.change(player_id, **fields)):
        require_account(profiles, player_id)


def player_names(profiles: Profiles, ids: Iterable[str | None]) -> dict[str, str]:
    """As they are shown. The service's own bots, the deleted and the nameless are left out."""
    found = profiles.get_many(filter(None, ids))
    return {player_id: p.shown_name for player_id, p in sorted(found.items()) if p.shown_name}


# Time for the projections to show what the player joined just before.
SECOND_LOOK = timedelta(seconds=5)


@dataclass(frozen=True)
class FinishDeletion(Job):
    name = "deleted"

    # In the user pool. Only the player's own request names it.
    username: str = ""


def schedule_deletion(ports: Ports, player_id: str, username: str = "") -> None:
    """A job that names the user is not replaced by one that does not."""
    due_at = ports.clock.now() + SECOND_LOOK
    ports.jobs.set(FinishDeletion(player_id, due_at, 1 if username else 0, username))
