"""The dates of a tournament or a series, as a feed that a calendar subscribes to."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from http import HTTPStatus
from itertools import islice
from typing import NamedTuple

from aws_lambda_powertools.event_handler import Response

from pokerdice.series import dates
from pokerdice.series.state import Series
from pokerdice.service.series.ports import Ports
from pokerdice.service.tournaments import lists
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.state import Tournament

# So many editions that have begun, and so many to come.
_EDITIONS = 60
_REFRESH = timedelta(hours=6)


class _Entry(NamedTuple):
    """A calendar knows an entry by `number`, so one whose date changes moves and is not doubled."""

    number: int
    title: str
    starts_at: datetime | None


def of_tournament(ports: Ports, tournament: Tournament, site: str) -> Response[str]:
    page = f"{site}/#/t/{tournament.id}"
    return _feed(tournament, _stages(tournament), page, ports.clock.now())


def of_series(ports: Ports, series: Series, site: str) -> Response[str]:
    return _feed(series, _editions(ports, series), f"{site}/#/s/{series.id}", ports.clock.now())


def _stages(tournament: Tournament) -> Iterator[_Entry]:
    """The number of stages follows from the field, so only the start is known before it."""
    name = tournament.settings.name
    if tournament.status == "registering":
        yield _Entry(1, name, tournament.settings.starts_at)
    elif tournament.status != "cancelled":
        yield _Entry(1, name, tournament.started_at)
        stages = format_of(tournament.settings).plan(tournament).stages if tournament.slots else 1
        for stage in range(2, stages + 1):
            yield _Entry(stage, f"{name} ({stage})", tournament.opens_at(stage))


def _editions(ports: Ports, series: Series) -> Iterator[_Entry]:
    numbers = range(max(series.latest - _EDITIONS, 0) + 1, series.latest + 1)
    found = lists.summaries(ports.projections, map(series.edition_id, numbers))
    for number in numbers:
        if number in series.open:
            if edition := series.open_edition(number):
                yield _Entry(number, edition.settings.name, edition.settings.starts_at)
        elif (row := found.get(series.edition_id(number))) and row.status != "cancelled":
            yield _Entry(number, row.name, row.started_at or row.starts_at)
    later = islice(dates.to_come(series).values(), 1, _EDITIONS)
    for number, regular in enumerate(later, series.latest + 1):
        yield _Entry(number, series.settings.name, dates.real_start(series, regular))


def _feed(
    of: Tournament | Series, entries: Iterable[_Entry], page: str, now: datetime
) -> Response[str]:
    # No other request needs it, so it is kept out of their cold start.
    from icalendar import Calendar, Event, vDuration, vText

    calendar = Calendar.new(prodid="-//pokerdice//EN", uid=of.id)
    # The library knows the types of neither of these, and so would not escape the name.
    for name in ("name", "x-wr-calname"):
        calendar.add(name, vText(of.settings.name))
    calendar.add("refresh-interval", vDuration(_REFRESH), parameters={"value": "DURATION"})
    for number, title, starts_at in entries:
        if starts_at:
            uid = f"{of.id}-{number}@pokerdice"
            calendar.add_component(
                Event.new(
                    uid=uid,
                    summary=title,
                    description=page,
                    url=page,
                    start=starts_at,
                    stamp=now,
                    sequence=of.version,
                )
            )
    headers = {"Content-Disposition": f'attachment; filename="{of.id}.ics"'}
    text = calendar.to_ical().decode()
    return Response(HTTPStatus.OK, "text/calendar; charset=utf-8", text, headers)
