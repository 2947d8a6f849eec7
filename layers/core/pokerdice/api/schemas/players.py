"""Players and their sign-in, as clients send and see them."""

from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Path
from pydantic import Field

from pokerdice.ports.live import Platform
from pokerdice.ports.players import Profile, Rating
from pokerdice.text import ONE_LINE, OWN_NAME
from pokerdice.values import ResponseModel, Value

PlayerName = Annotated[str, Field(min_length=1, max_length=32), ONE_LINE, OWN_NAME]
DeviceId = Annotated[str, Path(pattern=r"^[A-Za-z0-9_.:-]{1,128}$", description="The app's choice")]


class Config(ResponseModel):
    ws_url: str
    guests: bool
    public_reads: bool
    user_pool_id: str
    client_id: str
    region: str


class NameRequest(Value):
    name: PlayerName


class RefreshRequest(Value):
    refresh_token: Annotated[str, Field(pattern=r"^[A-Za-z0-9_=.-]+$", max_length=8192)]


class DeviceRequest(Value):
    platform: Platform
    token: Annotated[str, Field(pattern=r"^[!-~]+$", max_length=1024)]


class DeviceView(ResponseModel):
    device_id: str
    platform: Platform


class TicketView(ResponseModel):
    ticket: str
    expires_in: int


class AccessView(ResponseModel):
    access_token: str
    expires_in: int


class GuestView(AccessView):
    player_id: str
    refresh_token: str


class PlayerView(ResponseModel):
    player_id: str
    name: str | None
    rating: float | None
    rated_matches: int


class LeaderView(PlayerView):
    rank: int


class OwnRankView(PlayerView):
    """`rank` is null outside the top 1,000."""

    rank: int | None


def player_view(player_id: str, profile: Profile | None, rating: Rating | None) -> PlayerView:
    return PlayerView(
        player_id=player_id,
        name=profile.name if profile else None,
        rating=rating.value if rating else None,
        rated_matches=rating.matches if rating else 0,
    )
