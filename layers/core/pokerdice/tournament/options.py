"""What an organiser chooses, as the log stores it. The ranges are in `api/schemas/options.py`."""

from datetime import timedelta
from typing import Literal

from pokerdice.match.options import MatchOptions
from pokerdice.values import Instant, Value, Visibility

REGISTRATION_LIFETIME = timedelta(days=90)
MAX_EDITS = 50

FormatName = Literal["single_elimination", "double_elimination", "round_robin", "swiss"]
# The editions of the standings' rules. The second takes care over matches that were not played.
Ranking = Literal["original", "unplayed_adjusted"]
CancelReason = Literal["organiser", "too_few_entrants", "expired"]
Seeding = Literal["random", "rating", "join_order"]


class Settings(Value):
    name: str
    format: FormatName
    capacity: int | None = None
    starts_at: Instant | None = None
    start_when_full: bool = False
    table_size: int = 2
    rounds: int | None = None
    seeding: Seeding = "random"
    visibility: Visibility = "unlisted"
    match: MatchOptions = MatchOptions()
