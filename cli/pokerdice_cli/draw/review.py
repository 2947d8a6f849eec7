"""Draws a match's review: its choices, a chart of the winning chance, and the luck."""

from collections.abc import Mapping, Sequence

from pokerdice.match.review import Review
from pokerdice_cli.cards import as_cards
from pokerdice_cli.draw.story import name_of
from pokerdice_cli.terminal import say

_BAR_CELLS = 30


def show_review(review: Review, names: Mapping[str, str]) -> None:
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
