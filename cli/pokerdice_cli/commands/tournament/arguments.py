"""What the commands for a tournament take, as people type it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated

import typer

from pokerdice.eventsourcing.refusal import Invalid
from pokerdice.ids import aggregate_of
from pokerdice.text import BOT_MARK
from pokerdice.tournament.recurrence import zone_named
from pokerdice_client import Failure
from pokerdice_client.routes import Routes

_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def _tournament_id(typed: str) -> str:
    if aggregate_of(typed.strip()) == "series":
        raise typer.BadParameter("that is a series. `pokerdice series show` gives its editions")
    if aggregate_of(typed.strip()) != "tournament":
        raise typer.BadParameter("a tournament's id is t_ and 24 letters and digits")
    return typed.strip()


def seconds(typed: str) -> int:
    found = re.fullmatch(r"([0-9]{1,9}) ?([smhdw]?)", typed.strip().lower())
    if found is None:
        raise typer.BadParameter("give seconds, or a time such as 90m, 12h, 2d or 1w")
    return int(found[1]) * _UNITS[found[2]]


Id = Annotated[str, typer.Argument(metavar="ID", callback=_tournament_id)]
SeriesId = Annotated[str, typer.Argument(metavar="ID", help="The series' id, or any edition's.")]
Entrant = Annotated[str, typer.Argument(help="An entrant's id or name.")]
Reason = Annotated[str, typer.Option(help="It is kept in the log, and entrants can read it.")]
AnyReason = Annotated[str | None, typer.Option(help="Entrants can read it.")]
StartsAt = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="YYYY-MM-DDTHH:MM, in its time zone or else local."),
]


def zoned(typed: str, time_zone: str | None = None, flag: str = "--starts-at") -> str:
    """A time that names no zone is in `time_zone`, or else in this machine's."""
    try:
        time = datetime.fromisoformat(typed.strip().upper())
        if time_zone and not time.tzinfo:
            instant = time.replace(tzinfo=zone_named(time_zone)).astimezone(UTC)
            # Every later date would keep the hour that it became.
            if instant.astimezone(zone_named(time_zone)).time() != time.time():
                raise Failure(f"{flag}: the clocks of {time_zone} skip {time:%H:%M} that day.", 2)
            return instant.isoformat()
        return time.astimezone().isoformat()
    except Invalid as invalid:
        raise Failure(invalid.detail.replace("time_zone", "--time-zone"), 2) from None
    except (ValueError, OverflowError):
        raise Failure(f"{flag}: {typed!r} is no time of the form YYYY-MM-DDTHH:MM.", 2) from None


def entrant_ids(organiser: Routes, tournament_id: str, *typed: str) -> list[str]:
    """An entrant goes by any name that the standings or the roster show for them."""
    entrants = organiser.iter_entrants(tournament_id)
    known = [(each["player_id"], entrants.name_of(each["player_id"])) for each in entrants]
    ids = {id for id, _ in known}
    known += [(id, name) for id, name in roster_names(organiser, tournament_id) if id in ids]
    return find_players(known, "entrant", typed)


def roster_names(organiser: Routes, tournament_id: str) -> Iterator[tuple[str, str]]:
    """Whoever holds a row, once with the row's name and once with their own."""
    rows = organiser.iter_roster(tournament_id)
    for row in rows:
        if holder := row["player_id"] or row["holder_id"]:
            yield from ((holder, row["name"]), (holder, rows.name_of(holder)))


def series_id_of(viewer: Routes, typed: str) -> str:
    """An edition's id stands for its series'."""
    series_id = typed.strip()
    if aggregate_of(series_id) == "tournament":
        series_id = viewer.get_tournament(series_id)["series_id"] or ""
        if not series_id:
            raise Failure("That tournament is in no series. `pokerdice tournament next` makes one.")
    if aggregate_of(series_id) != "series":
        raise Failure("A series' id is s_ and 24 letters and digits.", 2)
    return series_id


def find_players(
    known: Sequence[tuple[str, str | None]], what: str, typed: Iterable[str]
) -> list[str]:
    """`known` has each id with each name that it goes by."""
    ids, names = {id for id, _ in known}, [(id, name) for id, name in known if name]

    def find(player: str) -> str:
        named = [id for id, name in names if name == player]
        alike = [id for id, name in names if _folded(name) == _folded(player)]
        # An id comes first, since anyone can take another's id as a name.
        found = [player] if player in ids else list(dict.fromkeys(named or alike))
        if len(found) != 1:
            problem = f"Several are named {player!r}: {', '.join(found)}. Give one's id."
            raise Failure(problem if found else f"No {what} has the id or name {player!r}.", 2)
        return found[0]

    return list(map(find, typed))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold().removeprefix(BOT_MARK)
