"""What each player is told agrees with the logs. From docs/apps.md and docs/operating.md."""

import csv
import io
import json
from collections import Counter
from random import Random

from tests.justice.record import require, time
from tests.support.club import AUDITOR

_OWN_PAGES = ("/v1/me/matches", "/v1/me/matches?status=finished", "/v1/me/tournaments")
_PAGES = ("/entrants", "/matches", "/standings", "/changes", "/events")


def after_a_step(club, step, answer, before, after):
    if not after.is_quiet:
        return
    _schedule_counts_the_open(after)
    # Reading as everybody after every step would be most of a story's time.
    present = [name for name in club.players if name not in club.deleted]
    _own_pages_are_true(club, after, Random(len(after.events)).sample(present, bool(present)))
    for access_token, refresh_token in club.signed_out:
        command = club.service.send(access_token, "POST", f"{club.path}/withdraw")
        for refused in (command, club.refresh(refresh_token)):
            require(refused.status == 401, "a signed-out device is refused", refused.text)
    for event in after.events[len(before.events) :]:
        if event["type"] == "result_awarded":
            _an_overturn_is_announced(club, before, before.slots[event["slot"] - 1], after.now)
    if before.is_quiet and after.corrections != before.corrections:
        _a_correction_is_announced(club, before, after)
    if after.tournament["status"] == "registering":
        _rows_are_held_by_entrants(club, step, answer, after)


def everything_shown(club):
    """Every read that a backup promises to keep."""
    present = [name for name in club.tokens if name not in club.deleted]
    pages = [(AUDITOR, page) for page in _PAGES] + [(by, "/roster") for by in club.organisers]
    pages += [(name, page) for name in present for page in _OWN_PAGES]
    return {each: club.items(each[1], each[0]) for each in pages} | {
        (name, ""): club.read("", name) for name in present
    }


def _schedule_counts_the_open(record):
    shown = {(row["stage"], row["bracket"]): row["open"] for row in record.tournament["schedule"]}
    true = Counter(
        (slot["stage"], slot["bracket"])
        for slot in record.slots
        if record.matches.get(slot["match_id"], {}).get("status") == "playing"
    )
    require(+Counter(shown) == true, "the schedule is true", (shown, true))


def _own_pages_are_true(club, record, names):
    for name in names:
        player = club.ids[name]
        own = {
            id: match
            for id, match in record.matches.items()
            if match["turn"] and any(seat["player_id"] == player for seat in match["seats"])
        }
        listed = club.items("/v1/me/matches", name)
        shown = {row["match_id"]: (row["turn_player_id"], row["deadline"]) for row in listed}
        true = {id: (m["turn"]["player_id"], m["turn"]["deadline"]) for id, m in own.items()}
        require(shown == true, "the inbox is true", (name, shown, true))
        if me := club.read("", name)["me"]:
            _me_is_true(record, player, me, own)


def _me_is_true(record, player, me, own):
    require(me["status"] == record.statuses.get(player, me["status"]), "`me` is true", me)
    is_playing = bool(own) and me["status"] == "active"
    require(me["match_id"] in (own if is_playing else [None]), "`me` is true", (me, list(own)))
    _state_is_true(record, player, me, own if is_playing else {})
    for number in me["waiting_for"]:
        slot = record.slots[number - 1]
        decides = slot["bracket"] != "third_place" and not record.is_decided(slot)
        require(decides, "`me` is true", (me, slot))


def _state_is_true(record, player, me, own):
    cup, status = record.tournament, me["status"]
    is_awaited = any(player in s["players"] and s["status"] == "pending" for s in record.slots)
    by_the_log = [
        (status == "disqualified", ["removed"]),
        (status == "withdrawn", ["withdrawn"]),
        (cup["winner_id"] == player, ["champion"]),
        (status == "eliminated", ["out", "placed"]),
        (cup["status"] == "registering", ["entered"]),
        (cup["status"] == "cancelled", ["cancelled"]),
        (cup["status"] == "finished", ["placed"]),
        (own, ["to_play"]),
        (is_awaited, ["waiting"]),
        (cup["format"] == "groups_then_knockout", ["waiting", "through", "out", "placed"]),
        (True, ["waiting", "placed"]),
    ]
    allowed = next(states for holds, states in by_the_log if holds)
    require(me["state"] in allowed, "`me` is true", (me, allowed))
    turns = {id: m["turn"]["deadline"] for id, m in own.items() if m["turn"]["player_id"] == player}
    require(me["your_turn"] == bool(turns), "`me` is true", (me, turns))
    if turns:
        require(turns.get(me["match_id"]) == min(turns.values()), "`me` is true", (me, turns))
    require(set(me["open_match_ids"]) == set(own), "`me` is true", me)
    require(not (cup["paused"] and (me["until"] or me["deadline"])), "`me` is true", me)
    for each in me["awaits"]:
        slot = record.slots[each["slot"] - 1]
        is_open = not record.is_decided(slot) and each["match_id"] == slot["match_id"]
        require(is_open, "`me` is true", (me, slot))


def is_offered(club, step):
    """Whether the organiser's pages offer this step. None for a step that they do not list."""
    by, *about = step.arguments or [None]
    if by in club.deleted or not club.service.is_quiet:
        return None
    if step.name in ("award", "extend"):
        slots = club.read(f"/matches?limit=1&cursor={about[0] - 1}", by)["items"]
        if step.name == "award":
            return any(club.ids[about[1]] in slot["can_win"] for slot in slots)
        # Time can be given only to one of its players.
        wanted = {club.ids[name] for name in about[2:]}
        return any("extend" in s["actions"] and wanted <= set(s["players"]) for s in slots)
    if step.name in ("reinstate", "disqualify"):
        rows = {row["player_id"]: row["actions"] for row in club.items("/entrants", by)}
        return step.name in rows[club.ids[about[0]]] if club.ids[about[0]] in rows else None
    return None


def _an_overturn_is_announced(club, before, slot, now):
    if slot["status"] == "finished":
        told = {to for to, type, _, at in club.service.phones.received if "overturn" in type}
        present = {
            id for id in slot["players"] if club.names[id] not in (*club.deleted, *club.bots)
        }
        require(present <= told, "everyone is told", slot)


def _a_correction_is_announced(club, before, after):
    """Everyone hears of a new champion, and nobody of the same one again."""
    told = {(to, type) for to, type, _, _ in club.service.phones.received[before.notices :]}
    present = {id for id in after.statuses if club.names[id] not in (*club.deleted, *club.bots)}
    placed = {id for id in present if after.statuses[id] in ("active", "eliminated")}
    # Bots play at once, so the same one may have won the title anew within this step.
    is_replayed = any(e["type"] == "result_recorded" for e in after.events[len(before.events) :])
    former = None if is_replayed else before.tournament["winner_id"]
    is_new = after.tournament["winner_id"] not in (None, former)
    heard = {to for to, type in told if type == "champion"}
    # A restore loses track of the notices, so those of the last hour may come again.
    if is_new or not club.outages:
        require(heard == (placed if is_new else set()), "a new champion is news", (heard, placed))
    for id in present:
        is_barred = after.statuses[id] == "disqualified" != before.statuses[id]
        require(not is_barred or (id, "eliminated") in told, "everyone is told", id)


def _rows_are_held_by_entrants(club, step, answer, record):
    rows = club.items("/roster", club.organisers[0])
    for row in rows:
        require(row["player_id"] in (None, *record.statuses), "the roster is true", row)
    free = sum(row["player_id"] is None for row in rows)
    require(record.tournament["unclaimed_places"] == free, "the roster is true", rows)
    if step.name in ("use_link", "assign_row", "free_row") and answer and answer.status == 200:
        name = step.arguments[-1]
        [row] = (row for row in rows if row["name"].startswith(name))
        holder = None if step.name == "free_row" else club.ids[name]
        require(row["player_id"] == holder, "the roster is true", row)


def at_the_end(club, record):
    _files_agree(club, record)
    _past_matches_name_the_winner(club, record)
    _notices_are_true(club, record)
    if club.deleted:
        stored = [table.scan() for table in club.service.tables]
        everything = repr(stored) + json.dumps(list(everything_shown(club).values()))
        for name in club.deleted:
            # A row that they did not hold is the organiser's word, and nothing ties it to them.
            allowed = 0 if name in club.erased else everything.count(f"{name} of the club")
            require(everything.count(name) == allowed, "a deletion leaves no name", name)


def _past_matches_name_the_winner(club, record):
    for name in (each for each in club.players if each not in club.deleted):
        rows = club.items("/v1/me/matches?status=decided", name)
        shown = {row["match_id"]: (row["ruling"] or row)["winner_id"] for row in rows}
        own = (
            s for s in record.slots if s["status"] == "finished" and club.ids[name] in s["players"]
        )
        true = {slot["match_id"]: slot["winner_id"] for slot in own}
        require(true.items() <= shown.items(), "the inbox is true", (name, shown, true))


def _files_agree(club, record):
    def rows_of(page):
        text = club.send(AUDITOR, "GET", club.path + page, accept="text/csv").text
        return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))

    def as_text(row, columns):
        return {name: "" if row[name] is None else str(row[name]) for name in columns}

    for row, line in zip(club.items("/standings"), rows_of("/standings"), strict=True):
        require(as_text(row, row) == as_text(line, row), "a file is its page", (row, line))
    for line in rows_of("/matches"):
        slot, columns = record.slots[int(line["slot"]) - 1], ("stage", "stage_name", "status")
        is_same = as_text(slot, columns).items() <= line.items()
        has_won = slot["winner_id"] == line["player_id"]
        require(is_same and has_won == (line["won"] == "True"), "a file is its page", (slot, line))


def _notices_are_true(club, record):
    changes = record.of_type("tournament_paused", "tournament_resumed", "tournament_finished")
    for _, type, _, at in club.service.phones.received:
        earlier = [each["type"] for each in changes if time(each["at"]) < at]
        is_paused = earlier[-1:] == ["tournament_paused"] and not any(
            time(each["at"]) == at for each in changes
        )
        require(not (type == "deadline_near" and is_paused), "no clock runs in a pause", type)
    told = {(to, type) for to, type, _, _ in club.service.phones.received}
    champion = record.tournament["winner_id"]
    if champion and club.names[champion] not in (*club.deleted, *club.bots) and not club.outages:
        require((champion, "champion") in told, "everyone is told", "the champion")
    had_one = any(each["winner"] is not None for each in record.of_type("tournament_finished"))
    require(had_one or "champion" not in dict(told).values(), "nobody is told a lie", told)
