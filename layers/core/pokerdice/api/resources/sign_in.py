"""Signing in, codes and sessions, as clients send and see them."""

from typing import Annotated

from pydantic import Field

from pokerdice.eventsourcing.values import Instant, ResponseModel, Value


class CodeRequest(Value):
    """`replaces` is the device's refresh token so far. Its session ends if the code is good."""

    code: Annotated[str, Field(max_length=200)]
    replaces: Annotated[str, Field(max_length=4096)] | None = None


class HostedRequest(Value):
    """What Cognito's hosted page gave the callback, and what the client kept meanwhile."""

    code: Annotated[str, Field(max_length=2048)]
    code_verifier: Annotated[str, Field(min_length=43, max_length=128)]
    redirect_uri: Annotated[str, Field(max_length=1024)]


class RecoveryCodeRequest(Value):
    """A `preview` changes nothing. It shows the code that its Idempotency-Key will put in force."""

    preview: bool = False


class RecoveryCodeView(ResponseModel):
    code: str


class LinkCodeView(RecoveryCodeView):
    expires_in: int


class SessionView(ResponseModel):
    id: str
    current: bool
    device: str
    last_seen_at: Instant


class RefreshRequest(Value):
    refresh_token: Annotated[str, Field(pattern=r"^[A-Za-z0-9_=.-]+$", max_length=8192)] | None = (
        None
    )


class RefreshedView(ResponseModel):
    access_token: str
    expires_in: int
    player_id: str


class GuestView(RefreshedView):
    refresh_token: str
