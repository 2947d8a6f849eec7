"""Draws a match: its events as lines that a person can follow, and its review."""

from collections.abc import Iterable, Mapping, Sequence

from pokerdice.games.hands import Hand
from pokerdice.match import events as e
from pokerdice.match.evolve import evolve
from pokerdice.match.review import Review
from pokerdice.match.state import Match
from pokerdice_cli.draw.words import name_of, words
from pokerdice_cli.terminal import say

CARDS = ("9", "10", "J", "Q", "K", "A")
_BAR_CELLS = 30
_STYLES = {
    "match_created": "bold",
    "round_opened": "bold",
    "dice_held": "dim",
    "round_settled": "cyan",
    "match_finished": "bold green",
}


def show_events(
    events: Iterable[e.MatchEvent], names: Mapping[str, str], match: Match | None = None
) -> Match:
    """Goes on from `match`, and returns how it stands at the end."""
    match = match or Match()
    for event in events:
        match = evolve(match, event)
        say(f"{event.seq:>4}  {_line(match, event, names)}", _STYLES.get(event.type, ""))
    return match


def as_cards(dice: Iterable[int]) -> str:
    return " ".join(CARDS[face - 1] for face in dice)


def as_faces(dice: Iterable[int], hand: Hand) -> str:
    """As cards if they are scored as this poker hand is, and else as pips."""
    return as_cards(dice) if hand.category else " ".join(map(str, dice))


def _line(match: Match, event: e.MatchEvent, names: Mapping[str, str]) -> str:
    """`match` is as it stands after the event."""

    def player(player_id: str) -> str:
        return name_of(player_id, names)

    def seat(number: int) -> str:
        return player(match.seats[number].player_id)

    match event:
        case e.MatchCreated(rules=rules):
            length = f"{words(rules.format)} {rules.length}"
            return (
                f"{words(rules.game).capitalize()}, {length}. Commitment {event.commitment[:16]}…"
            )
        case e.PlayerJoined():
            return f"{player(event.player_id)} joins"
        case e.PlayerLeft():
            return f"{player(event.player_id)} leaves"
        case e.ChallengeDeclined():
            return f"{player(event.player_id)} declines"
        case e.MatchStarted():
            return f"The lot gives {seat(event.opener)} the first turn"
        case e.RoundOpened():
            return f"Round {event.round}" + (f", pot {event.pot}" if event.pot else "")
        case e.BankRolled():
            return f"  The bank rolls {' '.join(map(str, event.dice))}"
        case e.DiceHeld():
            dice = (match.turn and match.turn.dice) or ()
            held = as_faces((dice[at] for at in event.held), match.game.score(dice))
            return f"  {seat(event.seat)} holds {held or 'none'}"
        case e.DiceRolled():
            bet = f"bets {event.bet} and " if event.bet else ""
            faces = as_faces(event.dice, match.game.score(event.dice))
            return f"  {seat(event.seat)} {bet}rolls {faces}"
        case e.TurnSettled():
            late = " (the clock ran out)" if event.timed_out else ""
            return f"  {seat(event.seat)} has {words(event.category or str(event.score))}{late}"
        case e.PlayoffOpened():
            return f"  A tie: {' and '.join(map(seat, event.order))} play off"
        case e.RoundSettled():
            score = ", ".join(f"{seat(each.number)} {each.wins}" for each in match.seats)
            winners = " and ".join(map(seat, event.winners)) or "the bank"
            return f"  The round goes to {winners} ({score})"
        case e.SeatForfeited():
            return f"  {seat(event.seat)} is out ({words(event.reason)})"
        case e.ClockExtended():
            whose = "" if event.seat is None else f" for {seat(event.seat)}"
            more = f"by {event.seconds} seconds{whose}"
            return f"  The clock is extended {more}. {event.reason}".rstrip()
        case e.ClockPaused() | e.ClockResumed():
            return f"  The clock is {event.type.removeprefix('clock_')}. {event.reason}".rstrip()
        case e.MatchFinished():
            return f"{seat(event.winner)} wins the match. Secret {event.secret[:16]}…"
        case e.MatchCancelled():
            return f"The match is cancelled ({words(event.reason)})"


def show_review(review: Review, names: Mapping[str, str]) -> None:
    """The choices, a chart of the winning chance, and the luck."""
    seats = [name_of(seat.player_id, names) for seat in review.seats]
    say()
    say("Choices", "bold")
    for each in review.items:
        chosen, best = (move_words(m.action, m.hold, each.dice) for m in (each.chosen, each.best))
        verdict = f"{best} was {each.chance_lost:.1%} better" if each.chance_lost else "the best"
        line = f"{seats[each.seat]} on {as_cards(each.dice)}: {chosen}; {verdict}"
        say(f"{each.seq:>4}  {line}", "yellow" if each.chance_lost else "dim")
    say()
    say("The chance of winning the round, after each roll", "bold")
    for point in review.chart:
        bar = ("█" * round(point.chance * _BAR_CELLS)).ljust(_BAR_CELLS, "·")
        say(f"{point.seq:>4}  {bar} {point.chance:>4.0%}  round {point.round}, {seats[point.seat]}")
    say()
    say("Luck and play, in rounds", "bold")
    for seat, name in zip(review.seats, seats, strict=True):
        say(f"  {name}: luck {seat.luck:+.2f}, lost by choices {seat.chance_lost:.2f}")


def move_words(action: str, hold: Sequence[int], dice: Sequence[int]) -> str:
    if action == "settle":
        return "settle"
    faces = sorted((dice[at] for at in hold), reverse=True)
    return f"hold {as_cards(faces)}" if faces else "roll all five"
