"""Standings as a file that a spreadsheet opens correctly."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Mapping

from pokerdice.api.schemas.tournaments import StandingView
from pokerdice.text import is_visible

_FORMULA_SIGNS = ("=", "+", "-", "@")
_SEPARATORS = (",", ";", "\t", "|")
_COLUMNS = list(dict.fromkeys(("rank", "player_id", "name", *StandingView.model_fields)))


def standings_csv(rows: Iterable[StandingView], names: Mapping[str, str | None]) -> str:
    text = io.StringIO()
    # Without the byte-order mark, Excel takes the file for the local code page.
    text.write("\ufeff")
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for row in rows:
        writer.writerow(row.model_dump() | {"name": _as_text(names.get(row.player_id) or "")})
    return text.getvalue()


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula.

    One that splits the file at another separator than the comma begins a cell in mid-name.
    """
    written, begins_cell = [], True
    for character in name:
        plain = unicodedata.normalize("NFKC", character)
        if begins_cell and plain.startswith(_FORMULA_SIGNS):
            written.append("'")
        written.append(character)
        is_skipped = plain == '"' or not is_visible(character)
        begins_cell = plain in _SEPARATORS or (begins_cell and is_skipped)
    return "".join(written)
