"""Fetches all that a tournament's export holds."""

import json
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, islice

from pokerdice.tournament.events import TOURNAMENT_EVENT
from pokerdice.tournament.evolve import replay
from pokerdice_cli.autoplay import CLIENTS
from pokerdice_cli.proof.consistency import match_ids
from pokerdice_cli.proof.export_file import Heading, Log
from pokerdice_cli.terminal import tracked
from pokerdice_client import Json, Refused
from pokerdice_client.models import Signature
from pokerdice_client.routes import Routes

_BATCH = 60


def download(viewer: Routes, tournament_id: str) -> tuple[Heading, Iterator[Log]]:
    """The tournament comes first, so that each match is known at least as far as its result."""
    names: dict[str, str] = {}

    def events() -> list[Json]:
        whole = viewer.iter_tournament_events(tournament_id).whole()
        names.update(whole["names"])
        return list(map(dict, whole["items"]))

    own = _log(tournament_id, viewer.get_tournament_signature, events)
    tournament = replay(TOURNAMENT_EVENT.validate_python(fields) for fields, _ in own.stored)
    keys = viewer.list_keys()["keys"]
    heading = Heading(tournament_id=tournament_id, keys=keys, names=names)
    ids = match_ids(tournament)
    matches = tracked(_in_parallel(partial(_match, viewer), ids), "Saving matches", len(ids))
    return heading, chain([own], filter(None, matches))


def _match(viewer: Routes, match_id: str) -> Log | None:
    """None if it has not been created."""

    def events() -> list[Json]:
        return list(map(json.loads, viewer.get_replay(match_id).encode().splitlines()))

    try:
        return _log(match_id, viewer.get_match_signature, events)
    except Refused as refusal:
        if refusal.code != "not_found":
            raise
        return None


def _log(log_id: str, sign: Callable[[str], Signature], events: Callable[[], list[Json]]) -> Log:
    def signature() -> Json:
        try:
            return dict(sign(log_id))
        except Refused as refusal:
            if refusal.code != "not_finished":
                raise
            return {}

    signed, read = signature(), events()
    # It may have ended in between, and an ended log must have its signature.
    if not signed and (signed := signature()):
        read = events()
    return Log(log_id, signed.get("signature"), [(e, 0) for e in read[: signed.get("version")]])


def _in_parallel(fetch: Callable[[str], Log | None], ids: Iterable[str]) -> Iterator[Log | None]:
    waiting = iter(ids)
    with ThreadPoolExecutor(CLIENTS) as pool:
        while batch := list(islice(waiting, _BATCH)):
            yield from pool.map(fetch, batch)
