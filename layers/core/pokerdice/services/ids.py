"""Makes and recognises the ids of matches and tournaments."""

import base64
import hashlib
import json
import re
from typing import Literal

Prefix = Literal["m", "t"]


def code(data: bytes) -> str:
    """Five bytes become eight characters that are safe in a URL, a file name or a message."""
    return base64.b32encode(data).decode().lower()


def fingerprint(*parts: str | int, size: int) -> str:
    return code(hashlib.sha256(json.dumps(parts).encode()).digest()[:size])


def new_id(prefix: Prefix, player_id: str, key: str) -> str:
    """The same player and key give the same id, so a repeated creation finds its first log."""
    return f"{prefix}_{fingerprint(prefix, player_id, key, size=15)}"


def slot_match_id(tournament_id: str, slot: int) -> str:
    return f"m_{fingerprint('slot', tournament_id, slot, size=15)}"


def is_id(prefix: Prefix, text: str) -> bool:
    return re.fullmatch(f"{prefix}_[a-z2-7]{{24}}", text) is not None
