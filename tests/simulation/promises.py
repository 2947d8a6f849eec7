"""What must be true after every run. Each failure begins with the promise that was broken."""

from collections import Counter
from itertools import groupby

from pokerdice.api.resources.slots import slot_views
from pokerdice.aws.store_rows import SnapshotRows
from pokerdice.eventsourcing.ids import fingerprint
from pokerdice.ids import slot_match_id
from pokerdice.match.verify import FalseEvent, verify
from pokerdice.service.matches.dice_totals import totals_of
from pokerdice.service.matches.inbox import inbox
from pokerdice.service.reactions import RELAY
from pokerdice.service.tournaments.slot_matches import has_match
from pokerdice.tournament.formats import format_of
from pokerdice.tournament.verify import verify as verify_tournament
from pokerdice_cli.proof.consistency import conflicts
from tests.simulation import model
from tests.simulation.cloud import BROKEN_LOG, eager_stores
from tests.simulation.disaster import check_clocks
from tests.simulation.model import require
from tests.support.backends import cold_copy
from tests.support.memory_table import MemoryTable

NOT_FROM_THE_LOGS = (
    "reminder",
    "run",
    "checkpoint",
    "receipt#",
    "register",
    "snap",
    "access",
    "quota",
)


def check(cloud, people):
    backend, cup = cloud.plain_backend(), people.tournament_id
    tournament = backend.tournament_logs.load(cup)
    raw = model.logs_of(item for item in cloud.log.scan() if item["stream"] != BROKEN_LOG)
    logs = {match_id: backend.match_logs.load(match_id) for match_id in sorted(raw.keys() - {cup})}
    _acknowledged_once(cloud, people.responses, logs | {cup: tournament})
    _every_log_verifies(tournament, logs)
    matches = [model.read_match(raw[match_id]) for match_id in logs]
    _standings_are_the_models(tournament.state, model.read_tournament(raw[cup], matches))
    deleted = _deleted_wholly_or_not_at_all(cloud, people)
    check_clocks(cloud, logs)
    _backup_would_import(tournament.state, logs)
    _rated_once(backend, matches, deleted)
    _tallied_once(backend, cup, logs, deleted)
    _snapshots_equal_a_full_fold(cloud, logs | {cup: tournament})
    _at_rest(cloud)
    _views_equal_a_rebuild(cloud, cup, logs)
    _inboxes_are_the_models(backend, people.players, matches)
    _everyone_is_told(cloud, tournament.state, raw[cup], matches, deleted)
    cloud.chat.check(tournament.state)
    if not cloud.faults.sweeper:
        # Nobody is absent, and nobody is slow, so only a lost wake-up could take a turn's time.
        took = (tournament.state.updated_at - tournament.state.created_at).total_seconds()
        require(took < tournament.state.settings.match.turn_seconds, "no clock runs out", took)


def _acknowledged_once(cloud, responses, logs):
    keys = Counter(commit.key for commit in cloud.plain_backend().log.everything())
    for request, results in responses.items():
        times = keys[fingerprint(*request, size=10)]
        require(times == 1, "acknowledged once", f"{request} is in the log {times} times")
        for result in results:
            shown, events = result.get("match") or result["tournament"], result["events"]
            logged = logs[shown["id"]].events[events[0]["seq"] - 1 : shown["version"]]
            is_same = [each.model_dump(mode="json") for each in logged] == events
            require(is_same, "acknowledged once", request)


def _every_log_verifies(tournament, logs):
    def match_of(state, slot):
        return logs[slot_match_id(state.id, slot.number, slot.attempt)].state

    try:
        for log in logs.values():
            verify(log.events)
        verify_tournament(tournament.events, match_of)
    except FalseEvent as fault:
        require(False, "every log verifies", fault)


def _snapshots_equal_a_full_fold(cloud, logs):
    backend = cold_copy(cloud.plain_backend(), snapshots=SnapshotRows(cloud.views))
    backend.match_logs, backend.tournament_logs, backend.series_logs = eager_stores(backend)
    for log_id, whole in logs.items() if cloud.faults.snapshots else ():
        short = backend.store_of(log_id).load(log_id)
        cloud.seen["snapshot"] += short.base is not None
        is_same = (short.state, short.secrets) == (whole.state, whole.secrets)
        require(is_same and list(short.events) == whole.events, "snapshots are true", log_id)


def _tallied_once(backend, cup, logs, deleted):
    finished = (log.state for log in logs.values() if log.state.status == "finished")
    played = Counter((scope, p) for match in finished for p in match.people for scope in (p, cup))
    counted = +Counter(
        {(s, p): totals_of(backend.projections, s, [p])[p].counts["matches"] for s, p in played}
    )
    kept = {key: times for key, times in played.items() if key[1] not in deleted}
    require(counted == kept, "tallied once", f"{counted} for {kept}")


def _backup_would_import(tournament, logs):
    found = conflicts({id: log.state for id, log in logs.items()}, {tournament.id: tournament})
    require(not found, "the bracket agrees with the matches", found)


def _standings_are_the_models(tournament, wins):
    if wins is not None:
        rows = format_of(tournament.settings).standings(tournament)
        shown = Counter({row.entrant.player_id: row.wins for row in rows})
        require(+shown == +wins, "standings are true", f"{shown} for {wins}")


def _deleted_wholly_or_not_at_all(cloud, people):
    backend, deleted = cloud.plain_backend(), set()
    for player in people.players:
        traces = [
            not backend.profiles.get_many([player])[player].deleted,
            bool(backend.devices.of(player)),
            any(backend.mailboxes.of(player)),
            *([] if player in people.sign_ins else [player in cloud.pool.users]),
            bool(backend.codes.find(player)),
            bool(backend.blocks.of(player)),
            bool(backend.sessions.of(player)),
            player in cloud.phones.endpoints,
        ]
        require(all(traces) or not any(traces), "deleted wholly", f"{player}: {traces}")
        deleted |= set() if all(traces) else {player}
    return deleted


def _rated_once(backend, matches, deleted):
    everyone = {player for match in matches for player in match.players}
    played = Counter(p for m in matches if m.is_rated for p in m.players if p not in deleted)
    rated = {player: each.matches for player, each in backend.ratings.get_many(everyone).items()}
    require(rated == played, "rated once", f"{rated} for {played}")


def _at_rest(cloud):
    # A late record can leave a reminder for an ended log, which only the sweeper clears.
    require(not cloud.waiting or not cloud.faults.sweeper, "at rest", cloud.waiting)
    running = [name for name, each in cloud.workflows.executions.items() if each.running]
    require(not running, "at rest", running)


def _views_equal_a_rebuild(cloud, cup, match_ids):
    def shown(table):
        """All that a request can read."""
        backend = cloud.plain_backend(table)
        stream = backend.tournament_logs.load(cup)
        exists = has_match(backend.checkpoints, stream)
        slots = dict(enumerate(slot_views(stream.state, stream.state.slots_in_order, exists, {})))
        return slots | {
            (item["pk"], item["sk"]): [
                item.get(name) for name in ("listing", "position", "data", "matches", "mu", "sigma")
            ]
            for item in table.scan()
            if not item["sk"].startswith(NOT_FROM_THE_LOGS)
        }

    fresh, commits = MemoryTable(), len(cloud.log.scan())
    backend = cloud.plain_backend(fresh)
    for stream_id in (*match_ids, cup):
        RELAY.rebuild(backend, stream_id)
    live, rebuilt = shown(cloud.views), shown(fresh)
    differing = [key for key in live | rebuilt if live.get(key) != rebuilt.get(key)]
    require(not differing, "views equal a rebuild", differing)
    require(len(cloud.log.scan()) == commits, "at rest", "a rebuild found more to write")


def _inboxes_are_the_models(backend, players, matches):
    for player in players:
        shown = {
            item.match_id: (item.winner_id, item.wins)
            for wanted in ("unfinished", "finished")
            for _, item in inbox(backend.projections, player, wanted, None, 100)
        }
        true = {
            match.id: (match.winner, match.wins) for match in matches if player in match.players
        }
        require(shown == true, "inboxes are true", player)


def _everyone_is_told(cloud, tournament, events, matches, deleted):
    due = [(player, "match_over", match.id) for match in matches for player in match.players]
    if tournament.status == "finished" and not (tournament.lives or tournament.changes):
        stayed = (entrant for entrant in tournament.participants if entrant.active)
        due += [(entrant.player_id, "tournament_started", tournament.id) for entrant in stayed]
    if tournament.winner_id:
        due += [(tournament.winner_id, "champion", tournament.id)]
        out = (entrant for entrant in tournament.participants if entrant.status == "eliminated")
        in_play = (each for each in out if each.eliminated_by not in tournament.corrected_by)
        due += [(entrant.player_id, "eliminated", tournament.id) for entrant in in_play]
        overturned = (slot for slot in tournament.slots.values() if slot.overturned_by)
        for slot in (each for each in overturned if each.overturned_by in tournament.corrected_by):
            seated = (tournament.entrants[number].player_id for number in slot.entrants)
            due += [(player, "result_overturned", tournament.id) for player in seated]
    # Under worse faults most sweeps fail, and all those of a turn's last quarter may.
    is_mild = not cloud.faults.deaths and cloud.faults.errors <= 0.01
    if tournament.settings.match.turn_seconds == 3600 and is_mild:
        no_shows = [
            (player, match.id)
            for match in matches
            if not match.has_ruling
            for player in match.no_shows
        ]
        due += [(player, "deadline_near", match_id) for player, match_id in no_shows]
        cloud.seen["reminder"] += len(no_shows)
        for player, match_id in (each for each in no_shows if each[0] not in deleted):
            is_warned = any(match_id in mail.text for _, mail in cloud.mail.received[player])
            require(is_warned or match_id in cloud.dead_letters, "everyone is mailed", match_id)
    for player, mails in cloud.mail.received.items():
        # Sixteen are allowed, and a send that landed but timed out is not counted.
        most = max(Counter(at.date() for at, _ in mails).values(), default=0)
        require(
            most <= (24 if cloud.faults.errors or cloud.faults.deaths else 16),
            "nobody is flooded",
            player,
        )
    # An overturn can put a player out a second time.
    has_overturn = any(slot.is_awarded for slot in tournament.slots.values())
    # Only a call that may or may not have landed, a death or a restore can excuse a repeat.
    is_exact = not (cloud.faults.errors or cloud.faults.deaths or has_overturn or cloud.stack)
    # A correction is announced only when it makes a new champion.
    crownings = len(list(groupby(e.winner for e in events if e.type == "tournament_finished")))
    for notice in (each for each in due if each[0] not in deleted):
        times = cloud.phones.received[notice]
        require(times or notice[2] in cloud.dead_letters, "everyone is told", notice)
        most = crownings if notice[1] == "champion" else 1
        # A checkpoint is saved after the send, so the sweeper and the notifier can both be at it.
        most += cloud.phones.raced[notice]
        require(times <= most or not is_exact, "nobody is told twice", notice)
