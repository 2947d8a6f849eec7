"""Signing in as a guest, and staying signed in."""

from datetime import timedelta
from typing import Protocol

from pokerdice.log.ids import fingerprint
from pokerdice.ports import Clock, Entropy
from pokerdice.ports.players import GUEST_PREFIX, Access, Accounts, Guest, Profile, Profiles
from pokerdice.ports.registers import Registers
from pokerdice.refusal import Refusal

_RETRIED_WITHIN = timedelta(minutes=10)


class Ports(Protocol):
    accounts: Accounts
    profiles: Profiles
    registers: Registers
    clock: Clock
    entropy: Entropy


def sign_up(ports: Ports, name: str, key: str | None = None) -> Guest:
    """The same key and name, sent again soon, sign the same guest in."""
    username, now = f"{GUEST_PREFIX}{ports.entropy(32).hex()}", ports.clock.now()
    if key:
        receipt = f"sign-up#{fingerprint(key, name, size=20)}"
        username = ports.registers.swap(receipt, None, username, now, now + _RETRIED_WITHIN)
    guest = ports.accounts.create_guest(username)
    ports.profiles.restore(Profile(guest.player_id, name))
    return guest


def refresh(accounts: Accounts, refresh_token: str | None) -> Access:
    access = accounts.refresh(refresh_token) if refresh_token else None
    if access is None:
        raise Refusal("invalid_refresh_token", "That refresh token is not valid. Sign in again.")
    return access
