"""The fixed periods that quotas are counted in. A day's begins at midnight in UTC."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple


class Period(NamedTuple):
    number: int
    ends_at: datetime
    seconds_left: int


def period_at(now: datetime, length: timedelta) -> Period:
    seconds = int(length.total_seconds())
    number, elapsed = divmod(int(now.timestamp()), seconds)
    return Period(number, datetime.fromtimestamp((number + 1) * seconds, UTC), seconds - elapsed)
