"""The real adapters on moto, and their stand-ins in memory, must behave alike."""

import os
from dataclasses import replace
from datetime import timedelta

import pytest
from botocore.exceptions import ClientError

from pokerdice.aws.runtime import Backend
from pokerdice.aws.sdk import client
from pokerdice.eventsourcing.jobs import Reconcile
from pokerdice.eventsourcing.ports import Commit
from pokerdice.eventsourcing.projections import Entry
from pokerdice.eventsourcing.values import EPOCH
from pokerdice.service.matches.ports import Run
from pokerdice.service.notifications.ports import Notice
from pokerdice.service.players.ports import Device, Ending, Profile, Rating, Session
from tests.support.checked_table import CheckedTable
from tests.support.memory_table import MemoryTable
from tests.support.roles import noting
from tests.support.service import Clock, Executions, Phones
from tests.support.table import NOON
from tests.support.users import Pool

FIRST = Commit("m_1", 1, NOON, "[]", "a", "write", key="k", digest="d", secrets=("s",))
LATER = NOON + timedelta(hours=1)
NOTICE = Notice("your_turn", "m_1", 1, "Title", "Text")


@pytest.fixture(params=["moto", "stand-in"])
def aws(request, backend):
    if request.param == "moto":
        return backend
    return Backend(MemoryTable(("stream", "seq")), MemoryTable(), MemoryTable())


def test_a_place_in_a_log_is_written_once(aws):
    assert [aws.log.append(FIRST), aws.log.append(replace(FIRST, actor="b"))] == [True, False]
    assert list(aws.log.read("m_1", after=0)) == list(aws.log.everything()) == [FIRST]


def test_a_quota_is_counted_up_and_down(aws):
    assert [aws.quotas.take("q", 2, LATER) for _ in range(3)] == [True, True, False]
    aws.quotas.give_back("q")
    assert [aws.quotas.take("q", 2, LATER) for _ in range(2)] == [True, False]


def test_one_read_spans_two_tables(aws):
    aws.profiles.restore(Profile("a", banned=True))
    aws.sessions.sign_out(Session("a", "lost", "App", NOON))
    aws.sessions.grant("digest", LATER)
    read = aws.maintenance.with_caller
    assert read("a", "lost", "digest", NOON) == ([], Profile("a", banned=True), True, LATER, None)
    assert read("b", "lost", "another", NOON) == ([], Profile("b"), False, None, None)


def test_a_log_is_read_by_number_from_a_given_place(aws):
    for seq in (10, 9, 2):
        aws.log.append(replace(FIRST, seq=seq, key=None, quiet=True))
    aws.log.append(replace(FIRST, stream="m_2", seq=5))
    read = [(each.seq, each.key, each.quiet) for each in aws.log.read("m_1", after=2)]
    assert read == [(9, None, True), (10, None, True)]


def test_a_log_of_over_a_megabyte_is_read_whole(aws):
    for seq in range(1, 6):
        aws.log.append(replace(FIRST, seq=seq, events="x" * 300_000))
    assert [each.seq for each in aws.log.read("m_1", after=0)] == [1, 2, 3, 4, 5]


def test_an_older_entry_never_replaces_a_newer(aws):
    for version, listing in ((1, "old"), (3, "new"), (2, "old")):
        aws.projections.put(Entry("a", "m_1", version, listing, "1"))
    assert list(aws.projections.read("old", None, 9)) == []
    assert [entry.version for entry in aws.projections.read("new", None, 9)] == [3]


def test_a_listing_is_read_by_position_and_an_entry_can_leave_it(aws):
    for subject, position in (("w", "4"), ("x", "3"), ("y", "1"), ("z", "2")):
        aws.projections.put(Entry("a", subject, 1, "inbox", position))
    aws.projections.put(Entry("a", "w", 2, None, "4"))
    assert [entry.subject for entry in aws.projections.read("inbox", "1", 1)] == ["z", "x"]
    assert [
        entry.listing for entry in aws.projections.get_many([("a", "w"), ("a", "w"), ("b", "w")])
    ] == [None]


def test_reminders_come_due_oldest_first_and_keep_the_latest_version(aws):
    for reminder in (("b", LATER, 2), ("b", NOON, 1), ("c", NOON, 1), ("d", NOON, 1)):
        aws.jobs.set(Reconcile(*reminder))
    aws.jobs.clear(Reconcile("d", EPOCH))
    assert [each.subject for each in aws.jobs.due(by=NOON)] == ["c"]
    assert [each.subject for each in aws.jobs.due(by=LATER)] == ["c", "b"]


def test_a_reminder_that_was_set_again_is_not_dropped(aws):
    aws.jobs.set(Reconcile("b", LATER, 0))
    aws.jobs.drop(Reconcile("b", NOON, 0))
    assert len(list(aws.jobs.due(by=LATER))) == 1
    aws.jobs.drop(Reconcile("b", LATER, 0))
    assert list(aws.jobs.due(by=LATER)) == []


def test_a_run_keeps_its_latest_token_whatever_lands_last(aws):
    aws.runs.set_token("m_1", "token", LATER, 0, LATER)
    aws.runs.set_token("m_1", "the one before", NOON, 0, NOON)
    aws.runs.set_generation("m_1", 2)
    assert aws.runs.get("m_1") == Run(2, "token", until=LATER)
    aws.runs.clear("m_1")
    assert aws.runs.get("m_1") is None


def test_a_cursor_only_grows(aws):
    for done in (9, 10, 2):
        aws.checkpoints.advance("t_1", done)
    assert (aws.checkpoints.get("t_1"), aws.checkpoints.get("t_2")) == (10, 0)


def test_a_rating_is_all_or_nothing(aws):
    a, b = Rating("a", 26.5, 8, 1), Rating("b", 23.5, 8, 1)
    aws.profiles.restore(Profile("gone", deleted=True))

    def count(match_id, *ratings):
        steps = {Rating(each.player_id): each for each in ratings}
        return aws.ratings.count(Ending(match_id, NOON), steps, "ab")

    assert count("m_1", a)
    assert not count("m_1", b)
    assert not count("m_2", b, a)
    assert not count("m_2", b, replace(b, player_id="gone"))
    assert (aws.ratings.history("a"), aws.ratings.history("b")) == ([(a, ("m_1", NOON))], [])
    assert (aws.ratings.get_many("ab"), aws.ratings.has_counted("m_2")) == ({"a": a}, False)


def test_more_profiles_than_one_batch_holds_are_all_found(aws):
    ids = [f"p{number}" for number in range(120)]
    for player_id in ids:
        aws.profiles.restore(Profile(player_id, "Otter"))
    aws.devices.put(Device("p0", "phone", "fcm", "token"))
    assert (
        set(aws.profiles.get_many(ids))
        == {p.player_id for p in aws.profiles.everything()}
        == set(ids)
    )
    assert [device.id for device, _ in aws.devices.of("p0")] == ["phone"]


ITEM = {"pk": "a", "sk": "b", "name": "Otter", "empty": None}
KEY, OTHER_KEY = {"pk": "a", "sk": "b"}, {"pk": "c", "sk": "d"}
OPERATIONS = {
    "get": lambda views, _: views.get(KEY),
    "get many": lambda views, _: list(views.get_many([KEY, OTHER_KEY])),
    "get together": lambda views, players: list(
        views.get_together([views.getting(KEY), players.getting(OTHER_KEY)])
    ),
    "query": lambda views, _: list(views.query("#pk = :pk AND #sk > :after", pk="a", after="a")),
    "query the index": lambda views, _: list(
        views.query("#listing = :listing", index="listings", listing="inbox")
    ),
    "scan": lambda views, _: list(views.scan()),
    "put": lambda views, _: views.put(ITEM, "attribute_not_exists(#banned)"),
    "update": lambda views, _: views.update(KEY, "SET #name = :name", "#v < :v", name="Lynx", v=2),
    "delete": lambda views, _: views.delete(KEY, "#v < :v", v=2),
    "transact": lambda views, players: views.transact(
        [
            views.putting(ITEM, "attribute_not_exists(#banned)"),
            players.checking(OTHER_KEY, "attribute_not_exists(#deleted)"),
        ]
    ),
}


def needed_for(act, *arguments):
    with noting() as calls:
        act(*arguments)
    return calls


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_stand_in_needs_what_the_real_table_needs_of_iam(backend, name):
    real = needed_for(OPERATIONS[name], backend.views, backend.players)
    stand_ins = CheckedTable("ViewsTable"), CheckedTable("PlayersTable")
    assert needed_for(OPERATIONS[name], *stand_ins) == real != set()


@pytest.mark.parametrize(
    "fault",
    [{"pk": ""}, {"sk": ""}, {"pk": "x" * 2049}, {"sk": "å" * 513}, {"name": "x" * 410_000}],
    ids=["no pk", "no sk", "long pk", "long sk", "large item"],
)
def test_the_stand_in_refuses_what_the_real_table_refuses(backend, fault):
    with pytest.raises(ClientError, match="ValidationException"):
        backend.views.put(ITEM | fault)
    with pytest.raises(ValueError, match=r"cannot have|too large"):
        CheckedTable("ViewsTable").put(ITEM | fault)


def test_the_other_stand_ins_need_what_their_adapters_need_of_iam(backend, pool_sign_in):
    application = client("sns").create_platform_application(Name="a", Platform="GCM", Attributes={})
    os.environ["PUSH_FCM"] = application["PlatformApplicationArn"]

    def needs(pool, push, executions):
        endpoint = push.register("fcm", "token")
        acts = [
            (pool.refresh, pool_sign_in("otter")["RefreshToken"]),
            (pool.delete, "otter"),
            (push.register, "fcm", "another"),
            (push.send, endpoint, NOTICE),
            (push.forget, endpoint),
            (executions.start, "m_1", 0, 1),
            (executions.status, "m_1", 0),
            (executions.wake, "token", {"over": False}),
        ]
        return [needed_for(*each) for each in acts]

    real = needs(backend.pool, backend.push, backend.executions)
    assert needs(Pool(), Phones(Clock()), Executions()) == real
