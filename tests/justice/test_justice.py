from collections import Counter
from datetime import timedelta

import pytest

from pokerdice.aws.maintenance_rows import MaintenanceRows
from pokerdice.frozen import replace
from pokerdice.service.tournaments import slot_matches
from pokerdice.tournament.bracket import dates, slots
from pokerdice.tournament.decisions import registration, rulings
from pokerdice.tournament.formats import knockout_draw
from tests.justice import proofs
from tests.justice.plots import step
from tests.justice.record import Unjust
from tests.justice.story import Story, play, run
from tests.support.club import ANIMALS, OWNER

SEEDS = range(200)


def test_the_first_stories_are_just():
    assert sum(map(run, SEEDS[:80]), Counter())["finished"]


@pytest.mark.journey
def test_every_story_is_just():
    seen = sum(map(run, SEEDS), Counter())
    assert {what for what, times in seen.items() if times >= 5} == {
        *("join", "use_link", "move", "play", "resign", "withdraw", "delete_account"),
        *("load_roster", "assign_row", "free_row", "set_seeds", "start", "cancel"),
        *("pause", "resume", "extend", "award", "reinstate", "disqualify"),
        *("add_organiser", "hand_over", "change_phone", "wait", "maintain", "restore"),
        *("restore_the_tables", "correct", "finished", "cancelled"),
    }


def story(size, *steps, format="single_elimination", stage_seconds=None, **options):
    """Otter, Lynx, Ibex and Marten are the first four seeds."""
    match = {"length": 1, "turn_seconds": 600}
    settings = {"name": "Cup", "format": format, "seeding": "join_order", "match": match}
    joins = [step("join", name) for name in ANIMALS[:size]]
    settings |= {"stage_seconds": stage_seconds} | options
    return Story(settings, size, [*joins, step("start", OWNER), *(step(*each) for each in steps)])


def closing_with_its_stage(tournament, slot):
    return tournament, replace(slot, closes_at=tournament.opens_at(slot.stage + 1))


def shifting_the_past_too(tournament, began_at, length, after_a_pause=dates.after_a_pause):
    return after_a_pause(tournament, began_at - timedelta(days=1), length)


def keeping_extensions(tournament, place, empty=slots._empty):
    emptied, extensions = empty(tournament, place), tournament.slots[place.slot].extensions
    return emptied.with_slot(replace(emptied.slots[place.slot], extensions=extensions))


def awarding_to_anyone(tournament, command, now, award=rulings.award):
    winner = replace(tournament.entrant_of(command.winner_id), status="active")
    return award(tournament.with_entrant(winner), command, now)


SEMI_FINALS = [("resign", "Marten", 1), ("resign", "Ibex", 2)]
PLANTED = {
    "a match gets its whole time": (
        story(4, ("restore", 300), *SEMI_FINALS, ("wait", 50), stage_seconds=200),
        (dates, "first_close", lambda cup, slot, now: cup.opens_at(slot.stage + 1) and now),
    ),
    "no clock ran": (
        story(2, ("wait", 50), ("restore_the_tables", 100)),
        (MaintenanceRows, "beat", lambda *_: None),
    ),
    "a slot follows its match": (
        story(2, ("restore", 100), stage_seconds=2000),
        (dates, "with_later_closes", lambda cup, closes: cup),
    ),
    "no match closes before its feeder": (
        story(4, ("extend", OWNER, 1, 900), ("wait", 500), *SEMI_FINALS, stage_seconds=200),
        (dates, "with_its_period", closing_with_its_stage),
    ),
    "the past keeps its dates": (
        story(
            4, ("wait", 450), ("pause", OWNER), ("wait", 9), ("resume", OWNER), stage_seconds=400
        ),
        (dates, "after_a_pause", shifting_the_past_too),
    ),
    "an extension is for one match": (
        story(4, *SEMI_FINALS, ("extend", OWNER, 3, 100), ("award", OWNER, 1, "Marten")),
        (slots, "_empty", keeping_extensions),
    ),
    "no ruling favours who has gone": (
        story(4, SEMI_FINALS[0], ("disqualify", OWNER, "Marten"), ("award", OWNER, 1, "Marten")),
        (rulings, "award", awarding_to_anyone),
    ),
    "who has nothing left keeps their place": (
        story(4, *SEMI_FINALS, ("resign", "Lynx", 3), ("withdraw", "Otter"), third_place=True),
        (registration, "has_more_to_play", lambda tournament, entrant: True),
    ),
    "byes go by place": (
        story(8, format="groups_then_knockout", advance=3),
        (knockout_draw, "_give_byes_to", lambda best, lines: None),
    ),
}


@pytest.mark.parametrize("rule", PLANTED)
def test_it_catches_a_planted_bug(monkeypatch, rule):
    told, bug = PLANTED[rule]
    play(told)
    monkeypatch.setattr(*bug)
    with pytest.raises(Unjust, match=rule):
        play(told)


def test_a_match_that_a_restore_makes_is_owed_the_outage_however_short(monkeypatch):
    def restored_after(seconds):
        told = story(2, stage_seconds=2000)
        told.steps[-1:] = step("start", OWNER, hurried=True), step("restore", seconds)
        return told

    for seconds in (1, 200, 201, 3000):
        play(restored_after(seconds))
    monkeypatch.setattr(slot_matches, "time_lost", lambda *_: timedelta())
    with pytest.raises(Unjust, match="a match gets its whole time"):
        play(restored_after(1))


START = step("start", OWNER)
FINAL_IS_OPEN = [START, *(step(*each) for each in SEMI_FINALS), step("wait", 2000)]
RARE_MATCHES = {
    "extended and awarded before it is made": [
        step("start", OWNER, hurried=True),
        step("extend", OWNER, 1, 100, hurried=True),
        step("award", OWNER, 1, "Otter"),
    ],
    "made void by an overturn": [*FINAL_IS_OPEN, step("award", OWNER, 1, "Marten")],
    "paired late in a long pause": [
        *FINAL_IS_OPEN,
        step("pause", OWNER),
        step("wait", 3000),
        step("award", OWNER, 1, "Marten"),
        step("resign", "Marten", 3),
    ],
    "made after its tournament has ended in a pause": [
        *FINAL_IS_OPEN,
        step("pause", OWNER),
        step("wait", 150),
        step("award", OWNER, 1, "Marten", hurried=True),
        step("award", OWNER, 3, "Lynx"),
    ],
    "with time for one player, and an outage": [
        START,
        step("extend", OWNER, 1, 100, "Otter"),
        step("extend", OWNER, 1, 100, "Marten"),
        step("restore", 3000),
    ],
}


@pytest.mark.parametrize("match", RARE_MATCHES)
def test_a_rare_match_gets_its_time_and_no_lie_about_it_verifies(monkeypatch, match):
    monkeypatch.setattr(proofs, "LIES_TRIED", 100)
    told = story(4, stage_seconds=2000)
    told.steps[-1:] = RARE_MATCHES[match]
    assert not Counter(each.name for each in told.steps) - play(told)


def test_a_failure_shrinks_to_a_short_story_that_its_seed_repeats(monkeypatch):
    monkeypatch.setattr(rulings, "award", awarding_to_anyone)

    def failure(seed):
        try:
            run(seed)
        except Unjust as unjust:
            return unjust.__notes__[0]
        return None

    seed, told = next((seed, told) for seed in SEEDS if (told := failure(seed)))
    assert ("award(" in told, f"--seed {seed}" in told) == (True, True)
    assert told.count("\n") - told.count("join(") <= 7
    assert failure(seed) == told
