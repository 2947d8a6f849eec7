"""What an organiser chooses for a tournament."""

from datetime import timedelta
from typing import Annotated, Literal

from pydantic import Field

from pokerdice.match.rules import MatchOptions
from pokerdice.values import ONE_LINE, Instant, Value, Visibility

REGISTRATION_LIFETIME = timedelta(days=90)
MAX_EDITS = 50

FormatName = Literal["single_elimination", "double_elimination", "round_robin", "swiss"]
Seeding = Literal["random", "rating", "join_order"]
TournamentName = Annotated[str, Field(min_length=1, max_length=100), ONE_LINE]
Capacity = Annotated[int, Field(ge=2, le=4096)]


class Settings(Value):
    name: TournamentName
    format: FormatName
    capacity: Capacity | None = None
    starts_at: Instant | None = None
    start_when_full: bool = False
    table_size: Annotated[int, Field(ge=2, le=6)] = 2
    rounds: Annotated[int, Field(ge=1, le=100)] | None = None
    seeding: Seeding = "random"
    visibility: Visibility = "unlisted"
    match: MatchOptions = MatchOptions()
