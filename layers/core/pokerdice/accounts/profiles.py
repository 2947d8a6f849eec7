"""Players' names, and whether their accounts still exist."""

from pokerdice.ports.players import Profile, Profiles
from pokerdice.refusal import Refusal


def require_account(profiles: Profiles, player_id: str) -> None:
    """An access token outlives its account by up to an hour."""
    if any(profile.deleted for profile in profiles.get_many([player_id]).values()):
        raise Refusal("account_deleted", "This account has been deleted. Sign in again.")


def rename(profiles: Profiles, player_id: str, name: str) -> None:
    if not profiles.put(Profile(player_id, name)):
        require_account(profiles, player_id)
