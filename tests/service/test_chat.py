"""The club's chat, from the organiser's request to a stand-in on loopback."""

import io
import json

import pytest

from pokerdice.aws import runtime
from pokerdice_cli.admin import moderation, transfer
from tests.support.chat import TOKEN, listening
from tests.support.club import OWNER
from tests.support.editions import CUP, DAILY, Editions
from tests.support.lambdas import invoke
from tests.support.scripts import scripted
from tests.support.service import deployed

TEST = "Draws, results and champions will be posted here."


@pytest.fixture
def chat(monkeypatch):
    with listening() as chat:
        monkeypatch.setenv("PUSH_TO_LOOPBACK", "true")
        monkeypatch.setenv("WEBHOOK_HOSTS", chat.host)
        yield chat


@pytest.fixture
def new_club():
    with deployed() as service:
        yield lambda size=4, **settings: Editions(service, CUP | settings, size)


def connect(club, url, path=None, **body):
    return club.send(OWNER, "PUT", f"{path or club.path}/webhook", {"url": url} | body)


def sweep(club, seconds=60):
    club.service.catch_up()
    club.service.clock.skip(seconds=seconds)
    invoke("sweeper", {"grace_seconds": 0})


def start(club, *names):
    for name in names or club.players:
        club.join(name)
    club.start(OWNER)
    club.service.catch_up()


def started(new_club, chat, *arguments, **settings):
    """The chat has had the test post and the draw."""
    club = new_club(*arguments, **settings)
    club.wait(1)
    assert connect(club, chat.discord).status == 200
    start(club)
    sweep(club)
    return club


def test_a_cup_is_posted_from_its_entries_to_a_corrected_champion(new_club, chat):
    club = started(new_club, chat)
    club.resign("Marten", 1)
    club.award(OWNER, 2, "Lynx")
    sweep(club)
    club.resign("Lynx", 3)
    sweep(club)
    overturn = {"winner_id": club.ids["Lynx"], "reason": "Ill", "overturn": True}
    assert club.send(OWNER, "POST", f"{club.path}/slots/3/award", overturn).status == 200
    sweep(club)
    sweep(club)

    assert chat.lines == [
        ["Cup", TEST, "Entries are open."],
        ["Cup", "Play has begun, with 4 entrants.", "Otter meets Marten.", "Lynx meets Ibex."],
        ["Cup", "Lynx beat Ibex by an organiser's ruling.", "Otter beat Marten by forfeit."],
        ["Cup", "Otter beat Lynx by forfeit.", "The champion is Otter!"],
        [
            "Cup",
            "Correction: Lynx is the winner against Otter.",
            "After a correction, the champion is Lynx!",
        ],
    ]
    assert all(x["allowed_mentions"] == {"parse": []} and x["flags"] == 4 for x in chat.posts)
    assert chat.posts[-1]["content"].endswith(f"/#/t/{club.id}")
    assert not [item for item in runtime.backend.views.scan() if item["sk"].startswith("outbox")]


def test_a_played_match_has_its_score_with_the_winner_first(new_club, chat):
    club = started(new_club, chat, 2, match={"length": 1})
    club.play(1)
    sweep(club)
    winner = club.names[club.read()["winner_id"]]
    [loser] = {"Otter", "Lynx"} - {winner}
    assert chat.lines[-1][1] == f"{winner} beat {loser} 1\N{EN DASH}0."


def test_a_series_posts_its_league_and_each_opening_in_its_language(new_club, chat):
    club = new_club(**DAILY, series_points=[5, 2])
    club.wait(1)
    assert connect(club, chat.slack, club.series, language="nb")["service"] == "slack"
    club.play_out("Otter", "Lynx")
    for _ in range(3):
        sweep(club)

    told = [line for post in chat.lines for line in post]
    assert told.count("Påmeldingen er åpen til 2030-01-02 19:00 (Europe/Oslo).") == 1
    [final] = [post for post in chat.lines if "Mesteren er Otter!" in post]
    assert final[-3:] == ["Toppen av ligaen:", "1) Otter: 5", "2) Lynx: 2"]
    assert {post["blocks"][0]["text"]["type"] for post in chat.posts} == {"plain_text"}


def test_a_tournament_hands_its_webhook_on_when_it_begins_a_series(new_club, chat):
    club = started(new_club, chat, 2)
    club.go_on()
    sweep(club)
    assert club.read(f"{club.series}/webhook", OWNER)["status"] == "on"
    assert chat.lines[-1][1:] == ["Entries are open."]


def test_a_large_fields_results_are_gathered(new_club, chat):
    club = started(new_club, chat, 17, format="round_robin")
    # 17 * 16 / 2 matches, and 29 of them fit under the first line.
    assert chat.lines[-1][-1] == "And 107 more."
    playing = [slot for slot in club.items("/matches") if slot["status"] == "playing"]
    for slot in playing[:12]:
        club.resign(club.names[slot["players"][0]], slot["slot"])
        sweep(club)
    for _ in range(20):
        sweep(club)
    assert [len(post) for post in chat.lines[2:]] == [1 + 12]


def test_a_chat_that_joins_a_large_field_in_play_misses_no_result(new_club, chat):
    club = new_club(17, format="swiss")
    start(club)
    club.wait(1)
    connect(club, chat.discord)
    for slot in [each for each in club.items("/matches") if each["status"] == "playing"]:
        club.resign(club.names[slot["players"][0]], slot["slot"])
    sweep(club)
    assert sum("by forfeit" in line for post in chat.lines for line in post) == 8


def test_long_names_never_make_a_post_too_long(new_club, chat):
    club = new_club(8, format="round_robin")
    for name in club.players:
        assert club.send(name, "PATCH", "/v1/me", {"name": "*" * 31 + name[0]}).status == 200
    connect(club, chat.discord)
    start(club)
    sweep(club)
    *pairings, more = chat.lines[-1][2:]
    assert 1800 < len(chat.posts[-1]["content"]) <= 2000
    assert more == f"And {28 - len(pairings)} more."


def test_a_429_is_obeyed_also_by_later_news(new_club, chat):
    club = started(new_club, chat)
    chat.answers = [(429, {"Retry-After": "299.5"})]
    club.resign("Marten", 1)
    sweep(club)
    club.resign("Ibex", 2)
    sweep(club, 299)
    assert len(chat.asked) == 3
    sweep(club, 2)
    assert chat.lines[2:] == [
        ["Cup", "Otter beat Marten by forfeit.", "Lynx beat Ibex by forfeit."]
    ]


def test_a_failing_chat_is_tried_ever_more_seldom_and_then_given_up(new_club, chat, caplog, capsys):
    club = started(new_club, chat, match={"turn_seconds": 7 * 86_400})
    chat.answers = [(500, {})] * 100
    club.resign("Marten", 1)
    for _ in range(26 * 6):
        sweep(club, 600)
    # After about 10, 20, 40, 80, 160, 320, 640 and 1,280 minutes.
    assert len(chat.asked) == 2 + 8
    assert not [item for item in runtime.backend.views.scan() if item["sk"].startswith("outbox")]
    printed = caplog.text + "".join(capsys.readouterr())
    assert "A post will be tried again" in printed
    assert TOKEN not in printed


@pytest.mark.parametrize("status", [401, 403, 404, 410])
def test_a_webhook_that_is_gone_is_switched_off_and_the_organisers_are_told(new_club, chat, status):
    club = started(new_club, chat)
    club.add_organiser(OWNER, "Heron")
    chat.answers = [(status, {})]
    for name, slot in (("Marten", 1), ("Ibex", 2)):
        club.resign(name, slot)
        sweep(club)
    assert len(chat.asked) == 3
    assert club.told("chat_gone") == [OWNER, "Heron"]
    assert club.read("/webhook", OWNER) == {
        "status": "gone",
        "service": "discord",
        "language": "en",
    }


@pytest.mark.parametrize(
    ("status", "code"),
    [(307, "invalid_request"), (404, "invalid_request"), (429, "chat_unavailable")],
)
def test_a_webhook_that_takes_no_test_post_is_not_kept(new_club, chat, status, code):
    club, chat.answers = new_club(), [(status, {"Location": chat.slack})]
    answer = connect(club, chat.discord)
    assert (answer.json["code"], len(chat.asked)) == (code, 1)
    assert TOKEN not in answer.text
    assert club.read("/webhook", OWNER)["status"] == "off"


def test_test_posts_are_limited_by_address_and_by_organiser(new_club, chat):
    club = new_club()
    respelled = [connect(club, f"{chat.discord}?thread_id={n}").status for n in range(6)]
    assert respelled == [200] * 5 + [429]
    assert [connect(club, f"{chat.discord}{n}").status for n in range(5)] == [200] * 4 + [429]
    club.wait(3600)
    assert connect(club, chat.discord).status == 200


def test_the_address_is_in_no_answer_log_or_view_but_survives_a_backup(new_club, chat):
    club = started(new_club, chat)
    club.resign("Marten", 1)
    sweep(club)
    log, views, _ = club.service.tables
    answers = [club.read(page, OWNER) for page in ("", "/events", "/changes", "/webhook")]
    assert TOKEN not in json.dumps([answers, list(log.scan()), list(views.scan())], default=str)

    club.restore(2 * 3600)
    sweep(club)
    club.resign("Ibex", 2)
    sweep(club)
    assert chat.lines[3:] == [["Cup", "Lynx beat Ibex by forfeit."]]


def test_a_removed_webhook_gets_nothing_that_was_waiting_and_no_import_revives_it(new_club, chat):
    club = started(new_club, chat)
    backup = transfer.take_backup(runtime.backend)
    club.resign("Marten", 1)
    club.service.catch_up()
    assert club.send(OWNER, "DELETE", f"{club.path}/webhook")["status"] == "off"
    for item in backup.items:
        runtime.backend.archive.restore(item, predates_marks=False)
    sweep(club)
    assert len(chat.asked) == 2
    assert TOKEN not in str(list(runtime.backend.players.scan()))


def test_what_happened_before_the_webhook_is_not_posted(new_club, chat):
    club = new_club()
    start(club)
    club.resign("Marten", 1)
    sweep(club)
    connect(club, chat.discord)
    club.resign("Ibex", 2)
    sweep(club)
    assert chat.lines == [["Cup", TEST], ["Cup", "Lynx beat Ibex by forfeit."]]


def test_a_cancellation_is_posted(new_club, chat):
    club = started(new_club, chat)
    club.cancel(OWNER)
    sweep(club)
    assert chat.lines[2:] == [["Cup", "It is cancelled."]]


def test_a_tournament_that_is_taken_down_posts_no_more_and_keeps_no_address(new_club, chat):
    club = started(new_club, chat)
    club.resign("Marten", 1)
    club.service.catch_up()
    moderation.take_down(runtime.backend, club.id)
    sweep(club)
    assert len(chat.asked) == 2
    assert TOKEN not in str(list(runtime.backend.players.scan()))


def test_a_post_that_is_refused_gives_way_to_one_with_no_names(new_club, chat):
    club = started(new_club, chat)
    chat.answers = [(400, {})]
    club.resign("Marten", 1)
    sweep(club)
    assert chat.lines[2:] == [["There is news."]]
    assert club.read("/webhook", OWNER)["status"] == "on"


@pytest.mark.parametrize("status", [400, 307])
def test_a_chat_that_refuses_that_too_is_switched_off(new_club, chat, status):
    club = started(new_club, chat)
    chat.answers = [(status, {})] * 2
    club.resign("Marten", 1)
    sweep(club)
    assert (club.read("/webhook", OWNER)["status"], club.told("chat_gone")) == ("gone", [OWNER])


def test_a_webhook_goes_with_the_organiser_who_set_it(new_club, chat):
    club = new_club()
    club.add_organiser(OWNER, "Heron")
    assert club.send("Heron", "PUT", f"{club.path}/webhook", {"url": chat.discord}).status == 200
    club.send(OWNER, "DELETE", f"{club.path}/organisers/{club.ids['Heron']}")
    assert club.read("/webhook", OWNER)["status"] == "gone"
    start(club)
    sweep(club)
    assert (len(chat.asked), club.told("chat_gone")) == (1, [OWNER])
    assert TOKEN not in str(list(runtime.backend.players.scan()))


def test_the_command_line_connects_shows_and_removes_it(chat, monkeypatch, tmp_path):
    with scripted(monkeypatch, tmp_path) as run:
        cup = run("tournament", "create", "Cup", "--as", "Otter", "--json").json["id"]
        assert "Discord or Slack webhook" in run("tournament", "chat", cup, "nowhere").err
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{chat.slack}\n"))
        assert "posted to Slack" in run("tournament", "chat", cup, "-", "--language", "nb").out
        assert chat.posts[0]["text"].endswith(f"åpen.\nhttp://127.0.0.1:1/#/t/{cup}")
        assert run("tournament", "chat", cup, "--json").json["status"] == "on"
        assert "Nothing is posted" in run("tournament", "chat", cup, "--off").out


def test_a_post_that_is_taken_but_not_answered_is_not_sent_again(new_club, chat, monkeypatch):
    club = started(new_club, chat)
    chat.answers = [(None, {})]
    club.resign("Marten", 1)
    with monkeypatch.context() as impatient:
        impatient.setattr("pokerdice.aws.https._TIMEOUT_SECONDS", 0.5)
        sweep(club)
    sweep(club, 600)
    assert chat.lines[2:] == [["Cup", "Otter beat Marten by forfeit."]]


def test_a_start_that_moves_is_posted_with_its_edition(new_club, chat):
    club = new_club(**DAILY)
    club.wait(1)
    connect(club, chat.discord, club.series)
    assert club.send(OWNER, "POST", f"{club.series}/skip", {}).status == 200
    sweep(club)
    assert chat.lines[1:] == [
        ["Cup, edition 1", "The start has moved to 2030-01-02 19:00 (Europe/Oslo)."]
    ]


def test_a_series_keeps_its_webhook_until_its_latest_edition_is_taken_down(new_club, chat):
    club = new_club(**DAILY)
    first = club.id
    connect(club, chat.discord, club.series)
    club.play_out("Otter", "Lynx")
    for edition, is_kept in ((first, True), (club.read(club.series)["latest_id"], False)):
        moderation.take_down(runtime.backend, edition)
        assert (TOKEN in str(list(runtime.backend.players.scan()))) == is_kept
