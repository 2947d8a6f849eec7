"""Signing in as a guest, and staying signed in."""

from pokerdice.ports.players import Access, Accounts, Guest, Profile, Profiles
from pokerdice.refusal import Refusal


def sign_up(accounts: Accounts, profiles: Profiles, name: str) -> Guest:
    guest = accounts.create_guest()
    profiles.put(Profile(guest.player_id, name))
    return guest


def refresh(accounts: Accounts, refresh_token: str) -> Access:
    access = accounts.refresh(refresh_token)
    if access is None:
        raise Refusal("invalid_refresh_token", "That refresh token is not valid. Sign in again.")
    return access
