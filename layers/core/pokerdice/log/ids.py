"""Makes and recognises the ids of matches and tournaments."""

import base64
import hashlib
import json
import re
from typing import Literal

KindName = Literal["match", "tournament"]
Prefix = Literal["m", "t"]

_KINDS: dict[str, KindName] = {"m": "match", "t": "tournament"}
_ID = re.compile("([mt])_[a-z2-7]{24}")


def code(data: bytes) -> str:
    """Five bytes become eight characters that are safe in a URL, a file name or a message."""
    return base64.b32encode(data).decode().lower()


def fingerprint(*parts: str | int, size: int) -> str:
    return code(hashlib.sha256(json.dumps(parts).encode()).digest()[:size])


def new_id(prefix: Prefix, player_id: str, key: str) -> str:
    """The same player and key give the same id, so a repeated creation finds its first log."""
    return f"{prefix}_{fingerprint(prefix, player_id, key, size=15)}"


def slot_match_id(tournament_id: str, slot: int, attempt: int = 0) -> str:
    """An overturn makes a slot's match void, and its next `attempt` has another id."""
    parts = (tournament_id, slot, attempt) if attempt else (tournament_id, slot)
    return f"m_{fingerprint('slot', *parts, size=15)}"


def session_id(origin_jti: str | None) -> str | None:
    """All the tokens of one sign-in have the same `origin_jti`, unless revocation is off."""
    return origin_jti and fingerprint("session", origin_jti, size=10)


def kind_of(text: str) -> KindName | None:
    """The kind of log that this is the id of. None if it is no id."""
    found = _ID.fullmatch(text)
    return _KINDS[found[1]] if found else None
