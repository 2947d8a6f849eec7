"""The lists of a tournament, from the API's pages, with one line for each item."""

from collections.abc import Iterator
from datetime import datetime

from pokerdice.tournament.recurrence import zone_named
from pokerdice_cli.draw.words import change_line, name_of, respelled, words
from pokerdice_client import models as m
from pokerdice_client.calls import NamedList

_ERASED = "(name erased)"
_FILE_FLAGS = {"roster": "file"} | {
    each: f"--{each.replace('_', '-')}"
    for each in ("name_columns", "seed_column", "heading_row", "leave_out")
}
_HOLDER = {"withdrawn": "{} has left", "disqualified": "{} was disqualified"}


def local_time(instant: str, time_zone: str | None = None) -> str:
    """On this machine's clock, or else on that zone's and with its name."""
    time = datetime.fromisoformat(instant).astimezone(zone_named(time_zone) if time_zone else None)
    return f"{time:%Y-%m-%d %H:%M} {time_zone or ''}".strip()


def roster(page: NamedList[m.RosterItem], site: str) -> Iterator[str]:
    for row in page["items"]:
        seed = f" (seed {row['seed']})" if row["seed"] else ""
        state = f"{site}/{row['invite_code']}"
        if row["player_id"]:
            holder = name_of(row["player_id"], page["names"])
            state = _HOLDER.get(row["status"] or "", "joined as {}").format(holder)
        yield f"{row['row']:>4}  {row['name'] or _ERASED}{seed}: {state}"


def roster_preview(preview: m.RosterPreview) -> Iterator[str]:
    headings = preview["heading_row"]
    yield f"The headings are in row {headings}." if headings else "There are no headings."
    roles = dict.fromkeys(preview["name_columns"], " [names]") | {
        preview["seed_column"]: " [seeds]"
    }
    for column in preview["columns"]:
        title = f"Column {column['number']} {column['heading']}".strip()
        yield f"{title}{roles.get(column['number'], '')}: {', '.join(column['samples'])}"
    for row in preview["rows"]:
        seed = f" (seed {row['seed']})" if row["seed"] else ""
        change = ", new" if row["is_new"] else f", was {row['was']}" if row["was"] else ""
        yield f"Row {row['file_row']}: {row['name'] or _ERASED}{seed}{change}"
    yield from (f"Taken off the roster: {name}" for name in preview["removed"])
    for each in (*preview["doubts"], *preview["faults"]):
        detail = respelled(each["detail"], _FILE_FLAGS)
        yield f"To settle first, in row {each['file_row']}: {detail}."
    if preview["refusal"]:
        yield f"To settle first: {respelled(preview['refusal'], _FILE_FLAGS)}"


def roster_changes(before: NamedList[m.RosterItem], rows: list[m.RosterItem]) -> Iterator[str]:
    """What an upload has done to the members who were there."""
    names = {row["row"]: row["name"] for row in rows}
    for row in before["items"]:
        if row["row"] not in names and row["player_id"]:
            holder = name_of(row["player_id"], before["names"])
            yield f"{row['name']} has lost their row and its seed, and stays entered as {holder}."
        elif row["name"] and names.get(row["row"], row["name"]) != row["name"]:
            yield f"{row['name']} is now {names[row['row']]}, with the same row and link."


def left_out(remarks: list[m.FileRemark]) -> Iterator[str]:
    for each in remarks:
        yield f"Row {each['file_row']} is left out, since {each['detail']}: {each['text']}"


def slots(page: NamedList[m.SlotView]) -> Iterator[str]:
    def place(player_id: str | None, seed: int | None, feeder: m.FeederView | None) -> str:
        if player_id:
            return name_of(player_id, page["names"])
        if feeder:
            return f"{feeder['takes']} of {feeder['slot']}"
        return f"seed {seed}" if seed else "bye"

    for slot in page["items"]:
        stage = f"group {slot['group']}" if slot["group"] else words(slot["stage_name"] or "")
        players = " v ".join(map(place, slot["players"], slot["seeds"], slot["feeders"]))
        state: str = slot["status"]
        if slot["winner_id"]:
            how = "awarded to" if slot["awarded"] else "won by"
            state = f"{how} {name_of(slot['winner_id'], page['names'])}"
        elif slot["opens_at"] and slot["closes_at"]:
            state += f", {local_time(slot['opens_at'])} to {local_time(slot['closes_at'])}"
        where = f"stage {slot['stage']}{stage and ', ' + stage}"
        yield f"{slot['slot']:>4}  {where}: {players} ({state})"


def attention(page: NamedList[m.AttentionItem]) -> Iterator[str]:
    for item in page["items"]:
        who = name_of(item["player_id"], page["names"]) if item["player_id"] else item["name"]
        due = item["deadline"] and f", slot {item['slot']}, due {local_time(item['deadline'])}"
        yield f"{words(item['type']).capitalize()}: {who}{due or ''}"


def changes(page: NamedList[m.ChangeView]) -> Iterator[str]:
    for change in page["items"]:
        yield f"{local_time(change['at'])}  {change_line(change, page['names'])}"
