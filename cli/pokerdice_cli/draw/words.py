"""The words that the drawings share. They need no library, since `pokerdice-verify` uses them."""

import re
from collections.abc import Mapping
from typing import Any

from pokerdice.match.bots import bot_names
from pokerdice.text import is_plain


def plain(text: str) -> str:
    """Spells out whatever could move the cursor or reorder a line."""
    return "".join(c if is_plain(c) else c.encode("unicode_escape").decode() for c in text)


def words(code: str) -> str:
    return code.replace("_", " ")


def respelled(detail: str, spellings: Mapping[str, str]) -> str:
    """A field begins a refusal's detail, or has an underscore. Users' text is in backticks."""
    pattern = r"`[^`]*`|^[\w.]+(?=: )|\b[a-z]+(_[a-z]+)+\b"
    return re.sub(pattern, lambda found: spellings.get(found[0], found[0]), detail)


def name_of(player_id: str, names: Mapping[str, str]) -> str:
    return bot_names([player_id]).get(player_id) or names.get(player_id, player_id[:8])


def change_line(change: Mapping[str, Any], names: dict[str, str]) -> str:
    details = (
        change["overturned"] and "overturning a result",
        change["corrected"] and "after the finish",
        change["slot"] and f"slot {change['slot']}",
        change["row"] and f"row {change['row']}",
        change["player_id"] and name_of(change["player_id"], names),
        change["date"],
        change["seconds"] and f"{change['seconds']} seconds",
        change["author_id"] and f"by {name_of(change['author_id'], names)}",
    )
    why = change["text"] or change["reason"]
    return ", ".join(filter(None, (words(change["type"]), *details))) + (f": {why}" if why else "")
