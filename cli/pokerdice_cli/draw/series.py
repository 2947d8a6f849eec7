"""A series, its league and its members, from the API's answers, as lines."""

from collections.abc import Iterator

from pokerdice_cli.draw.lists import local_time
from pokerdice_cli.draw.words import name_of, words
from pokerdice_client import models as m
from pokerdice_client.calls import NamedList

_ENDS = {
    "organiser": "An organiser has ended it.",
    "too_few_entrants": "It has ended, after three editions in a row with too few entrants.",
}


def overview(series: m.SeriesView) -> Iterator[str]:
    zone = series["time_zone"]
    yield series["name"]
    if series["end_reason"]:
        yield _ENDS.get(series["end_reason"], "It has ended.")
    elif series["repeat_days"]:
        yield "Days between editions: {repeat_days}, by the clock of {time_zone}".format(**series)
    start = series["next_starts_at"] and f", starting {local_time(series['next_starts_at'], zone)}"
    yield f"Present edition: {series['present_id']}{start or ''}"
    if series["skipped_dates"]:
        yield f"Skipped: {', '.join(series['skipped_dates'])}"
    for each in series["dates"]:
        if each["is_moved"]:
            yield f"Moved: {each['date']} to {local_time(each['starts_at'], zone)}"
    if (season := series["seasons"][-1])["name"]:
        yield f"Season {season['number']}: {season['name']}"
    rest = series["points_past_the_list"] and f", then {series['points_past_the_list']} each"
    best = series["counted_editions"] and f". The best {series['counted_editions']} count"
    yield f"Points: {', '.join(map(str, series['series_points']))}{rest or ''}{best or ''}"


def editions(series: m.NamedSeries) -> Iterator[str]:
    for each in series["editions"]:
        winner = each["winner_id"] and f"won by {name_of(each['winner_id'], series['names'])}"
        date = each["started_at"] or each["starts_at"]
        start = date and f"{local_time(date, series['time_zone'])}  "
        yield f"{each['number']:>4}  {each['id']}  {start or ''}{winner or each['status']}"


def league(page: NamedList[m.LeagueRow]) -> Iterator[str]:
    if page["items"]:
        yield "Rank  Points  Titles  Played  Player"
    for row in page["items"]:
        counts = f"{row['rank']:>4}{row['points']:>8}{row['titles']:>8}{len(row['editions']):>8}"
        given = row["adjustment"] and f" ({row['adjustment']:+} from an organiser)"
        yield f"{counts}  {name_of(row['player_id'], page['names'])}{given or ''}"


def members(page: NamedList[m.MemberView]) -> Iterator[str]:
    names = page["names"]
    for each in page["items"]:
        name = name_of(each["player_id"], names)
        details = (
            each["row"] and f"row {each['row']}",
            each["roster_name"] != name and each["roster_name"],
            "barred" if each["is_barred"] else each["standing"] != "invited" and each["standing"],
            f"code {each['invite_code']}",
        )
        yield f"{each['player_id']}  {name} ({_listed(*details)})"
        yield from (f"  also {id}  {name_of(id, names)}" for id in each["other_player_ids"])


def changes(zone: str | None, page: NamedList[m.SeriesChange]) -> Iterator[str]:
    names = page["names"]
    for each in page["items"]:
        details = (
            each["player_id"] and name_of(each["player_id"], names),
            each["from_player_id"] and f"from {name_of(each['from_player_id'], names)}",
            each["points"] and f"{each['points']:+} in season {each['season']}",
            each["name"],
            each["date"],
            each["date"] and each["starts_at"] and f"to {local_time(each['starts_at'], zone)}",
            each["number"] and f"edition {each['number']}",
            each["row"] and f"row {each['row']}",
            each["author_id"] and f"by {name_of(each['author_id'], names)}",
        )
        what, why = _listed(words(each["type"]), *details), each["reason"]
        yield f"{local_time(each['at'], zone)}  {what}{why and f': {why}'}"


def _listed(*details: object) -> str:
    return ", ".join(str(each) for each in details if each)
