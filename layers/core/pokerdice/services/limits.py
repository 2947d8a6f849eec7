"""Ceilings on what one player has open. They count lists that may lag, so they are approximate."""

from itertools import islice

from pokerdice.refusal import Refusal
from pokerdice.services.backend import Backend
from pokerdice.services.ports.live import Device

MAX_MATCHES = 100
MAX_TOURNAMENTS = 50
MAX_DEVICES = 10
# Each open socket counts as two.
MAX_WATCHES = 100

_NEWEST_TOURNAMENTS = 200


def require_account(backend: Backend, player_id: str) -> None:
    """An access token outlives its account by up to an hour."""
    if any(profile.deleted for profile in backend.profiles.get_many([player_id]).values()):
        raise Refusal("account_deleted", "This account has been deleted. Sign in again.")


def admit_to_match(backend: Backend, player_id: str) -> None:
    from pokerdice.services.lists.matches import inbox

    require_account(backend, player_id)
    items = inbox(backend, player_id, "unfinished", None, 2 * MAX_MATCHES)
    _check(sum(not item.tournament_id for _, item in items), MAX_MATCHES, "matches")


def admit_to_tournament(backend: Backend, player_id: str) -> None:
    from pokerdice.services.lists.tournaments import of_player

    require_account(backend, player_id)
    newest = islice(of_player(backend, player_id, None, _NEWEST_TOURNAMENTS), _NEWEST_TOURNAMENTS)
    _check(sum(not summary.is_over for _, summary in newest), MAX_TOURNAMENTS, "tournaments")


def admit_device(backend: Backend, device: Device) -> None:
    require_account(backend, device.player_id)
    known = backend.devices.of(device.player_id)
    others = sum(has_token and old.id != device.id for old, has_token in known)
    _check(others, MAX_DEVICES, "devices")


def admit_watch(backend: Backend, player_id: str) -> None:
    require_account(backend, player_id)
    _check(len(list(backend.watches.by(player_id, backend.clock.now()))), MAX_WATCHES, "watches")


def _check(count: int, ceiling: int, things: str) -> None:
    if count >= ceiling:
        raise Refusal(f"too_many_{things}", f"You have {ceiling} {things} already. Give one up.")
