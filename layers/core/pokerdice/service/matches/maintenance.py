"""Gives back the time in which the service took no moves: in maintenance, or before a restore."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from pokerdice.match.commands import Extend
from pokerdice.match.state import Match
from pokerdice.service.players.ports import Rest, Window

# While maintenance lasts, a turn that would expire is put off by this much at a time.
_STEP = timedelta(minutes=30)
# Each step is a write, which a long rest can ill afford. So its steps grow with it, up to this.
_LONGEST_STEP = timedelta(days=1)


def compensation(match: Match, windows: Sequence[Window], now: datetime) -> Extend | None:
    """What the turn in play is still owed, or between rounds the match's own end. Often None."""
    if match.status != "playing":
        return None
    pauses = [Window(match.paused_at, now + _LONGEST_STEP)] if match.paused_at else []
    if turn := match.turn:
        pauses += (Window(*pause) for pause in turn.pauses)
        until = now + step_of(windows, now) if turn.deadline <= now else now
        # Maintenance may have ended before all that was given for it had passed. That is kept.
        later = [each for each in windows if each.start >= turn.compensated_at]
        lost = max(
            time_lost([*windows, *pauses], turn.began_at, until) - turn.compensated,
            time_lost([*later, *pauses], turn.began_at, until),
        )
        # A pause gives its own time back.
        lost -= time_lost(pauses, turn.began_at, until)
    elif match.ends_by and not pauses:
        past = (Window(start, min(end or now, now)) for start, end in windows)
        lost = time_lost(past, match.updated_at, now)
    else:
        return None
    owed = int(lost.total_seconds())
    # No tournament's `seq` is negative, so this order is the match's own.
    return Extend(-match.version, owed, None, "Maintenance") if owed > 0 else None


def step_of(windows: Iterable[Window], now: datetime) -> timedelta:
    rested = (now - each.start for each in windows if isinstance(each, Rest) and not each.end)
    return min(max((_STEP, *rested)), _LONGEST_STEP)


def time_lost(windows: Iterable[Window], since: datetime, until: datetime) -> timedelta:
    """Where windows overlap, the time counts once. One with no end is taken to last `until`."""
    lost = timedelta()
    for start, end in sorted((start, end or until) for start, end in windows):
        if end > (start := max(start, since)):
            lost, since = lost + (end - start), end
    return lost


def put_off(
    due_at: datetime, since: datetime, windows: Sequence[Window], now: datetime
) -> datetime:
    """For a lobby or a registration, which lapses at `due_at` if no time is lost after `since`."""
    return due_at + time_lost(windows, since, now + step_of(windows, now))
