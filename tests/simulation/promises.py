"""What must be true after every run. Each failure begins with the promise that was broken."""

from collections import Counter

from pokerdice.match.verify import FalseEvent, verify
from pokerdice.services.ids import fingerprint, slot_match_id
from pokerdice.services.rebuild import rebuild
from tests.simulation.cloud import BROKEN_LOG
from tests.simulation.memory_table import MemoryTable


class Broken(Exception):
    pass


def require(holds, promise, detail=""):
    if not holds:
        raise Broken(f"{promise}: {detail}")


def check(cloud, people):
    backend = cloud.plain_backend()
    tournament = backend.tournaments.load(people.tournament_id)
    ids = sorted({item["stream"] for item in cloud.log.scan()} - {people.tournament_id, BROKEN_LOG})
    logs = {match_id: backend.matches.load(match_id) for match_id in ids}
    _acknowledged_once(cloud, people.answers, logs | {people.tournament_id: tournament})
    _ended_and_true(tournament.state, logs)
    _rated_once(backend, [log.state for log in logs.values()])
    _at_rest(cloud)
    _views_equal_a_rebuild(cloud, [*logs, people.tournament_id])
    if not cloud.weather.sweeper:
        # Nobody is absent, and nobody is slow, so only a lost wake-up could take a turn's time.
        took = (tournament.state.updated_at - tournament.state.created_at).total_seconds()
        require(took < tournament.state.settings.match.turn_seconds, "no clock runs out", took)


def _acknowledged_once(cloud, answers, logs):
    keys = Counter((item["stream"], item.get("key")) for item in cloud.log.scan())
    for (stream_id, request), outcomes in answers.items():
        times = keys[stream_id, fingerprint(request.actor, request.key, size=10)]
        require(times == 1, "acknowledged once", f"{request} is in the log {times} times")
        for outcome in outcomes:
            logged = logs[stream_id].events[outcome.events[0].seq - 1 : outcome.state.version]
            require(logged == list(outcome.events), "acknowledged once", request)


def _ended_and_true(tournament, logs):
    require(tournament.is_over, "everything ends", tournament.status)
    for match_id, log in logs.items():
        try:
            require(verify(log.events).is_over, "everything ends", match_id)
        except FalseEvent as fault:
            require(False, "every log verifies", fault)
    for slot in tournament.slots_in_order:
        if slot.status == "finished":
            won = logs[slot_match_id(tournament.id, slot.number)].state.winner_id
            require(won == tournament.entrants[slot.winner].player_id, "results are true", slot)


def _rated_once(backend, matches):
    def counts(match):
        forfeits = {seat.forfeit for seat in match.seats}
        return match.status == "finished" and not forfeits & {"no_show", "disqualified"}

    played = Counter(seat.player_id for match in filter(counts, matches) for seat in match.seats)
    everyone = {seat.player_id for match in matches for seat in match.seats}
    rated = {player: each.matches for player, each in backend.ratings.get_many(everyone).items()}
    require(rated == played, "rated once", f"{rated} for {played}")


def _at_rest(cloud):
    # A late record can leave a reminder for an ended log, which only the sweeper clears.
    require(not cloud.reminded or not cloud.weather.sweeper, "at rest", cloud.reminded)
    running = [name for name, each in cloud.workflows.executions.items() if each.running]
    require(not running, "at rest", running)


def _views_equal_a_rebuild(cloud, stream_ids):
    def shown(table):
        """All that a request can read, but for the ratings' values."""
        return {
            (item["pk"], item["sk"]): item.get("matches")
            or [item.get(name) for name in ("listing", "position", "data", "done")]
            for item in table.scan()
            if item["sk"] not in ("reminder", "run")
        }

    fresh, commits = MemoryTable(), len(cloud.log.scan())
    backend = cloud.plain_backend(fresh)
    for stream_id in stream_ids:
        rebuild(backend, stream_id)
    live, rebuilt = shown(cloud.views), shown(fresh)
    differing = [key for key in live | rebuilt if live.get(key) != rebuilt.get(key)]
    require(not differing, "views equal a rebuild", differing)
    require(len(cloud.log.scan()) == commits, "at rest", "a rebuild found more to write")
