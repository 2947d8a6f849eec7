"""Players' names, and whether their accounts still exist."""

from pokerdice.ports.players import Profiles
from pokerdice.refusal import Refusal


def require_account(profiles: Profiles, player_id: str) -> None:
    """An access token outlives its account by up to an hour."""
    if any(profile.deleted for profile in profiles.get_many([player_id]).values()):
        raise Refusal("account_deleted", "This account has been deleted. Sign in again.")


def change(profiles: Profiles, player_id: str, **fields: str) -> None:
    if not (fields and profiles.change(player_id, **fields)):
        require_account(profiles, player_id)
