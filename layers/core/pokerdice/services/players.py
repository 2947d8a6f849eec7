"""Signing in as a guest, and players' names."""

from pokerdice.refusal import Refusal
from pokerdice.services.backend import Backend
from pokerdice.services.limits import require_account
from pokerdice.services.ports.players import Access, Guest, Profile


def sign_up_guest(backend: Backend, name: str) -> Guest:
    guest = backend.accounts.create_guest()
    backend.profiles.put(Profile(guest.player_id, name))
    return guest


def rename(backend: Backend, player_id: str, name: str) -> None:
    if not backend.profiles.put(Profile(player_id, name)):
        require_account(backend, player_id)


def refresh(backend: Backend, refresh_token: str) -> Access:
    access = backend.accounts.refresh(refresh_token)
    if access is None:
        raise Refusal("invalid_refresh_token", "That refresh token is not valid. Sign in again.")
    return access
