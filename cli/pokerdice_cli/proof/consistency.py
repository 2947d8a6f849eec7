"""Checks that the logs of matches agree with their secrets, and with their tournaments."""

from collections.abc import Iterator, Mapping

from pokerdice.games.dice import FairDice, commitment_to
from pokerdice.ids import slot_match_id
from pokerdice.match.options import Rules
from pokerdice.match.state import Match
from pokerdice.tournament.bracket.lot import opener
from pokerdice.tournament.formats import options_of
from pokerdice.tournament.state import Tournament


def match_ids(tournament: Tournament) -> list[str]:
    """With those that an overturn made void."""
    return [
        slot_match_id(tournament.id, slot.number, attempt)
        for slot in tournament.slots_in_order
        for attempt in range(slot.attempt + bool(slot.paired_by))
    ]


def secret_fits(match: Match, secret: str) -> bool:
    try:
        is_committed = FairDice(match.id, secret).commitment == match.commitment
    except ValueError:
        return False
    return is_committed and match.secret in (None, secret)


def draw_secret_fits(tournament: Tournament, secret: str | None) -> bool:
    try:
        return (secret and commitment_to(secret)) == tournament.commitment
    except ValueError:
        return False


def conflicts(
    matches: Mapping[str, Match], tournaments: Mapping[str, Tournament]
) -> dict[str, str]:
    """For each match whose log does not agree with its tournament's, what is wrong."""
    found = dict(each for cup in tournaments.values() for each in _false_results(cup, matches))
    for match in matches.values():
        if match.tournament_id and (why := _why_not_its_own(tournaments, match)):
            found[match.id] = f"{match.id} {why} {match.tournament_id}"
    return found


def _false_results(
    tournament: Tournament, matches: Mapping[str, Match]
) -> Iterator[tuple[str, str]]:
    for slot in tournament.slots_in_order:
        if slot.status != "finished" or slot.winner is None or slot.is_awarded:
            continue
        match_id = tournament.match_id_of(slot)
        match = matches.get(match_id, Match())
        recorded = tournament.entrants[slot.winner].player_id, slot.rounds_won
        if recorded != (match.winner_id, tuple(seat.wins for seat in match.seats)):
            yield (
                match_id,
                f"{tournament.id} has a result for {match_id} that its log does not give",
            )


def _why_not_its_own(tournaments: Mapping[str, Tournament], match: Match) -> str | None:
    tournament = tournaments.get(match.tournament_id or "")
    if tournament is None:
        return "lacks the log of its tournament,"
    slot = tournament.slots.get(match.slot or 0)
    tables = [*slot.voided, *[slot.entrants] * bool(slot.paired_by)] if slot else []
    own_id = slot_match_id(tournament.id, match.slot or 0, match.attempt)
    if slot is None or not 0 <= match.attempt < len(tables) or match.id != own_id:
        return "was never paired in"
    entrants = [tournament.entrants[number] for number in tables[match.attempt]]
    if [each.player_id for each in entrants] != [seat.player_id for seat in match.seats]:
        return "has other players than its slot in"
    if match.rules != Rules(**options_of(tournament, slot).model_dump(), seats=len(entrants)):
        return "has other rules than its slot in"
    if match.drawn_opener != opener(tournament, slot.number, len(entrants)):
        return "has another opener than the draw of"
    for seat, entrant in zip(match.seats, entrants, strict=True):
        if seat.forfeit == "disqualified" and entrant.status != "disqualified":
            return "has a disqualification that is not in"
    causes = {"awarded": slot.is_awarded, "overturned": match.attempt < slot.attempt}
    if match.cancel_reason and not causes.get(match.cancel_reason, tournament.cancel_reason):
        return "is cancelled for no cause that is in"
    return None
