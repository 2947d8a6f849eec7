"""A player's e-mail address, as clients send and see it."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from pokerdice.eventsourcing.values import ResponseModel, Value
from pokerdice.service.players.ports import Language
from pokerdice.text import fault

TOKEN = r"^[A-Za-z0-9_-]{1,130}\.[a-z2-7]{32}$"
_WORD, _LABEL = r"[a-z0-9!#$%&'*+/=^_`{|}~-]+", r"[a-z0-9]([a-z0-9-]*[a-z0-9])?"
_ADDRESS = re.compile(rf"{_WORD}(\.{_WORD})*@{_LABEL}(\.{_LABEL})+")


def _address(typed: str) -> str:
    """SES takes only ASCII."""
    if not (typed.strip().isascii() and _ADDRESS.fullmatch(address := typed.strip().lower())):
        raise fault("not_an_address")
    return address


def _zone(name: str) -> str:
    from pokerdice.tournament.recurrence import zone_named

    zone_named(name)
    return name


class AddressRequest(Value):
    address: Annotated[str, Field(max_length=254), AfterValidator(_address)]


class EmailRequest(AddressRequest):
    """Mails come in `language`, or else in the player's, with times by `time_zone`."""

    language: Language | None = None
    time_zone: Annotated[str, Field(max_length=64), AfterValidator(_zone)] = "UTC"


class TokenRequest(Value):
    token: Annotated[str, Field(pattern=TOKEN)]


class EmailView(ResponseModel):
    """`address` is confirmed. `notices` is false if it gets none, as after unsubscribing."""

    address: str | None
    pending_address: str | None
    notices: bool
