"""Makes a guest: a profile, and a session on the device that asked."""

from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import UUID

from pokerdice.eventsourcing.ids import code, fingerprint
from pokerdice.eventsourcing.refusal import TryLater
from pokerdice.service.players import sessions, tokens
from pokerdice.service.players.periods import period_at
from pokerdice.service.players.ports import Ports, Profile, Quotas, SignIn

_RETRIED_WITHIN = timedelta(minutes=10)
# A club that signs up in one room has one address.
_ONE_ROOM = 100


def sign_up(
    ports: Ports,
    name: str,
    key: str | None,
    device: str,
    network: str,
    most_a_day: int,
    note_demand: Callable[[], None],
) -> SignIn:
    """The same key and name, sent again soon, give the same guest the same session.

    `note_demand` is called for each new guest whom their network has room for.
    """
    now, key = ports.clock.now(), key or code(ports.entropy(20))
    first_try = f"guest#{fingerprint(key, name, size=20)}"
    if (seed := ports.key_values.get(first_try, now)) is None:
        _count_guest(ports.quotas, now, network, most_a_day, note_demand)
        own = ports.entropy(32).hex()
        seed = ports.key_values.compare_and_set(first_try, None, own, now, now + _RETRIED_WITHIN)
    player_id = str(UUID(tokens.digest(seed)[:32], version=4))
    ports.profiles.restore(Profile(player_id, name, created_at=now))
    return sessions.start(ports, player_id, tokens.repeatable_secret(seed, key), device)


def _count_guest(
    quotas: Quotas, now: datetime, network: str, most_a_day: int, note_demand: Callable[[], None]
) -> None:
    day, (_, midnight, wait) = f"guests#{now.date()}", period_at(now, timedelta(days=1))
    own, share = f"{day}#{network}", max(most_a_day // 10, _ONE_ROOM)
    if not quotas.take(own, share, midnight):
        detail = "No more guests can be let in from this network today."
        raise TryLater("too_many_guests", detail, wait, fault="network")
    note_demand()
    if not quotas.take(day, most_a_day, midnight):
        quotas.give_back(own)
        raise TryLater("too_many_guests", "No more guests can be let in today.", wait)
