"""What an organiser chooses, as the log stores it. The ranges are in `SettingsRequest`."""

from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Strict

from pokerdice.eventsourcing.values import Instant, Value, omitted_if_empty, omitted_if_none
from pokerdice.match.options import MatchOptions, Visibility

# A correction that would decide a logged event otherwise makes a new version of the rules, and
# keeps the old rule for the events that name an earlier one. CHANGELOG.md lists the differences.
RULES_VERSION = 4
# How long one with no start time waits after it was last edited.
REGISTRATION_LIFETIME = timedelta(days=90)
FURTHEST_START = timedelta(days=366)
MAX_EDITS = 50
MAX_CHANGES = 2000
# From its first finish.
TIME_TO_CORRECT = timedelta(days=30)
# Each can send every entrant a notice.
MAX_CORRECTIONS = 50
MAX_ORGANISERS = 10
MAX_ANNOUNCEMENTS_A_DAY = 5
# The draw of a stored tournament depends on these, so they must never change.
USUAL_GROUP_SIZE = 4
USUAL_ADVANCE = 2
# Any of these makes a tournament part of a series.
SERIES_OPTIONS = frozenset(
    ("repeat_days", "time_zone", "series_points", "counted_editions", "show_roster_names")
)

FormatName = Literal[
    "single_elimination", "double_elimination", "round_robin", "swiss", "groups_then_knockout"
]
# The two ways to rank. The second takes care over matches that were not played.
Ranking = Literal["original", "unplayed_adjusted"]
CancelReason = Literal["organiser", "too_few_entrants", "expired", "operator"]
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
    description: str = omitted_if_empty("")
    group_size: int | None = omitted_if_none()
    advance: int | None = omitted_if_none()
    third_place: bool = omitted_if_empty(False)
    final: MatchOptions | None = omitted_if_none()
    stage_seconds: int | None = omitted_if_none()
    repeat_days: int | None = omitted_if_none()
    time_zone: str | None = omitted_if_none()
    series_points: Annotated[tuple[int, ...], Strict(False)] | None = omitted_if_none()
    counted_editions: int | None = omitted_if_none()
    show_roster_names: bool = omitted_if_empty(False)
    bots: int = omitted_if_empty(0)

    @property
    def has_series_options(self) -> bool:
        return any(getattr(self, name) for name in SERIES_OPTIONS)

    @property
    def rhythm(self) -> tuple[object, ...]:
        """All that the dates of later editions follow from."""
        return self.starts_at, self.repeat_days, self.time_zone
