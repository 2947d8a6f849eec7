"""Signing in as a guest, and players' names."""

from pokerdice.refusal import Refusal
from pokerdice.services.backend import Backend
from pokerdice.services.ports.players import Access, Guest, Profile


def sign_up_guest(backend: Backend, name: str) -> Guest:
    guest = backend.accounts.create_guest()
    backend.profiles.put(Profile(guest.player_id, name))
    return guest


def refresh(backend: Backend, refresh_token: str) -> Access:
    access = backend.accounts.refresh(refresh_token)
    if access is None:
        raise Refusal("invalid_refresh_token", "That refresh token is not valid. Sign in again.")
    return access
