"""The routes for signing in, and for players."""

import os
from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Query

from pokerdice.api.app import Api
from pokerdice.api.player_shapes import (
    AccessView,
    Config,
    GuestView,
    LeaderView,
    NameRequest,
    PlayerView,
    RefreshRequest,
    player_view,
)
from pokerdice.api.shapes import PAGE_SIZE, Cursor, Limit, Page, position_in
from pokerdice.aws.runtime import backend
from pokerdice.refusal import Refusal
from pokerdice.services import players
from pokerdice.services.lists import first_page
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
    me = app.caller
    profile = backend.profiles.get_many([me]).get(me)
    return player_view(me, profile, backend.ratings.get_many([me]).get(me))


@app.get("/v1/players")
def list_players(ids: Annotated[list[PlayerId], Query(max_length=100)]) -> Page[PlayerView]:
    profiles, ratings = backend.profiles.get_many(ids), backend.ratings.get_many(ids)
    views = (player_view(id, profiles.get(id), ratings.get(id)) for id in dict.fromkeys(ids))
    return Page(items=[view for view in views if view.name or view.rated_matches], next=None)


@app.get("/v1/leaderboard")
def get_leaderboard(cursor: Cursor = None, limit: Limit = PAGE_SIZE) -> Page[LeaderView]:
    # This cursor also counts the players that came before.
    counted, _, after = (position_in(cursor) or "0").partition(".")
    leaders = enumerate(backend.ratings.leaders(after, limit + 1), int(counted) + 1)
    rows, following = first_page(((f"{n}.{r.position}", (n, r)) for n, r in leaders), limit)
    profiles = backend.profiles.get_many(rating.player_id for _, rating in rows)
    views = ((n, player_view(r.player_id, profiles.get(r.player_id), r)) for n, r in rows)
    return Page(items=[LeaderView(**dict(view), rank=n) for n, view in views], next=following)
