"""The routes for players, their devices and their ratings."""

from itertools import islice
from typing import Annotated

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.params import Query

from pokerdice.api import responses
from pokerdice.api.app import Api
from pokerdice.api.resources import PlayerId, rulebook
from pokerdice.api.resources.dice import DiceView, dice_view
from pokerdice.api.resources.pages import (
    PAGE_SIZE,
    Cursor,
    Limit,
    NamedPage,
    NoFields,
    Page,
    position_in,
)
from pokerdice.api.resources.players import (
    BlockView,
    Config,
    DeviceId,
    DeviceRequest,
    DeviceView,
    Health,
    LeaderView,
    OtherPlayerId,
    OwnRankView,
    OwnView,
    PlayerView,
    ProfileRequest,
    ReportRequest,
    TicketView,
    player_view,
    ranked,
)
from pokerdice.aws import settings
from pokerdice.aws.runtime import backend
from pokerdice.aws.web_push import read_subscription
from pokerdice.eventsourcing.projections import first_page
from pokerdice.eventsourcing.refusal import Invalid, NotFound
from pokerdice.service.notifications import sockets
from pokerdice.service.players import addresses, conduct, devices
from pokerdice.service.players.ports import Device
from pokerdice.service.players.profiles import (
    change,
    is_deleted,
    player_names,
    require_account,
    require_name,
)
from pokerdice.versions import __version__

_RANKED = 1000

app = Api()
handler = app.handle


@app.get("/v1/config")
@app.open
def get_config() -> Config:
    return Config(
        ws_url=settings.required("SOCKET_URL"),
        guests=settings.allow_guests(),
        public_reads=settings.public_reads(),
        email=backend.mailer.is_on,
        user_pool_id=settings.required("USER_POOL_ID"),
        client_id=settings.required("USER_POOL_CLIENT_ID"),
        region=settings.required("AWS_REGION"),
        hosted_sign_in_url=settings.hosted_sign_in_url(),
        vapid_public_key=backend.web_push.key_pair["public"],
        games=rulebook.games(),
        formats=rulebook.formats(),
    )


@app.get("/v1/health")
@app.open
def get_health() -> Health:
    """For uptime monitors. It reads the players table, twice a minute at most."""
    return Health(status="maintenance" if backend.gate.is_closed else "ok", version=__version__)


@app.get("/v1/me")
def get_me() -> OwnView:
    me = app.caller
    require_account(backend.profiles, me)
    profile = backend.profiles.get_many([me]).get(me)
    return OwnView(
        **dict(player_view(me, profile, backend.ratings.get_many([me]).get(me))),
        language=profile.language if profile else None,
        is_guest=app.http.caller.username is None,
        has_recovery_code=any(code.kind == "recovery" for code in backend.codes.of(me)),
    )


@app.patch("/v1/me")
def rename_me(body: ProfileRequest) -> OwnView:
    """`language` is that of the player's mails, and of pushes to a device with none of its own."""
    if body.name and body.expected_name:
        # The new name too, so that a retry goes through.
        require_name(backend.profiles, app.caller, among=(body.expected_name, body.name))
    fields = body.model_dump(exclude_unset=True, exclude={"expected_name"})
    if fields.pop("bot", None) is False and require_account(backend.profiles, app.caller).bot:
        raise Invalid("bot", "an account that is marked as a program stays one")
    change(backend.profiles, app.caller, **fields, **({"bot": True} if body.bot else {}))
    if body.language:
        addresses.set_language(backend, app.caller, body.language)
    if body.bot:
        backend.ratings.unlist(app.caller)
    return get_me()


@app.delete("/v1/me", status_code=204)
def delete_me() -> Response[str]:
    """Resigns open matches and leaves tournaments. Old replays stay."""
    # A few routes need the rules, which the other routes should not wait for.
    from pokerdice.service.deletion import delete_account

    delete_account(backend, app.caller, app.http.caller.username or app.caller)
    return responses.no_content()


@app.put("/v1/me/devices/<device_id>")
def put_device(device_id: DeviceId, body: DeviceRequest) -> DeviceView:
    """Registers a push token, and takes it from any other device."""
    match body.platform:
        case "web":
            token = read_subscription(body.token).token
        case "fcm":
            token = body.token
        case "apns" | "apns_sandbox":
            # These are hex, which apps print in either case.
            token = body.token.lower()
    device = Device(
        app.caller,
        device_id,
        body.platform,
        token,
        session_id=app.http.caller.session_id,
        language=body.language,
    )
    devices.register(backend, device)
    return DeviceView(device_id=device_id, platform=body.platform)


@app.delete("/v1/me/devices/<device_id>", status_code=204)
def delete_device(device_id: DeviceId) -> Response[str]:
    devices.remove(backend, app.caller, device_id)
    return responses.no_content()


@app.post("/v1/me/tickets")
def create_ticket(body: NoFields) -> TicketView:
    """Opens one WebSocket, as `{ws_url}?ticket=...`."""
    ticket = sockets.issue_ticket(backend, app.caller, app.http.caller.session_id)
    return TicketView(ticket=ticket, expires_in=sockets.TICKET_LIFETIME.seconds)


@app.get("/v1/me/blocks")
def list_blocks() -> NamedPage[BlockView]:
    ids = backend.blocks.of(app.caller)
    items = [BlockView(player_id=each) for each in ids]
    return NamedPage(items=items, next=None, names=player_names(backend.profiles, ids))


@app.put("/v1/me/blocks/<player_id>", status_code=204)
def block_player(player_id: OtherPlayerId) -> Response[str]:
    """Ends any challenge between the two, parts them in any lobby, and keeps them apart."""
    from pokerdice.service.matches.lobby import part

    conduct.block(backend, app.caller, player_id)
    part(backend, app.caller, player_id)
    return responses.no_content()


@app.delete("/v1/me/blocks/<player_id>", status_code=204)
def unblock_player(player_id: OtherPlayerId) -> Response[str]:
    backend.blocks.delete(app.caller, player_id)
    return responses.no_content()


@app.post("/v1/reports", status_code=204)
def report(body: ReportRequest) -> Response[str]:
    """To the operator."""
    if (body.player_id is None) == (body.tournament_id is None):
        raise Invalid("player_id", "give either this or tournament_id")
    if body.tournament_id:
        backend.tournament_logs.load(body.tournament_id)
    elif not player_names(backend.profiles, [body.player_id]):
        raise NotFound("player")
    conduct.report(backend, app.caller, body.player_id or body.tournament_id or "", body.reason)
    return responses.no_content()


@app.get("/v1/players")
def list_players(ids: Annotated[list[PlayerId], Query(max_length=100)]) -> Page[PlayerView]:
    """Names and ratings. Unknown ids are left out."""
    profiles, ratings = backend.profiles.get_many(ids), backend.ratings.get_many(ids)
    views = (player_view(id, profiles.get(id), ratings.get(id)) for id in dict.fromkeys(ids))
    return Page(items=[view for view in views if view.name or view.rated_matches], next=None)


@app.get("/v1/players/<player_id>/dice")
def get_dice(player_id: OtherPlayerId) -> DiceView:
    from pokerdice.service.matches.dice_totals import totals_of

    if is_deleted(backend.profiles, player_id):
        raise NotFound("player")
    return dice_view(totals_of(backend.projections, player_id, [player_id])[player_id])


@app.get("/v1/leaderboard")
def get_leaderboard(cursor: Cursor = None, limit: Limit = PAGE_SIZE) -> Page[LeaderView]:
    rows, following = first_page(ranked(backend.ratings, position_in(cursor), limit + 1), limit)
    profiles = backend.profiles.get_many(rating.player_id for _, rating in rows)
    views = ((n, player_view(r.player_id, profiles.get(r.player_id), r)) for n, r in rows)
    return Page(items=[LeaderView(**dict(view), rank=n) for n, view in views], next=following)


@app.get("/v1/leaderboard/me")
def get_my_rank() -> OwnRankView:
    me = get_me()
    is_listed = me.rated_matches and not me.bot
    leaders = islice(ranked(backend.ratings, None, 250), _RANKED if is_listed else 0)
    rank = next((n for _, (n, each) in leaders if each.player_id == me.player_id), None)
    return OwnRankView(**dict(me), rank=rank)
