"""Standings as a file that a spreadsheet opens correctly."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Mapping

from pokerdice.api.tournament_shapes import StandingView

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
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    is_formula = unicodedata.normalize("NFKC", name).startswith(("=", "+", "-", "@"))
    return f"'{name}" if is_formula else name
