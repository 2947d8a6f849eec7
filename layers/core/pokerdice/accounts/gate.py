"""Turns away who asks too fast, who is banned, and every command during maintenance.

Each instance of a function keeps its own counts, and remembers what it has read for a short while.
"""

import math
from datetime import datetime, timedelta
from typing import TypeVar

from pokerdice.ports import Clock
from pokerdice.ports.moderation import Maintenance
from pokerdice.refusal import Refusal, TryLater

REMEMBERED_FOR = timedelta(seconds=30)
BURST_SECONDS = 10
_MOST_PLAYERS = 10_000

T = TypeVar("T")


class Gate:
    def __init__(self, maintenance: Maintenance, clock: Clock) -> None:
        self._maintenance, self._clock = maintenance, clock
        self._booked_until: dict[str, datetime] = {}
        # For each player: until when it holds, whether there is maintenance, and whether banned.
        self._known: dict[str, tuple[datetime, bool, bool]] = {}

    def limit(self, player_id: str, per_second: int) -> None:
        """Each request books a share of a second. Whoever has booked too far ahead must wait."""
        now = self._clock.now()
        booked = max(self._booked_until.get(player_id, now), now) + timedelta(
            seconds=1 / per_second
        )
        if (ahead := (booked - now).total_seconds() - BURST_SECONDS) > 0:
            raise TryLater("too_many_requests", "You are asking too fast.", math.ceil(ahead))
        _remember(self._booked_until, player_id, booked)

    def admit(self, player_id: str | None, *, even_if_banned: bool = False) -> None:
        is_closed, is_banned = self._status(player_id or "")
        if is_closed:
            raise TryLater("maintenance", "The service is being maintained. No turn is lost.", 60)
        if is_banned and not even_if_banned:
            raise Refusal("banned", "The operator has banned this account.")

    @property
    def is_closed(self) -> bool:
        return self._status("")[0]

    def _status(self, player_id: str) -> tuple[bool, bool]:
        now, known = self._clock.now(), self._known.get(player_id)
        if known is None or known[0] <= now:
            windows, profile = self._maintenance.with_profile(player_id)
            is_closed = any(window.end is None for window in windows)
            known = now + REMEMBERED_FOR, is_closed, bool(profile and profile.banned)
            _remember(self._known, player_id, known)
        return known[1:]


def _remember(cache: dict[str, T], player_id: str, value: T) -> None:
    cache.pop(player_id, None)
    cache[player_id] = value
    if len(cache) > _MOST_PLAYERS:
        del cache[next(iter(cache))]
