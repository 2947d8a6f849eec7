"""Uploads, and what is left of a roster after a race, a fault, a backup or a deletion."""

import json
from datetime import timedelta

import pytest

from pokerdice.eventsourcing.ports import Unavailable
from pokerdice.eventsourcing.requests import Request
from pokerdice.service import erasure
from pokerdice.service.jobs import HANDLERS
from pokerdice.service.tournaments import rosters, stale_rosters
from pokerdice.service.tournaments.roster_matching import Member
from pokerdice_cli.admin.transfer import restore, take_backup
from tests.support.lambdas import A, B, C, relay, sweep
from tests.support.organiser import ORGANISER, opened
from tests.support.roles import in_the_role_of

KEY = {"idempotency_key": "k" * 16}


def load(cup, text, query="", caller=ORGANISER, **headers):
    return caller.post(f"{cup}/roster?{query}", text, content_type="text/csv", **headers)


def listed(cup, field="name"):
    return [row[field] for row in ORGANISER.get(f"{cup}/roster")["items"]]


def claim(player, cup, at):
    assert player.post(f"{cup}/join", {"invite_code": listed(cup, "invite_code")[at]}).status == 200
    relay(cup)


def copy_of(cup):
    return f"/v1/tournaments/{ORGANISER.post(f'{cup}/copy')['tournament']['id']}"


def names_in(items):
    parts = (json.loads(item["rows"]) for item in items if "rows" in item)
    return sorted(name for part in parts for _, name, _, _ in part)


def stored(backend):
    return names_in(backend.archive.everything())


def load_elsewhere(backend, cup, *names):
    """As another instance of the function would, in the midst of a request."""
    members = [Member(name, None) for name in names]
    rosters.load(backend, cup.rpartition("/")[2], members, Request(ORGANISER.id))


def erase(backend, player):
    with in_the_role_of("players"):
        backend.profiles.delete(player.id, backend.clock.now(), player.id)
        erasure.erase_member(backend, player.id)


def die():
    raise RuntimeError("out of memory")


def sweep_rosters(backend, minutes):
    backend.clock.skip(minutes=minutes)
    sweep(backend)


@pytest.fixture
def before(monkeypatch):
    """Has something happen just before the next call of a method."""

    def arrange(port, name, happen):
        method = getattr(port, name)

        def interrupted(*arguments, **keywords):
            monkeypatch.setattr(port, name, method)
            happen()
            return method(*arguments, **keywords)

        monkeypatch.setattr(port, name, interrupted)

    return arrange


def test_a_preview_changes_nothing_and_says_what_a_load_would_do(backend):
    cup = opened(capacity=2)
    load(cup, "name\notter\nHare")
    version = ORGANISER.get(cup)["version"]
    file = "No.;Name;Seeding\n1;Otter;2\n2;Lynx;-\n3;Ibex;\n4;Wolf;x\n;Total;4"
    answer = load(cup, file, "preview=true")
    preview = answer["preview"]

    assert (ORGANISER.get(cup)["version"], stored(backend)) == (version, ["Hare", "otter"])
    assert [each["heading"] for each in preview["columns"]] == ["No.", "Name", "Seeding"]
    assert (preview["name_columns"], preview["seed_column"], preview["heading_row"]) == ([2], 3, 1)
    assert [tuple(row.values()) for row in preview["rows"]] == [
        (2, "Otter", 2, False, "otter"),
        (3, "Lynx", None, True, None),
        (4, "Ibex", None, True, None),
    ]
    assert preview["removed"] == ["Hare"]
    assert [(each["file_row"], each["code"]) for each in preview["faults"]] == [(5, "bad_seed")]
    assert [(each["file_row"], each["code"]) for each in answer["left_out"]] == [(6, "total")]
    assert (
        preview["refusal"]
        == "roster: it makes 3 entrants, and there is room for 2. Set its capacity to 3 first"
    )


def test_the_choice_of_columns_is_part_of_the_request_that_a_key_stands_for():
    cup, file = opened(), "Suku;Etu;Sija, 2030\nÅs;Bjørn;1"
    choice = "name_columns=Etu,1&seed_column=Sija, 2030"
    assert load(cup, file, **KEY).json["field"] == "roster"
    assert load(cup, file, f"preview=true&{choice}", **KEY)["items"] == []
    assert [(r["name"], r["seed"]) for r in load(cup, file, choice, **KEY)["items"]] == [
        ("Bjørn Ås", 1)
    ]
    assert load(cup, file, choice, **KEY).headers["Idempotent-Replayed"] == "true"
    assert load(cup, file, "name_columns=Etu", **KEY).problem == (422, "idempotency_key_reused")


def test_the_rows_to_leave_out_are_part_of_the_request_that_a_key_stands_for():
    cup, file = opened(), "Name\nOtter\nAsk Kari\nLynx\nPaid in May"
    tried = load(cup, file, "preview=true&leave_out=3,5")
    assert [row["name"] for row in tried["preview"]["rows"]] == ["Otter", "Lynx"]
    assert [(r["file_row"], r["code"]) for r in tried["left_out"]] == [(3, "asked"), (5, "asked")]
    load(cup, file, "leave_out=3,5", **KEY)
    assert listed(cup) == ["Otter", "Lynx"]
    assert load(cup, file, "leave_out=5,3", **KEY).headers["Idempotent-Replayed"] == "true"
    for other in ("leave_out=3", ""):
        assert load(cup, file, other, **KEY).problem == (422, "idempotency_key_reused")
    assert load(cup, file, "leave_out=last").problem == (422, "invalid_request")


def test_a_stored_name_that_a_file_may_not_have_still_reads(backend):
    cup = opened()
    load_elsewhere(backend, cup, "Bot 1", "[bot] Anne")
    assert listed(cup) == listed(copy_of(cup)) == ["Bot 1", "[bot] Anne"]


@pytest.mark.parametrize("query", ["", "preview=true"])
def test_a_stranger_is_refused_before_their_file_is_read(query):
    assert load(opened(), '"not closed', query, caller=A).problem == (403, "not_organiser")


def test_a_member_who_is_loaded_again_keeps_their_claim_and_a_download_can_rename_anyone():
    cup = opened()
    load(cup, "name,seed\nOTTER,1\nLynx,2")
    claim(A, cup, 0)
    codes = listed(cup, "invite_code")
    load(cup, "name,seed\nOtter,1\nLynx,2")
    load(cup, ORGANISER.get(f"{cup}/roster", accept="text/csv").text.replace("Lynx", "Gaupe"))
    assert (listed(cup), listed(cup, "invite_code")) == (["Otter", "Gaupe"], codes)
    assert (listed(cup, "player_id"), listed(cup, "seed")) == (["a", None], [1, 2])


def test_one_of_two_namesakes_is_dropped_only_by_way_of_the_download():
    cup = opened()
    load(cup, "name\nOtter\nOtter")
    parent, child = listed(cup, "invite_code")
    refused = load(cup, "name\nOtter")
    assert (refused.status, refused.json["fault"]) == (422, "namesakes")
    assert load(cup, "name\nOtter", "preview=true")["preview"]["problem"]["fault"] == "namesakes"
    assert listed(cup, "invite_code") == [parent, child]
    download = ORGANISER.get(f"{cup}/roster", accept="text/csv").text
    load(cup, "\n".join(line for line in download.splitlines() if parent not in line))
    assert listed(cup, "invite_code") == [child]


def test_an_upload_that_is_overtaken_keeps_the_winners_codes_and_no_other_rows(backend, before):
    cup, codes = opened(), []
    load(cup, "name\nHare")

    def overtake():
        load_elsewhere(backend, cup, "Lynx", "Ibex")
        codes.append(rosters.current(backend, cup.rpartition("/")[2])[1].rows[0].invite_code)

    before(backend.log, "append", overtake)
    assert load(cup, "name\nLynx\nOtter")["items"][0]["invite_code"] == codes[0]
    assert stored(backend) == ["Lynx", "Otter"]


def test_an_upload_that_is_refused_after_a_race_leaves_no_rows(backend, before):
    cup = opened()
    version = f'"{ORGANISER.get(cup)["version"]}"'
    before(backend.log, "append", lambda: load_elsewhere(backend, cup, "Lynx"))
    assert load(cup, "name\nOtter", if_match=version).problem == (412, "stale_version")
    assert stored(backend) == ["Lynx"]


def test_a_late_retry_of_an_upload_changes_and_stores_nothing(backend):
    cup = opened()
    load(cup, "name\nOtter", **KEY)
    load(cup, "name\nLynx")
    assert load(cup, "name\nOtter", **KEY).headers["Idempotent-Replayed"] == "true"
    assert stored(backend) == listed(cup) == ["Lynx"]


@pytest.mark.parametrize(
    ("port", "step", "left"), [("log", "append", "Otter"), ("rosters", "delete", "Lynx")]
)
def test_the_sweeper_removes_what_an_upload_that_died_has_left(backend, before, port, step, left):
    cup = opened()
    load(cup, "name\nOtter")

    before(getattr(backend, port), step, die)
    assert load(cup, "name\nLynx").status == 500
    assert stored(backend) == ["Lynx", "Otter"]
    sweep_rosters(backend, minutes=16)
    assert stored(backend) == listed(cup) == [left]
    due = backend.jobs.due(backend.clock.now() + timedelta(days=1), HANDLERS)
    assert stale_rosters.RemoveStaleRosters not in map(type, due)


def test_the_sweeper_spares_an_upload_that_is_on_its_way(backend, before):
    cup = opened()
    tournament_id = cup.rpartition("/")[2]
    before(backend.log, "append", lambda: stale_rosters.remove_abandoned(backend, tournament_id))
    load(cup, "name\nOtter")
    assert listed(cup) == ["Otter"]


def test_an_upload_that_times_out_keeps_its_rows_since_it_may_yet_land(backend, monkeypatch):
    cup, append, late = opened(), backend.log.append, []

    def time_out(commit):
        late.append(commit)
        raise Unavailable("timed out")

    monkeypatch.setattr(backend.log, "append", time_out)
    assert load(cup, "name\nOtter").status == 503
    append(late[0])
    assert listed(cup) == ["Otter"]


def test_a_roster_that_is_replaced_while_it_is_read_is_read_again(backend, before):
    cup = opened()
    load(cup, "name\nOtter")
    before(backend.rosters, "get", lambda: load_elsewhere(backend, cup, "Lynx"))
    assert listed(copy_of(cup)) == ["Lynx"]


@pytest.mark.parametrize(
    ("port", "step", "kept"), [("rosters", "get", "Lynx"), ("archive", "everything", "Otter")]
)
def test_a_backup_has_the_roster_that_its_log_names_and_no_other(backend, before, port, step, kept):
    cup = opened()
    load(cup, "name\nOtter")
    before(getattr(backend, port), step, lambda: load_elsewhere(backend, cup, "Lynx"))
    backup = take_backup(backend)
    [log] = backup.logs.values()
    named = backend.tournament_logs.assemble(log).state.roster_id
    parts = [item for item in backup.items if "rows" in item]
    assert ([part["sk"] for part in parts], names_in(parts)) == ([f"roster#{named}#00000"], [kept])


def test_a_backup_does_not_keep_a_name_that_is_erased_while_it_is_taken(backend, before):
    cup = opened()
    load(cup, "name\nOtter\nLynx")
    claim(A, cup, 0)
    before(backend.profiles, "everything", lambda: erase(backend, A))
    assert names_in(take_backup(backend).items) == ["", "Lynx"]


def test_an_import_brings_back_no_roster_that_has_been_replaced(backend):
    cup = opened()
    load(cup, "name\nOtter")
    backup = take_backup(backend)
    load(cup, "name\nLynx")
    backend.clock.skip(hours=1)
    restore(backend, backup)
    assert stored(backend) == ["Lynx"]


@pytest.mark.parametrize("story", ["entered", "withdrew", "finished"])
def test_a_deletion_erases_the_name_and_leaves_the_row_and_a_namesake(backend, story):
    cup = opened(B)
    load(cup, "name,seed\nOtter,2\nOtter,1")
    codes = listed(cup, "invite_code")
    claim(A, cup, 0)
    if story == "withdrew":
        assert A.post(f"{cup}/withdraw").status == 200
    if story == "finished":
        ORGANISER.post(f"{cup}/start")
        award = ORGANISER.post(f"{cup}/slots/1/award", {"winner_id": "a", "reason": "Ill"})
        assert award["tournament"]["status"] == "finished"
    relay(cup)

    erase(backend, A)
    erase(backend, A)

    assert stored(backend) == listed(cup) == ["", "Otter"]
    assert (listed(cup, "invite_code"), listed(cup, "seed")) == (codes, [2, 1])
    assert listed(cup, "player_id") == [None, None]
    assert listed(copy_of(cup), "seed") == [1]
    listed_for_attention = ORGANISER.get(f"{cup}/attention")["items"]
    to_chase = [each["name"] for each in listed_for_attention if each["type"] != "unreachable"]
    assert to_chase == ["Otter"] * (story != "finished")


def test_an_erased_row_outlasts_an_upload_of_the_download(backend):
    cup = opened()
    load(cup, "name,seed\nOtter,2\nLynx,1")
    claim(A, cup, 0)
    erase(backend, A)
    download = ORGANISER.get(f"{cup}/roster", accept="text/csv").text
    load(cup, download.replace("Lynx", "Gaupe"))
    assert (listed(cup), listed(cup, "seed")) == (["", "Gaupe"], [2, 1])
    assert [row["name"] for row in load(opened(), download)["items"]] == ["Lynx"]


def test_a_deletion_reaches_up_and_down_the_copies_but_not_anothers_row(backend):
    first = opened()
    load(first, "name\nOtter\nLynx")
    second, sister = copy_of(first), copy_of(first)
    third = copy_of(second)
    fourth = copy_of(third)
    claim(A, second, 0)
    claim(B, third, 0)
    claim(C, sister, 0)
    C.post(f"{sister}/withdraw")
    erase(backend, A)
    assert [listed(cup)[0] for cup in (first, second, sister, third, fourth)] == [
        *("", "", ""),
        *("Otter", ""),
    ]
    assert stored(backend).count("Lynx") == 5


def test_a_row_that_is_added_after_a_copy_is_nobody_in_the_other_tournament(backend):
    cup = opened()
    load(cup, "name\nLynx\nHare")
    copy = copy_of(cup)
    load(cup, "name\nLynx")
    load(cup, "name\nLynx\nOtter")
    load(copy, "name\nLynx\nHare\nIbex")
    claim(A, cup, 1)
    erase(backend, A)
    assert (listed(cup), listed(copy)) == (["Lynx", ""], ["Lynx", "Hare", "Ibex"])


def test_a_list_for_a_copy_that_was_cut_short_is_not_taken_for_the_originals(backend, before):
    cup = opened()
    load(cup, "name\nOtter")
    claim(A, cup, 0)
    before(backend.rosters, "put", die)
    assert ORGANISER.post(f"{cup}/copy").status == 500
    [copy_id] = backend.rosters.linked(cup.rpartition("/")[2])
    load(f"/v1/tournaments/{copy_id}", "name\nLynx")
    erase(backend, A)
    assert stored(backend) == ["", "Lynx"]


def test_a_copy_that_races_with_a_deletion_does_not_keep_the_name(backend, before):
    cup = opened()
    load(cup, "name\nOtter\nLynx")
    claim(A, cup, 0)
    before(backend.rosters, "put", lambda: erase(backend, A))
    assert listed(copy_of(cup)) == ["", "Lynx"]


def test_two_deletions_at_once_erase_both_names(backend, before):
    cup = opened()
    load(cup, "name\nOtter\nLynx")
    claim(A, cup, 0)
    claim(B, cup, 1)
    before(backend.rosters._table, "put", lambda: erasure.erase_member(backend, B.id))
    erasure.erase_member(backend, A.id)
    assert listed(cup) == ["", ""]
