"""The routes for signing in and out, and for the codes that let a guest back in."""

from dataclasses import asdict
from functools import partial
from http import HTTPStatus
from typing import Annotated, TypeVar

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.openapi.params import Path, Query

from pokerdice.api import browser, responses
from pokerdice.api.app import Api
from pokerdice.api.resources.email import (
    TOKEN,
    AddressRequest,
    EmailRequest,
    EmailView,
    TokenRequest,
)
from pokerdice.api.resources.pages import NoFields, Page
from pokerdice.api.resources.players import NameRequest
from pokerdice.api.resources.sign_in import (
    CodeRequest,
    GuestView,
    HostedRequest,
    LinkCodeView,
    RecoveryCodeRequest,
    RecoveryCodeView,
    RefreshedView,
    RefreshRequest,
    SessionView,
)
from pokerdice.aws import metrics, settings
from pokerdice.aws.runtime import backend, kept_warm
from pokerdice.eventsourcing.refusal import Invalid, Refusal
from pokerdice.service.notifications import sockets
from pokerdice.service.players import addresses, codes, guests, sessions
from pokerdice.service.players.ports import CodeKind, Mailbox, SignIn

T = TypeVar("T")
Token = Annotated[str, Query(pattern=TOKEN, description="From the mail")]

app = Api(form_routes=["POST /v1/auth/email/unsubscribe"])
handler = kept_warm()(app.handle)


@app.post("/v1/auth/guest", status_code=201)
@app.open
def sign_in_as_guest(body: NameRequest) -> Response[GuestView]:
    """Keep the refresh token: until they make a recovery code, it is a guest's only key."""
    if not settings.allow_guests():
        raise Refusal("guests_disabled", "This service takes no guests. Sign in with an account.")
    most, network, key = settings.max_guests_per_day(), app.http.network, app.http.idempotency_key
    # Only the daily sum of these matters, to the alarm. Those whom a full day turns away count too.
    note = partial(metrics.publish, GuestQuotaPercent=100 / max(most, 1))
    return _signed_in(guests.sign_up(backend, body.name, key, _device(), network, most, note))


@app.post("/v1/auth/recover", status_code=201)
@app.open
def sign_in_by_recovery_code(body: CodeRequest) -> Response[GuestView]:
    return _redeem("recovery", body, None)


@app.post("/v1/auth/link", status_code=201)
@app.open
def sign_in_by_link_code(body: CodeRequest) -> Response[GuestView]:
    """A code works once, but a retry with the same Idempotency-Key gets the same session."""
    return _redeem("link", body, app.http.idempotency_key)


@app.post("/v1/auth/hosted", status_code=201)
@app.open
def finish_hosted_sign_in(body: HostedRequest) -> Response[GuestView]:
    if settings.hosted_sign_in_url() is None:
        raise Refusal("no_hosted_sign_in", "This service has no hosted sign-in page.")
    found = backend.pool.exchange(body.code, body.code_verifier, body.redirect_uri)
    if found is None:
        raise codes.InvalidCode
    return _signed_in(sessions.start_in_the_pool(backend, *found, _device()))


@app.post("/v1/auth/refresh")
@app.open
def refresh_token(body: RefreshRequest) -> Response[RefreshedView]:
    """With the header `Refresh-Cookie: true`, the token may come from the cookie."""
    wants_cookie = browser.wants_cookie(app.http.headers)
    if not (body.refresh_token or wants_cookie):
        raise Invalid("refresh_token", "Field required")
    token = body.refresh_token or browser.token_in_cookie(app.current_event.raw_event) or ""
    sign_in = sessions.refresh(backend, token, _device())
    return _with_cookie(HTTPStatus.OK, RefreshedView(**asdict(sign_in)), sign_in)


@app.post("/v1/me/recovery-code")
def create_recovery_code(body: RecoveryCodeRequest) -> RecoveryCodeView:
    """For guests. It voids the one before. The same Idempotency-Key gives the same code."""
    code = codes.new_recovery_code(
        backend, _guest(), app.http.idempotency_key, preview=body.preview
    )
    return RecoveryCodeView(code=code)


@app.post("/v1/me/link-codes")
def create_link_code(body: NoFields) -> LinkCodeView:
    """For guests, to sign another device in."""
    code = codes.new_link_code(backend, _guest(), app.http.caller.session_id)
    return LinkCodeView(code=code, expires_in=codes.LINK_LIFETIME.seconds)


@app.get("/v1/me/sessions")
def list_sessions() -> Page[SessionView]:
    """The signed-in devices, with the one that was seen last first."""
    views = [
        SessionView(**each._asdict(), current=each.id == app.http.caller.session_id)
        for each in backend.sessions.of(app.caller)
    ]
    return Page(items=sorted(views, key=lambda view: view.last_seen_at, reverse=True), next=None)


@app.delete("/v1/me/sessions/<session_id>", status_code=204)
def sign_out(session_id: Annotated[str, Path(max_length=100)]) -> Response[str]:
    """Stops that device's commands, push and sockets at once, and its reads within 30 seconds."""
    sessions.sign_out(backend, app.caller, session_id)
    sockets.cut_off(backend, app.caller)
    return responses.no_content()


@app.get("/v1/me/email")
def get_email() -> EmailView:
    """Show it beside the devices, since a guest can sign in by it."""
    own, pending = addresses.of(backend, app.caller)
    return EmailView(
        address=own.address if own else None,
        pending_address=pending.address if pending else None,
        notices=bool(own and own.wants_notices and backend.mailer.is_on),
    )


@app.put("/v1/me/email")
def set_email(body: EmailRequest) -> EmailView:
    """Sends a confirmation. For the confirmed address it sends none, and switches notices on."""
    caller = app.http.caller
    language = body.language or caller.admission.profile.language or "en"
    is_a_guests, now = caller.username is None, backend.clock.now()
    wanted = Mailbox(
        caller.id, body.address, language, body.time_zone, is_a_guests, now, caller.session_id
    )
    addresses.ask(backend, wanted, app.http.network, app.http.site)
    return get_email()


@app.delete("/v1/me/email", status_code=204)
def delete_email() -> Response[str]:
    """Both the confirmed address, which is told so, and a pending one."""
    addresses.remove(backend, app.caller, app.http.site)
    return responses.no_content()


@app.post("/v1/auth/email", status_code=204)
@app.open
def mail_link_code(body: AddressRequest) -> Response[str]:
    """Mails a link code to a guest's confirmed address. Any other gets the same answer."""
    addresses.send_link_codes(backend, body.address, app.http.network, app.http.site)
    return responses.no_content()


@app.post("/v1/auth/email/confirm", status_code=204)
@app.open
def confirm_email(body: TokenRequest) -> Response[str]:
    addresses.confirm(backend, body.token, app.http.site)
    return responses.no_content()


@app.post("/v1/auth/email/unsubscribe", status_code=204)
@app.open
def unsubscribe(token: Token) -> Response[str]:
    """The one click of RFC 8058. The address stays a way to sign in."""
    addresses.unsubscribe(backend, token)
    return responses.no_content()


@app.get("/v1/auth/email/unsubscribe")
@app.open
def get_unsubscribe_page(token: Token) -> Response[str]:
    """For a mail program that opens the link. It leads to a page that asks first."""
    page = f'<meta http-equiv="refresh" content="0;url=../../../#/email/stop/{token}">'
    return Response(HTTPStatus.OK, "text/html", page, {"Cache-Control": "no-store"})


def _redeem(kind: CodeKind, body: CodeRequest, key: str | None) -> Response[GuestView]:
    has_cookie = browser.wants_cookie(app.http.headers)
    in_cookie = browser.token_in_cookie(app.current_event.raw_event) if has_cookie else None
    sign_in = codes.redeem(backend, kind, body.code, app.http.network, key, _device())
    if (former := body.replaces or in_cookie) and former != sign_in.refresh_token:
        sessions.end_by_token(backend, former)
    return _signed_in(sign_in)


def _guest() -> str:
    if app.http.caller.username:
        raise Refusal("not_a_guest", "Codes are for guests. Sign in with your account instead.")
    return app.caller


def _device() -> str:
    return browser.device_of(app.http.headers.get("user-agent", ""))


def _signed_in(sign_in: SignIn) -> Response[GuestView]:
    return _with_cookie(HTTPStatus.CREATED, GuestView(**asdict(sign_in)), sign_in)


def _with_cookie(status: HTTPStatus, view: T, sign_in: SignIn) -> Response[T]:
    headers = {"Cache-Control": "no-store"}
    if browser.wants_cookie(app.http.headers):
        headers["Set-Cookie"] = browser.cookie_for(sign_in.refresh_token)
    return Response(status, "application/json", view, headers)
