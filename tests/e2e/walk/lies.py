"""Holds a screen against the API. Each check yields what is not so."""

import re

from pokerdice_client import Refused
from tests.e2e.walk.walker import WORDS

_RAW = re.compile(
    r"\b(undefined|NaN|null|Invalid Date|\w*Error)\b|\[object|\{\w+\}|\b[a-z]+(_[a-z0-9]+)+\b"
    r"|\b[0-9a-f]{8}-[0-9a-f]{4}-"
)
_NORWEGIAN = " ".join(WORDS["nb"].values())
_ONLY_ENGLISH = {
    phrase
    for text in WORDS["en"].values()
    for phrase in map(str.strip, re.split(r"\{\w+\}|\|", text))
    if len(phrase) > 9 and phrase not in _NORWEGIAN
}


def lies(walker, screen, onlooker):
    """`onlooker` reads for a phone that has no account."""
    yield from _on_any_screen(walker, screen)
    section, id, *rest = [*screen.address.partition("?")[0].split("/"), ""]
    reader = walker.player or onlooker
    try:
        if section == "m" and not any(rest):
            yield from _at_a_table(walker, screen, reader.get(f"/v1/matches/{id}"))
        elif section == "t":
            yield from _in_a_tournament(walker, screen, reader, f"/v1/tournaments/{id}")
        elif section == "" and walker.player:
            yield from _in_the_inbox(walker, screen, reader.get("/v1/me/matches"))
    except Refused as refusal:
        yield f"it has led to something that cannot be read: {refusal}"


def _on_any_screen(walker, screen):
    words = walker.words
    yield from screen.misfits
    yield from (f"no question said that there would be a {each}" for each in walker.unsaid)
    if screen.language != walker.language:
        yield f"its language is given as {screen.language}"
    # Nobody on a walk deletes their account, or stays offline.
    for key in ("name.deleted", "loading", "offline"):
        if words[key] in screen.text:
            yield f"it says {words[key]!r}"
    if raw := _RAW.search(re.sub(r"http\S+", "", screen.text)):
        yield f"it shows the raw {raw[0]!r}"
    keys = set(re.findall(r"[a-z_]+\.[a-z_.]+", screen.text)) & words.keys()
    english = (each for each in _ONLY_ENGLISH if walker.language == "nb" and each in screen.text)
    yield from (f"it has not translated {each!r}" for each in (*keys, *english))


def _at_a_table(walker, screen, match):
    me, turn, words = walker.player and walker.player.id, match["turn"], walker.words
    shown = [(seat["wins"], seat["has_turn"]) for seat in screen.seats]
    true = [(str(s["wins"]), bool(turn) and s["seat"] == turn["seat"]) for s in match["seats"]]
    if match["round"] and shown != true:
        yield f"the wins and the turn are {true}, and not {shown}"
    for seat, drawn in zip(match["seats"], screen.seats, strict=False):
        if (name := match["names"].get(seat["player_id"], "")) not in drawn["text"]:
            yield f"seat {seat['seat']} is {name}'s"
    is_mine = bool(turn) and turn["player_id"] == me
    if screen.prompt.startswith(words["status.your_turn"]) != is_mine:
        yield f"it is {'' if is_mine else 'not '}their turn"
    winner = (match.get("ruling") or match)["winner_id"]
    if words["table.you_win"] in screen.prompt and winner != me:
        yield "they have not won"


def _in_a_tournament(walker, screen, reader, path):
    cup, words = reader.get(path), walker.words
    own = (walker.player and cup["me"]) or {}
    if cup["name"] not in screen.text:
        yield f"it is called {cup['name']}"
    for key, state in (("own.champion", "champion"), ("own.out", "out")):
        if words[key] in screen.prompt and own.get("state") != state:
            yield f"they are {own.get('state')}, and not {state}"
    ruling, is_over = own.get("ruling"), cup["status"] in ("finished", "cancelled")
    if ruling and cup["status"] != "cancelled" and ruling["reason"] not in screen.prompt:
        yield "it does not give the reason for the ruling that put them out"
    if own.get("has_bye") and words["own.bye"] not in screen.prompt:
        yield "they have a bye"
    if is_over and any(walker.says("standings.in_hand", cells[1]) for cells in screen.standings):
        yield "nothing is in play any more"
    if words["cup.open_match"] in screen.prompt and not own.get("match_id"):
        yield "they have no match to open"
    if own.get("match_id") and own["match_id"] not in dict(screen.matches):
        yield "it has no link to the match that needs them"
    before, _, _ = words["cup.your_rank"].partition("{rank}")
    said = re.search(rf"{re.escape(before)}(\d+)", screen.prompt)
    if said and int(said[1]) != own.get("rank"):
        yield f"their rank is {own.get('rank')}"
    page = reader.get(f"{path}/standings") if screen.standings else {"items": []}
    for row in page["items"]:
        name, ranks = page["names"][row["player_id"]], (row["rank"], row["group_rank"])
        for cells in (each for each in screen.standings if each[1].startswith(name)):
            if cells[0] not in map(str, ranks) or not cells[2].startswith(str(row["wins"])):
                yield f"{name} has rank {row['rank']} and {row['wins']} wins, and not {cells}"


def _in_the_inbox(walker, screen, inbox):
    rows, words = dict(screen.matches), walker.words
    if inbox["items"] and words["home.empty"] in screen.text:
        yield "they have a match going"
    waiting = {item["match_id"] for item in inbox["items"] if item["status"] == "waiting"}
    if any(words["home.your_table"] in text and id not in waiting for id, text in rows.items()):
        yield "that is no table of theirs"
    mine = {id for id, text in rows.items() if words["status.your_turn"] in text}
    true = {item["match_id"] for item in inbox["items"] if item["your_turn"]}
    # The page also has lists of other matches, which may be the ones in view.
    is_in_view = any(item["match_id"] in rows for item in inbox["items"])
    if mine - true or (is_in_view and true - mine):
        yield f"their turn is in {sorted(true)}, and not in {sorted(mine)}"
