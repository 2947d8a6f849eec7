"""The routes for signing in, and for players."""

import os
from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Query

from pokerdice.api.app import Api
from pokerdice.api.player_shapes import (
    AccessView,
    Config,
    GuestView,
    NameRequest,
    PlayerView,
    RefreshRequest,
)
from pokerdice.api.shapes import Page
from pokerdice.aws.runtime import backend
from pokerdice.refusal import Refusal
from pokerdice.services import players
from pokerdice.values import PlayerId

app = Api()
handler = app.handle


@app.get("/v1/config")
def get_config() -> Config:
    return Config(
        ws_url=None,
        guests=os.environ["ALLOW_GUESTS"] == "true",
        user_pool_id=os.environ["USER_POOL_ID"],
        client_id=os.environ["USER_POOL_CLIENT_ID"],
        region=os.environ["AWS_REGION"],
    )


@app.post("/v1/auth/guest", status_code=201)
def sign_in_as_guest(body: NameRequest) -> GuestView:
    if not get_config().guests:
        raise Refusal("guests_disabled", "This service takes no guests. Sign in with an account.")
    guest = players.sign_up_guest(backend, body.name)
    return GuestView(
        player_id=guest.player_id,
        access_token=guest.access.token,
        refresh_token=guest.refresh_token,
        expires_in=guest.access.expires_in,
    )


@app.post("/v1/auth/refresh")
def refresh_token(body: RefreshRequest) -> AccessView:
    access = players.refresh(backend, body.refresh_token)
    return AccessView(access_token=access.token, expires_in=access.expires_in)


@app.get("/v1/me")
def get_me() -> PlayerView:
    profile = backend.profiles.get_many([app.caller]).get(app.caller)
    return PlayerView(player_id=app.caller, name=profile.name if profile else None)


@app.get("/v1/players")
def list_players(ids: Annotated[list[PlayerId], Query(max_length=100)]) -> Page[PlayerView]:
    found = backend.profiles.get_many(ids)
    known = [found[player_id] for player_id in dict.fromkeys(ids) if player_id in found]
    return Page(items=[PlayerView(player_id=p.player_id, name=p.name) for p in known], next=None)
