"""Ratings by OpenSkill. Each finished match counts once, however often it is reconciled."""

from collections.abc import Sequence

from pokerdice.match.state import Match, Seat
from pokerdice.services.backend import Backend
from pokerdice.services.ports import Unavailable
from pokerdice.services.ports.players import Rating

_ATTEMPTS = 5


def rate(backend: Backend, match: Match) -> None:
    left_out = any(s.is_bot or s.forfeit in ("no_show", "disqualified") for s in match.seats)
    if match.winner is None or left_out:
        return
    ids = [seat.player_id for seat in match.seats]
    for _ in range(_ATTEMPTS):
        if backend.ratings.has_counted(match.id):
            return
        known = backend.ratings.get_many(ids)
        deleted = {p.player_id for p in backend.profiles.get_many(ids).values() if p.deleted}
        after = _after(match, [known.get(player_id) or Rating(player_id) for player_id in ids])
        if backend.ratings.count(match.id, [r for r in after if r.player_id not in deleted]):
            return
        backend.clock.pause(0.1)
    raise Unavailable(f"the ratings of the players of {match.id} keep changing")


def _after(match: Match, before: Sequence[Rating]) -> list[Rating]:
    # Only `reconcile` comes here, and only its functions have the library.
    from openskill.models import PlackettLuce

    def merit(seat: Seat) -> tuple[bool, int]:
        return seat.active, seat.wins

    model = PlackettLuce()
    teams = model.rate(
        [[model.rating(rating.mu, rating.sigma)] for rating in before],
        ranks=[sum(merit(other) > merit(seat) for other in match.seats) for seat in match.seats],
    )
    return [
        Rating(old.player_id, new.mu, new.sigma, old.matches + 1)
        for old, [new] in zip(before, teams, strict=True)
    ]
