"""A match as clients send and see it."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt

from pokerdice.api.resources import NOBODY, PlayerId
from pokerdice.api.resources.options import Nonce, RulesRequest
from pokerdice.eventsourcing.refusal import Invalid, TooLarge
from pokerdice.eventsourcing.values import Instant, ResponseModel, Value, omitted_if_none
from pokerdice.games.game import BankGame
from pokerdice.games.hands import Bet, Category, Hand
from pokerdice.games.turn import Turn
from pokerdice.match.bots import bot_ids
from pokerdice.match.commands import Create
from pokerdice.match.decide import actions
from pokerdice.match.events import CancelReason, ForfeitReason, MatchEvent
from pokerdice.match.options import GameName, Rules, StageName, Visibility
from pokerdice.match.state import BOT_PREFIX, Match, MatchStatus, RoundResult

Positions = Annotated[list[StrictInt], Field(max_length=6, description="Of dice, from 0")]


class NewMatch(RulesRequest):
    visibility: Visibility = "unlisted"
    bots: Annotated[int, Field(ge=0, le=5, description="Fewer than the seats")] = 0
    invite: Annotated[
        list[PlayerId], Field(max_length=5, description="Their seats are reserved")
    ] = Field(default_factory=list)

    def command(self, match_id: str, creator_id: str) -> Create:
        if self.bots >= self.seats:
            raise TooLarge("bots", "one seat is yours, so give {} at most", self.seats - 1)
        invited, free = tuple(dict.fromkeys(self.invite)), self.seats - 1 - self.bots
        if len(invited) > free:
            raise Invalid("invite", f"there are seats for {free} at most", "too_many", most=free)
        if any(each == creator_id or each.startswith(BOT_PREFIX) for each in invited):
            raise Invalid("invite", "give the ids of other players", "not_another_player")
        seated = (creator_id, *bot_ids(self.bots))
        return Create(match_id, self.stored(), seated, self.visibility, invited=invited)


class SeatRequest(Value):
    """The nonce goes into the lot for the first turn, if the caller joins another's match."""

    nonce: Nonce = ""


class QuickMatchRequest(SeatRequest):
    game: GameName = "poker_dice"


class RollRequest(Value):
    hold: Positions | None = None
    nonce: Nonce = ""
    bet: Bet | None = None


class HoldRequest(Value):
    hold: Positions


class ResignRequest(Value):
    """With `expected_status`, it is refused unless the match still has that status."""

    expected_status: Literal["waiting", "playing"] | None = None


class HandView(ResponseModel):
    dice: tuple[int, ...]
    category: Category | None
    score: int | None = omitted_if_none()
    bet: Bet | None = omitted_if_none()


class PayoutView(ResponseModel):
    """A loss has no `wins`, and its `chips` are below 0."""

    wins: int
    chips: int


class SeatHandView(HandView):
    seat: int
    # The positions of the dice that tell it from the best of the other hands.
    deciding: tuple[int, ...] = ()
    # In a game against the bank.
    payout: PayoutView | None = omitted_if_none()


class SeatView(ResponseModel):
    seat: int
    player_id: str
    wins: int
    chips: int
    active: bool
    hand: HandView | None
    forfeit: ForfeitReason | None = None
    # One more, and the seat forfeits.
    missed_last_turn: bool = False
    # What is left of its time bank, before the turn in play.
    bank_seconds: int = 0
    # Whether it has no part in a tie-break, and so takes no more turns unless a leader leaves.
    sits_out: bool = False


class TurnView(ResponseModel):
    seat: int
    player_id: str
    dice: tuple[int, ...] | None
    held: tuple[int, ...]
    locked: tuple[int, ...] | None = omitted_if_none()
    bets: tuple[Bet, ...] | None = omitted_if_none()
    rolls_left: int
    deadline: Instant
    # What the dice come to as they lie.
    hand: HandView | None = None
    # The code that a roll with these holds would get.
    no_roll_because: str | None = None
    # The seat whose turn has left this one fewer rolls than usual.
    pace_set_by: int | None = None
    # Whether the others will get only as many rolls as this turn takes.
    sets_pace: bool = False


class RoundView(ResponseModel):
    round: int
    winners: tuple[int, ...]
    hands: list[SeatHandView]
    bank_dice: tuple[int, ...] | None = omitted_if_none()


class MatchView(ResponseModel):
    id: str
    version: int
    status: MatchStatus
    tournament_id: str | None
    visibility: Visibility
    rules: Rules
    seats: list[SeatView]
    round: int
    playoff: int
    order: tuple[int, ...]
    pot: int
    bank: int | None = omitted_if_none()
    bank_dice: tuple[int, ...] | None = omitted_if_none()
    next_opener: int | None
    turn: TurnView | None
    last_round: RoundView | None
    winner_id: str | None
    commitment: str
    secret: str | None
    actions: list[str]
    cancel_reason: CancelReason | None = None
    stage: int | None = None
    stage_name: StageName | None = None
    # While its clocks are stopped: what the turn in play will have left when they start again.
    paused: bool = False
    seconds_left: int | None = omitted_if_none()
    # Those for whom a seat is still reserved.
    invited: list[str] = Field(default_factory=list)
    declined: list[str] = Field(default_factory=list)
    # The seats with the best hand so far, in a round for a pot.
    leaders: list[int] = Field(default_factory=list)
    # Whether a best-of is past its length, and only those who are level play on.
    is_tie_break: bool = False
    # Those of the rounds so far that are tie-breaks.
    tie_break_rounds: list[int] = Field(default_factory=list)
    # When the service plays all the turns that are left. In a pause that is not known.
    closes_at: Instant | None = None
    # The `seq` of each turn that it has played so. They are nobody's miss.
    excused_turns: tuple[int, ...] = ()


class MatchResult(ResponseModel):
    match: MatchView
    events: list[MatchEvent]


def match_view(match: Match, viewer_id: str) -> MatchView:
    turn = match.turn
    next_order = match.next_order if match.status == "playing" else ()
    taking_part = match.order if match.in_round else next_order
    return MatchView(
        id=match.id,
        version=match.version,
        status=match.status,
        tournament_id=match.tournament_id,
        visibility=match.visibility,
        rules=match.rules,
        seats=[
            SeatView(
                seat=seat.number,
                player_id=seat.player_id,
                wins=seat.wins,
                chips=seat.chips,
                active=seat.active,
                hand=hand_view(seat.hand) if seat.hand else None,
                forfeit=seat.forfeit,
                bank_seconds=int(match.bank_left(seat).total_seconds()),
                missed_last_turn=seat.missed_last_turn,
                sits_out=match.is_tie_break and seat.active and seat.number not in taking_part,
            )
            for seat in match.seats
        ],
        round=match.round,
        playoff=match.playoff,
        order=match.order,
        pot=match.pot,
        bank=match.bank if isinstance(match.game, BankGame) else None,
        bank_dice=match.bank_dice or None,
        next_opener=next_order[0] if next_order else None,
        turn=_turn_view(match, turn) if turn else None,
        last_round=round_view(match, match.last_round) if match.last_round else None,
        winner_id=match.winner_id,
        commitment=match.commitment,
        secret=match.secret,
        actions=[] if viewer_id == NOBODY else actions(match, viewer_id),
        cancel_reason=match.cancel_reason,
        paused=match.paused_at is not None,
        seconds_left=int((turn.deadline - match.clock).total_seconds())
        if turn and match.paused_at
        else None,
        invited=match.challenged,
        declined=list(match.declined),
        leaders=[seat.number for seat in match.leaders],
        is_tie_break=match.is_tie_break,
        tie_break_rounds=match.tie_break_rounds,
        closes_at=None if match.paused_at or match.is_over else match.ends_by,
        excused_turns=match.excused_turns,
        stage=match.stage,
        stage_name=match.stage_name,
    )


def hand_view(hand: Hand) -> HandView:
    return HandView(**_shown(hand))


def round_view(match: Match, result: RoundResult) -> RoundView:
    return RoundView(
        round=result.round,
        winners=result.winners,
        bank_dice=result.bank_dice or None,
        hands=[_settled_hand(match, result, seat, hand) for seat, hand in result.hands],
    )


def _turn_view(match: Match, turn: Turn) -> TurnView:
    game = match.game
    refusal = game.why_no_roll(turn)
    is_hurried = game.rolls_allowed(match.pace) < game.rolls_allowed(None)
    return TurnView(
        seat=turn.seat,
        player_id=match.seats[turn.seat].player_id,
        dice=turn.dice,
        held=turn.held,
        locked=turn.locked if game.locks_dice else None,
        bets=game.bets or None,
        rolls_left=turn.rolls_left,
        deadline=match.deadline_of(turn),
        hand=hand_view(game.score(turn.dice, turn.bet)) if turn.dice else None,
        no_roll_because=refusal.code if refusal else None,
        pace_set_by=match.pace_setter if is_hurried else None,
        sets_pace=match.rules.opener_sets_pace and match.pace is None,
    )


def _settled_hand(match: Match, last: RoundResult, seat: int, hand: Hand) -> SeatHandView:
    rival = max((each for other, each in last.hands if other != seat), default=None)
    view = SeatHandView(seat=seat, deciding=match.game.deciding_dice(hand, rival), **_shown(hand))
    if isinstance(match.game, BankGame):
        paid = match.game.payout(hand, last.bank_dice)
        view.payout = PayoutView(wins=paid.wins, chips=paid.antes * match.rules.ante)
    return view


def _shown(hand: Hand) -> dict[str, Any]:
    return {"dice": hand.dice, "category": hand.category, "score": hand.score, "bet": hand.bet}
