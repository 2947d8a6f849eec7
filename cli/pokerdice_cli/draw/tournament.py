"""Draws a tournament from the API's responses: its bracket or stages, and its standings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.table import Table

from pokerdice_cli.draw.lists import local_time
from pokerdice_cli.draw.words import name_of, plain, words
from pokerdice_cli.terminal import console, say
from pokerdice_client import models as m
from pokerdice_client.calls import NamedList
from pokerdice_client.routes import Routes

Names = Mapping[str, str]

_TITLES = {
    "main": "Bracket",
    "losers": "Losers' bracket",
    "final": "Final",
    "third_place": "Third place",
}
_OWN_STATES = {
    "entered": "You are entered",
    "to_play": "You have a match",
    "waiting": "You are waiting",
    "through": "You are through",
    "out": "You are out",
    "placed": "You have played all your matches",
    "champion": "You are the champion",
    "withdrawn": "You have withdrawn",
    "removed": "An organiser has removed you",
}
_COLUMNS = {
    "group": "Group",
    "group_rank": "In group",
    "wins": "Won",
    "losses": "Lost",
    "byes": "Byes",
    "sonneborn_berger": "S-B",
    "buchholz_exact": "Buchholz",
    "round_difference": "Rounds",
    "seed": "Seed",
    "luck": "Luck",
    "skill": "Skill",
}


def show_tournament(viewer: Routes, tournament_id: str) -> None:
    tournament = viewer.get_tournament(tournament_id)
    entrants = viewer.iter_entrants(tournament_id).whole()
    ids = [entrant["player_id"] for entrant in entrants["items"]]
    names = {player_id: name_of(player_id, entrants["names"]) for player_id in ids}
    say(headline(tournament), "bold")
    for line in tournament["description"].splitlines():
        say(line)
    for line in date_and_series(tournament):
        say(line)
    for each in tournament["organisers"]:
        role = "Owner" if each["is_owner"] else "Co-organiser"
        plays = ", who also plays" * each["plays"]
        say(f"{role}: {name_of(each['player_id'], tournament['names'])}{plays}", "dim")
    for announcement in tournament["announcements"]:
        say(f"{local_time(announcement['at'])}  {announcement['text']}", "cyan")
    if resumes_at := tournament["resumes_at"]:
        say(f"The clocks are paused, until {local_time(resumes_at)} at most.", "yellow")
    if line := own_line(tournament):
        say(line, "bold")
    if tournament["status"] == "registering" and "invite_code" in tournament:
        say(f"Invite code: {tournament['invite_code']}")
    slots = list(viewer.iter_tournament_matches(tournament_id))
    if not slots:
        say(f"{len(ids)} of {tournament['capacity']} places taken")
        seeds = {each: seed for seed, each in enumerate(tournament["seeded_ids"], 1)}
        for player_id in sorted(ids, key=lambda each: seeds.get(each, len(ids) + 1)):
            seed = f" (seed {seeds[player_id]})" if player_id in seeds else ""
            say(f"  {player_id}  {names[player_id]}{seed}")
        return
    if why := tournament["fewer_stages_because"]:
        say(f"It has {tournament['stages']} stages, fewer than asked: {words(why)}.", "yellow")
    is_league = tournament["format"] in ("round_robin", "swiss")
    knockout = [slot for slot in slots if not (is_league or slot["group"])]
    for line in stage_lines([slot for slot in slots if is_league or slot["group"]], names):
        say(line)
    for line in bracket_lines(knockout, names) if knockout else ():
        say(line)
    say()
    show_standings(list(viewer.iter_standings(tournament_id)), names)
    if tournament["winner_id"]:
        say()
        say(f"Champion: {names[tournament['winner_id']]}", "bold green")
    if (until := tournament["correctable_until"]) and "award" in tournament["actions"]:
        say(f"Until {local_time(until)} you can correct it, with `award` or `disqualify`.", "dim")


def date_and_series(tournament: m.TournamentView) -> Iterator[str]:
    if tournament["status"] == "registering" and tournament["starts_at"]:
        yield f"Starts: {local_time(tournament['starts_at'], tournament['time_zone'])}"
    if tournament["series_id"]:
        yield f"Series: {tournament['series_id']}, edition {tournament['number']}"
    if tournament["next_id"]:
        yield f"Next edition: {tournament['next_id']}"


def headline(tournament: m.TournamentSummary) -> str:
    return f"{tournament['name']}: {words(tournament['format'])}, {tournament['status']}"


def summary_lines(page: NamedList[m.TournamentSummary] | NamedList[m.OwnSummary]) -> Iterator[str]:
    for each in page["items"]:
        full = ", full" * (each["status"] == "registering" and each["is_full"])
        own = f" (you: {words(str(state))})" if (state := each.get("state")) else ""
        yield f"{each['id']}  {headline(each)}, {each['entrant_count']} entered{full}{own}"


def own_line(tournament: m.NamedTournament) -> str:
    """Where the viewer stands."""
    me, names = tournament["me"], tournament["names"]
    if not me or me["state"] not in _OWN_STATES:
        return ""

    def versus(ids: Sequence[str]) -> str:
        return " v ".join(name_of(each, names) for each in ids)

    awaits = [versus(each["player_ids"]) or f"slot {each['slot']}" for each in me["awaits"]]
    more = me["awaited"] - len(awaits)
    parts = (
        _OWN_STATES[me["state"]],
        me["match_id"] and f"{'Your' if me['your_turn'] else 'Their'} turn in {me['match_id']}",
        awaits and f"Still to finish: {', '.join(awaits)}" + f" and {more} more" * bool(more),
        me["until"] and f"Until {local_time(me['until'])}",
        me["rank_is_final"] and me["state"] != "champion" and f"You are number {me['rank']}",
    )
    return " ".join(f"{part}." for part in parts if part)


def stage_lines(slots: Sequence[m.SlotView], names: Names) -> list[str]:
    lines = []
    for stage, tables in groupby(slots, key=lambda slot: slot["stage"]):
        lines += ["", f"Stage {stage}"]
        for slot in tables:
            players = " v ".join(names[p] for p in slot["players"] if p)
            lines.append(f"  {players or 'nobody'}: {_result(slot, names)}")
    return lines


def bracket_lines(slots: Sequence[m.SlotView], names: Names) -> list[str]:
    lines = []
    width = max(cell_len(_result(slot, names)) for slot in slots)
    width = max(width, *map(cell_len, names.values()))
    for bracket, title in _TITLES.items():
        own = {slot["slot"]: slot for slot in slots if slot["bracket"] == bracket}
        # The finals are a chain: the second is the first played again.
        feeders: dict[int | None, list[m.SlotView]] = defaultdict(list)
        for slot in own.values():
            is_fed = slot["winner_to"] in own and bracket != "final"
            feeders[slot["winner_to"] if is_fed else None].append(slot)
        if own:
            lines += ["", title]
        for root in feeders[None]:
            lines += [line.rstrip(" ─") for line in _tree(root, feeders, names, width).lines]
    return lines


@dataclass(frozen=True)
class _Branch:
    """Drawn lines. The one at `stem` names whoever comes out of the branch."""

    lines: list[str]
    stem: int = 0


def _tree(
    slot: m.SlotView, feeders: Mapping[int | None, list[m.SlotView]], names: Names, width: int
) -> _Branch:
    """Every name takes `width` cells, so that a stage is one column."""
    result = _result(slot, names)

    def label(text: str) -> str:
        return f"{text} " + "─" * (width - cell_len(text))

    fed = feeders[slot["slot"]]
    if slot["status"] == "bye" and not fed:
        return _Branch([" " * (width + 5) + label(result)])
    through = {feeder["winner_id"] for feeder in fed}
    direct = [names[p] for p in slot["players"] if p and p not in through]
    gaps = ["?" if slot["status"] == "pending" else "-"] * len(slot["players"])
    entering = (direct + gaps)[: len(slot["players"]) - len(fed)]
    branches = [_Branch([label(name)]) for name in entering]
    branches += [_tree(feeder, feeders, names, width) for feeder in fed]
    return _join(branches, label(result))


def _join(branches: Sequence[_Branch], label: str) -> _Branch:
    width = max(cell_len(branch.lines[branch.stem]) for branch in branches)
    rows: list[str] = []
    stems = []
    for branch in branches:
        indent = " " * (width - cell_len(branch.lines[branch.stem]))
        rows += [""] if rows else []
        stems.append(len(rows) + branch.stem)
        rows += [indent + line for line in branch.lines]
    first, last, stem = stems[0], stems[-1], (stems[0] + stems[-1]) // 2
    lines = []
    for number, row in enumerate(rows):
        if number in stems:
            joint = "─┐" if number == first else "─┘" if number == last else "─┤"
        else:
            joint = " │" if first < number < last else ""
        if number == stem:
            joint = {" │": " ├", "─┤": "─┼"}.get(joint, "──") + f"─ {label}"
        lines.append(set_cell_size(row, width) + joint)
    return _Branch(lines, stem)


def _result(slot: m.SlotView, names: Names) -> str:
    if slot["winner_id"] is None:
        return {"bye": "-", "pending": "?"}.get(slot["status"], f"({slot['status']})")
    if slot["status"] == "bye":
        return f"{names[slot['winner_id']]} (bye)"
    if slot["awarded"]:
        return f"{names[slot['winner_id']]} ({'overturned' if slot['overturned'] else 'awarded'})"
    if slot["by_forfeit"]:
        return f"{names[slot['winner_id']]} (by forfeit)"
    score = "-".join(map(str, sorted(slot["rounds_won"] or (), reverse=True)))
    return f"{names[slot['winner_id']]} {score}"


def show_standings(rows: Sequence[Mapping[str, Any]], names: Names) -> None:
    shown = [column for column in _COLUMNS if any(row[column] is not None for row in rows)]
    table = Table("Rank", "Player", box=None, pad_edge=False)
    for column in shown:
        table.add_column(_COLUMNS[column], justify="right")
    table.add_column("Status")
    for row in rows:
        figures = ("" if row[c] is None else f"{round(row[c], 2) + 0:g}" for c in shown)
        status = row["status"] + ", struck out" * row["struck_out"]
        table.add_row(str(row["rank"]), plain(name_of(row["player_id"], names)), *figures, status)
    console.print(table)
