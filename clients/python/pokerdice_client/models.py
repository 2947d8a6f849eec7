"""The API's requests and answers, which `make openapi` writes from the document.

The types name only today's events and values. A later service may send others.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class AddressRequest(TypedDict):
    address: 'str'


class AdjustmentRequest(TypedDict):
    """Below 0, it takes points. With no `season`, it is for the present one."""
    reason: NotRequired['str | None']
    player_id: 'str'
    points: 'int'
    season: NotRequired['int | None']


class AnnouncementMade(TypedDict):
    seq: 'int'
    type: 'Literal["announcement_made"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    text: 'str'


class AnnouncementRequest(TypedDict):
    text: 'str'


class AnnouncementView(TypedDict):
    at: 'str'
    author_id: 'str | None'
    text: 'str'


class AssignRequest(TypedDict):
    reason: NotRequired['str | None']
    player_id: 'str'


class AttentionItem(TypedDict):
    """`name` is that on the roster, of a row that is not claimed. An `unreachable` entrant gets neither pushes nor mails. A short page may have a next."""
    type: 'Literal["deadline_near", "missed_turn", "dropped", "unclaimed_place", "unreachable"]'
    slot: 'int | None'
    match_id: 'str | None'
    player_id: 'str | None'
    deadline: 'str | None'
    name: 'str | None'


class AttentionItemPage(TypedDict):
    items: 'list[AttentionItem]'
    next: 'str | None'
    names: 'dict[str, str]'


class AwaitedSlot(TypedDict):
    """`player_ids` are those that are known. `match_id` is null until it can be watched."""
    slot: 'int'
    player_ids: 'list[str]'
    match_id: 'str | None'


class AwardRequest(TypedDict):
    """With `overturn`, it is refused unless the slot has a result (true) or has none (false)."""
    overturn: NotRequired['bool | None']
    winner_id: 'str'
    reason: 'str'


class BankRolled(TypedDict):
    seq: 'int'
    type: 'Literal["bank_rolled"]'
    at: 'str'
    draw: 'int'
    dice: 'list[int]'


class BlockView(TypedDict):
    player_id: 'str'


class BlockViewPage(TypedDict):
    items: 'list[BlockView]'
    next: 'str | None'
    names: 'dict[str, str]'


Category: TypeAlias = 'Literal["high_die", "one_pair", "two_pair", "three_of_a_kind", "straight", "full_house", "four_of_a_kind", "five_of_a_kind"]'


class ChallengeDeclined(TypedDict):
    seq: 'int'
    type: 'Literal["challenge_declined"]'
    at: 'str'
    player_id: 'str'


class ChangeView(TypedDict):
    """`type` is its event's, and `player_id` is whom it is about."""
    seq: 'int'
    at: 'str'
    type: 'str'
    author_id: 'str | None'
    reason: 'str'
    player_id: 'str | None'
    slot: 'int | None'
    seconds: 'int | None'
    text: 'str | None'
    date: 'str | None'
    row: 'int | None'
    overturned: 'bool'
    corrected: 'bool'


class ChangeViewPage(TypedDict):
    items: 'list[ChangeView]'
    next: 'str | None'
    names: 'dict[str, str]'


class Choice(TypedDict):
    seq: 'int'
    round: 'int'
    seat: 'int'
    dice: 'list[int]'
    chosen: 'WeighedMove'
    best: 'WeighedMove'
    chance_lost: 'float'


class ClockExtended(TypedDict):
    """The time goes to the next turn of `seat`, or with none to the turn in play."""
    seq: 'int'
    type: 'Literal["clock_extended"]'
    at: 'str'
    order: 'int'
    author_id: 'str | None'
    reason: 'str'
    seconds: 'int'
    seat: NotRequired['int | None']


class ClockPaused(TypedDict):
    seq: 'int'
    type: 'Literal["clock_paused"]'
    at: 'str'
    order: 'int'
    author_id: 'str | None'
    reason: 'str'


class ClockResumed(TypedDict):
    seq: 'int'
    type: 'Literal["clock_resumed"]'
    at: 'str'
    order: 'int'
    author_id: 'str | None'
    reason: 'str'


class CodeRequest(TypedDict):
    """`replaces` is the device's refresh token so far. Its session ends if the code is good."""
    code: 'str'
    replaces: NotRequired['str | None']


class Config(TypedDict):
    ws_url: 'str'
    guests: 'bool'
    public_reads: 'bool'
    email: 'bool'
    user_pool_id: 'str'
    client_id: 'str'
    region: 'str'
    hosted_sign_in_url: 'str | None'
    vapid_public_key: 'str'
    games: 'list[GameRules]'
    formats: 'list[FormatRules]'


class Consequences(TypedDict):
    """`status` and `winner_id` are as they would be. No draw is given away. `goes_on` has those who would go through from their group, or be back in the running for the title, and `goes_out` the opposite. `void_slots` would have their matches made anew. `ends_groups` says that no group would have a match left, so that the knockout is drawn next."""
    version: 'int'
    status: 'Literal["registering", "playing", "finished", "cancelled"]'
    winner_id: 'str | None'
    goes_on: 'list[str]'
    goes_out: 'list[str]'
    void_slots: 'list[int]'
    ends_groups: 'bool'
    names: 'dict[str, str]'


class CopyRequest(TypedDict):
    name: NotRequired['str']
    description: NotRequired['str']
    starts_at: NotRequired['str | None']


class CrossCell(TypedDict):
    """`score` has the row's own rounds first. It is null for a forfeit or an award. A match that is `playing` gets its `match_id` a moment after its stage opens."""
    outcome: 'Literal["won", "lost", "bye", "playing", "pending", "cancelled"]'
    opponent_id: 'str | None'
    opponent_rank: 'int | None'
    score: 'list[int] | None'
    match_id: 'str | None'
    struck_out: 'bool'


class CrossRow(TypedDict):
    """`goes_through` is `for_now` while their group is still being played."""
    rank: 'int'
    player_id: 'str'
    status: 'Literal["active", "eliminated", "withdrawn", "disqualified"]'
    seed: 'int | None'
    wins: 'int'
    losses: 'int'
    byes: 'int'
    round_difference: 'int'
    stage_reached: 'int | None'
    sonneborn_berger: 'int | None'
    buchholz: 'int | None'
    buchholz_exact: 'float | None'
    group: 'int | None'
    group_rank: 'int | None'
    luck: 'float | None'
    skill: 'float | None'
    unplayed: 'int'
    in_hand: 'int'
    struck_out: 'bool'
    cells: 'list[CrossCell | None]'
    tie_break_terms: 'list[TieBreakTerm]'
    goes_through: 'Literal["yes", "for_now"] | None'


class CrossTable(TypedDict):
    """A row has a cell for each of `opponent_ids`. A Swiss has none, and a cell for each stage."""
    group: 'int | None'
    opponent_ids: 'list[str]'
    rows: 'list[CrossRow]'


class CrossTablePage(TypedDict):
    tables: 'list[CrossTable]'
    page: 'int'
    pages: 'int'
    names: 'dict[str, str]'


class DateSkipped(TypedDict):
    """`date` is in the series' time zone. `starts_at` is this edition's, which may have moved."""
    seq: 'int'
    type: 'Literal["date_skipped"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    date: 'str'
    starts_at: 'str | None'


class DateView(TypedDict):
    """`date` is the regular one, even if that edition `is_moved` to another day."""
    date: 'str'
    starts_at: 'str'
    is_moved: 'bool'


class DeviceRequest(TypedDict):
    """For `web`, the token is the browser's PushSubscription as JSON."""
    platform: 'Literal["apns", "apns_sandbox", "fcm", "web"]'
    token: 'str'
    language: NotRequired['Literal["en", "nb"] | None']


class DeviceView(TypedDict):
    device_id: 'str'
    platform: 'Literal["apns", "apns_sandbox", "fcm", "web"]'


class DiceHeld(TypedDict):
    seq: 'int'
    type: 'Literal["dice_held"]'
    at: 'str'
    seat: 'int'
    held: 'list[int]'


class DiceRolled(TypedDict):
    seq: 'int'
    type: 'Literal["dice_rolled"]'
    at: 'str'
    seat: 'int'
    draw: 'int'
    nonce: 'str'
    dice: 'list[int]'
    bet: NotRequired['Literal["under", "seven", "over"] | None']


class DiceView(TypedDict):
    """Of finished matches. `hands` are the first rolls of turns in poker dice. `luck` and `chance_lost` are the sums of those matches' reviews, in rounds."""
    matches: 'int'
    faces: 'list[FaceCount]'
    hands: 'list[HandCount]'
    reviewed_matches: 'int'
    luck: 'float'
    chance_lost: 'float'


class DisqualifyRequest(TypedDict):
    player_id: 'str'
    reason: 'str'


class EditRequest(TypedDict):
    """A field that is left out stays as it is, within `match` and `final` too. Null takes one away. After the start, only `name` and `description` can change."""
    name: NotRequired['str']
    format: NotRequired['Literal["single_elimination", "double_elimination", "round_robin", "swiss", "groups_then_knockout"]']
    capacity: NotRequired['int | None']
    starts_at: NotRequired['str | None']
    start_when_full: NotRequired['bool']
    table_size: NotRequired['int']
    rounds: NotRequired['int | None']
    seeding: NotRequired['Literal["random", "rating", "join_order"]']
    visibility: NotRequired['Literal["unlisted", "public"]']
    match: NotRequired['MatchOptionsRequest']
    description: NotRequired['str']
    group_size: NotRequired['int | None']
    advance: NotRequired['int | None']
    third_place: NotRequired['bool']
    final: NotRequired['MatchOptionsRequest | None']
    stage_seconds: NotRequired['int | None']
    repeat_days: NotRequired['int | None']
    time_zone: NotRequired['str | None']
    series_points: NotRequired['list[int] | None']
    counted_editions: NotRequired['int | None']
    show_roster_names: NotRequired['bool']
    bots: NotRequired['int']


class EditionPoints(TypedDict):
    """`rank` is null for the disqualified. `counted` if it is among the player's best. `is_no_show` if they made no move and forfeited, which gives no points."""
    number: 'int'
    rank: 'int | None'
    points: 'int'
    counted: 'bool'
    is_no_show: 'bool'


class EditionView(TypedDict):
    id: 'str'
    number: 'int'
    name: 'str'
    status: 'Literal["registering", "playing", "finished", "cancelled"]'
    starts_at: 'str | None'
    started_at: 'str | None'
    entrant_count: 'int'
    winner_id: 'str | None'
    season: 'int'


class EmailRequest(TypedDict):
    """Mails come in `language`, or else in the player's, with times by `time_zone`."""
    address: 'str'
    language: NotRequired['Literal["en", "nb"] | None']
    time_zone: NotRequired['str']


class EmailView(TypedDict):
    """`address` is confirmed. `notices` is false if it gets none, as after unsubscribing."""
    address: 'str | None'
    pending_address: 'str | None'
    notices: 'bool'


class EntrantDisqualified(TypedDict):
    seq: 'int'
    type: 'Literal["entrant_disqualified"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: 'str'
    entrant: 'int'


class EntrantJoined(TypedDict):
    seq: 'int'
    type: 'Literal["entrant_joined"]'
    at: 'str'
    edition: 'int'
    entrant: 'int'
    player_id: 'str'
    nonce: NotRequired['str']


class EntrantReinstated(TypedDict):
    seq: 'int'
    type: 'Literal["entrant_reinstated"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    entrant: 'int'


class EntrantView(TypedDict):
    player_id: 'str'
    entrant: 'int'
    seed: 'int | None'
    status: 'Literal["active", "eliminated", "withdrawn", "disqualified"]'
    actions: 'list[Literal["disqualify", "reinstate"]]'


class EntrantViewPage(TypedDict):
    items: 'list[EntrantView]'
    next: 'str | None'
    names: 'dict[str, str]'


class EntrantWithdrew(TypedDict):
    seq: 'int'
    type: 'Literal["entrant_withdrew"]'
    at: 'str'
    edition: 'int'
    entrant: 'int'
    absent: 'bool'


class ErrorMessage(TypedDict):
    """A message from the service, on the WebSocket."""
    type: 'Literal["error"]'
    code: 'str'
    detail: 'str'


class ExtendRequest(TypedDict):
    """With `player_id`, the time is theirs whenever their turn comes."""
    player_id: NotRequired['str | None']
    seconds: 'int'
    reason: 'str'


class FaceCount(TypedDict):
    face: 'int'
    rolled: 'int'
    expected: 'float'


class FcmPushData(TypedDict):
    """The data of a push by FCM, which carries only text."""
    type: 'Literal["challenge", "your_turn", "deadline_near", "missed_turn", "match_over", "tournament_started", "next_match", "eliminated", "champion", "announcement", "result_overturned", "invitation", "series_ended", "member_removed", "chat_gone"]'
    id: 'str'
    version: 'str'


class FeederView(TypedDict):
    slot: 'int'
    takes: 'Literal["winner", "loser"]'


class FileColumn(TypedDict):
    """`number` counts from 1. `heading` is empty if it has none."""
    number: 'int'
    heading: 'str'
    samples: 'list[str]'


class FileMember(TypedDict):
    """`is_new` if they would get a new link. `was` is their name until now, if it is corrected."""
    file_row: 'int'
    name: 'str'
    seed: 'int | None'
    is_new: 'bool'
    was: 'str | None'


class FileRemark(TypedDict):
    """`file_row` counts from 1, as a spreadsheet does. `text` is what the remark is about."""
    file_row: 'int'
    code: 'Literal["title", "note", "repeated_heading", "total", "unfilled", "asked", "unsure_heading", "unsure_names", "same_name", "unsure_seeds", "no_names", "no_name", "bad_name", "reserved_name", "damaged_letters", "extra_cells", "seed_in_name", "bad_seed", "repeated_seed"]'
    text: 'str'
    detail: 'str'
    params: 'dict[str, int]'


class FormatRules(TypedDict):
    """`usual_entrants` is the capacity of one that is given none."""
    format: 'str'
    max_entrants: 'int'
    usual_entrants: 'int'
    options: 'list[str]'


class GameRules(TypedDict):
    """A game with no `payouts` is played for a pot."""
    game: 'str'
    dice: 'int'
    rolls: 'int'
    options: 'list[str]'
    payouts: 'list[PayoutRule]'


class GatewayError(TypedDict):
    message: NotRequired['str']


class GuestView(TypedDict):
    access_token: 'str'
    expires_in: 'int'
    player_id: 'str'
    refresh_token: 'str'


class HandCount(TypedDict):
    category: 'Category'
    rolled: 'int'
    expected: 'float'


class HandView(TypedDict):
    dice: 'list[int]'
    category: 'Category | None'
    score: NotRequired['int | None']
    bet: NotRequired['Literal["under", "seven", "over"] | None']


class Health(TypedDict):
    """`version` is the number of the release that is deployed."""
    status: 'Literal["ok", "maintenance"]'
    version: 'str'


class HoldRequest(TypedDict):
    hold: 'list[int]'


class HostedRequest(TypedDict):
    """What Cognito's hosted page gave the callback, and what the client kept meanwhile."""
    code: 'str'
    code_verifier: 'str'
    redirect_uri: 'str'


class Inbox(TypedDict):
    items: 'list[InboxItem]'
    next: 'str | None'
    names: 'dict[str, str]'
    tournament_names: 'dict[str, str]'


class InboxItem(TypedDict):
    match_id: 'str'
    version: 'int'
    status: 'Literal["waiting", "playing", "finished", "cancelled"]'
    rules: 'Rules'
    players: 'list[str]'
    updated_at: 'str'
    your_turn: 'bool'
    deadline: 'str | None'
    wins: 'list[int]'
    tournament_id: 'str | None'
    winner_id: 'str | None'
    turn_player_id: 'str | None'
    forfeit: 'Literal["resigned", "no_show", "timed_out", "disqualified"] | None'
    is_challenge: 'bool'
    paused: 'bool'
    missed_turn_ids: 'list[str]'
    invited: 'list[str]'
    declined: 'list[str]'
    cancel_reason: 'Literal["creator_left", "expired", "tournament_cancelled", "declined", "awarded", "overturned", "abandoned"] | None'
    ruling: 'Ruling | None'
    ruled_at: 'str | None'
    closes_at: 'str | None'


class JoinRequest(TypedDict):
    invite_code: NotRequired['str | None']
    nonce: NotRequired['str']


class JoiningView(TypedDict):
    """What a join would do, with the `invite_code` that the read was given. `refusal` is the code that it would get. `claims_row` if it would take a row of the roster. `takes_over` if this account would become the member whose link it is, and have their points. `leaves_points` if it would take only the row, while that member's points stay with them. `roster_name` is what everyone would then see the player as, with `show_roster_names`."""
    invitation: 'Literal["open", "personal", "used", "wrong"] | None'
    refusal: 'str | None'
    claims_row: 'bool'
    takes_over: 'bool'
    leaves_points: 'bool'
    roster_name: 'str | None'


class KeySet(TypedDict):
    keys: 'list[dict[str, str]]'


class KnockoutDrawn(TypedDict):
    """After the groups. `lines` is the bracket from top to bottom, with None for a bye."""
    seq: 'int'
    type: 'Literal["knockout_drawn"]'
    at: 'str'
    edition: 'int'
    stage: 'int'
    lines: 'list[int | None]'


class LeaderView(TypedDict):
    player_id: 'str'
    name: 'str | None'
    rating: 'float | None'
    rated_matches: 'int'
    bot: 'bool'
    rank: 'int'


class LeaderViewPage(TypedDict):
    items: 'list[LeaderView]'
    next: 'str | None'


class LeagueRow(TypedDict):
    """`member_id` lasts, and `player_id` is the member's present account. `points` includes the `adjustment`, which is all that organisers have given or taken. `editions` has those that the member took part in, oldest first."""
    member_id: 'int'
    player_id: 'str'
    rank: 'int'
    points: 'int'
    adjustment: 'int'
    titles: 'int'
    editions: 'list[EditionPoints]'


class LeagueRowPage(TypedDict):
    items: 'list[LeagueRow]'
    next: 'str | None'
    names: 'dict[str, str]'


class LinkCodeView(TypedDict):
    code: 'str'
    expires_in: 'int'


class LobbyItem(TypedDict):
    match_id: 'str'
    version: 'int'
    status: 'Literal["waiting", "playing", "finished", "cancelled"]'
    rules: 'Rules'
    players: 'list[str]'
    updated_at: 'str'
    id: 'str'


class LobbyItemPage(TypedDict):
    items: 'list[LobbyItem]'
    next: 'str | None'
    names: 'dict[str, str]'


class MatchCancelled(TypedDict):
    seq: 'int'
    type: 'Literal["match_cancelled"]'
    at: 'str'
    reason: 'Literal["creator_left", "expired", "tournament_cancelled", "declined", "awarded", "overturned", "abandoned"]'
    secret: 'str'


class MatchCreated(TypedDict):
    seq: 'int'
    type: 'Literal["match_created"]'
    at: 'str'
    format_version: 'int'
    match_id: 'str'
    rules: 'Rules'
    commitment: 'str'
    tournament_id: 'str | None'
    slot: 'int | None'
    visibility: 'Literal["unlisted", "public"]'
    stage: NotRequired['int | None']
    stage_name: NotRequired['Literal["groups", "third_place", "quarter_final", "semi_final", "final", "winners_final", "losers_round", "losers_final", "grand_final", "grand_final_replay"] | None']
    invited: NotRequired['list[str]']
    attempt: NotRequired['int']
    is_check: NotRequired['bool']
    closes_at: NotRequired['str | None']
    drawn_opener: NotRequired['int | None']


MatchEvent: TypeAlias = 'MatchCreated | PlayerJoined | PlayerLeft | ChallengeDeclined | MatchStarted | RoundOpened | BankRolled | DiceHeld | DiceRolled | TurnSettled | PlayoffOpened | RoundSettled | SeatForfeited | ClockPaused | ClockResumed | ClockExtended | MatchFinished | MatchCancelled'


class MatchEvents(TypedDict):
    """`hands` has what each roll on the page comes to, by `seq`, and `rounds` each round's end. `leaders` has the seats with the best hand so far, by the `seq` of each event that changes them."""
    items: 'list[MatchEvent]'
    next: 'str | None'
    names: 'dict[str, str]'
    hands: 'dict[str, HandView]'
    leaders: 'dict[str, list[int]]'
    rounds: 'list[RoundView]'


class MatchFinished(TypedDict):
    seq: 'int'
    type: 'Literal["match_finished"]'
    at: 'str'
    winner: 'int'
    secret: 'str'


class MatchMessage(TypedDict):
    """A message from the service, on the WebSocket."""
    type: 'Literal["match"]'
    id: 'str'
    version: 'int'
    events: 'list[MatchEvent]'
    match: 'MatchView'


class MatchOptions(TypedDict):
    """The options that a tournament's organiser chooses for all its matches."""
    game: 'Literal["poker_dice", "midnight", "high_dice", "under_over_seven"]'
    format: 'Literal["best_of", "first_to"]'
    length: 'int'
    straights: NotRequired['bool']
    kickers: NotRequired['bool']
    opener_sets_pace: NotRequired['bool']
    ante: 'int'
    turn_seconds: 'int'
    match_seconds: NotRequired['int | None']
    bank_seconds: NotRequired['int']


class MatchOptionsRequest(TypedDict):
    """The options that a tournament's organiser chooses for all its matches."""
    game: NotRequired['Literal["poker_dice", "midnight", "high_dice", "under_over_seven"]']
    format: NotRequired['Literal["best_of", "first_to"]']
    length: NotRequired['int']
    straights: NotRequired['bool']
    kickers: NotRequired['bool']
    opener_sets_pace: NotRequired['bool']
    ante: NotRequired['int']
    turn_seconds: NotRequired['int']
    match_seconds: NotRequired['int | None']
    bank_seconds: NotRequired['int']


class MatchResult(TypedDict):
    match: 'MatchView'
    events: 'list[MatchEvent]'


class MatchStarted(TypedDict):
    seq: 'int'
    type: 'Literal["match_started"]'
    at: 'str'
    players: 'list[str]'
    opener: 'int'


class MatchView(TypedDict):
    id: 'str'
    version: 'int'
    status: 'Literal["waiting", "playing", "finished", "cancelled"]'
    tournament_id: 'str | None'
    visibility: 'Literal["unlisted", "public"]'
    rules: 'Rules'
    seats: 'list[SeatView]'
    round: 'int'
    playoff: 'int'
    order: 'list[int]'
    pot: 'int'
    bank: NotRequired['int | None']
    bank_dice: NotRequired['list[int] | None']
    next_opener: 'int | None'
    turn: 'TurnView | None'
    last_round: 'RoundView | None'
    winner_id: 'str | None'
    commitment: 'str'
    secret: 'str | None'
    actions: 'list[str]'
    cancel_reason: 'Literal["creator_left", "expired", "tournament_cancelled", "declined", "awarded", "overturned", "abandoned"] | None'
    stage: 'int | None'
    stage_name: 'Literal["groups", "third_place", "quarter_final", "semi_final", "final", "winners_final", "losers_round", "losers_final", "grand_final", "grand_final_replay"] | None'
    paused: 'bool'
    seconds_left: NotRequired['int | None']
    invited: 'list[str]'
    declined: 'list[str]'
    leaders: 'list[int]'
    is_tie_break: 'bool'
    tie_break_rounds: 'list[int]'
    closes_at: 'str | None'
    excused_turns: 'list[int]'


class MemberLeft(TypedDict):
    seq: 'int'
    type: 'Literal["member_left"]'
    at: 'str'
    edition: 'int'
    player_id: 'str'


class MemberRemoved(TypedDict):
    seq: 'int'
    type: 'Literal["member_removed"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    player_id: 'str'


class MemberView(TypedDict):
    """`member_id` lasts, and `player_id` is their present account. `other_player_ids` are the other accounts whose points are theirs. `row` and `roster_name` are those on the roster, if any. `is_new` if they have no row and no result."""
    member_id: 'int'
    player_id: 'str'
    other_player_ids: 'list[str]'
    row: 'int | None'
    roster_name: 'str | None'
    invite_code: 'str'
    standing: 'Literal["invited", "uninvited", "left", "removed"]'
    is_barred: 'bool'
    is_new: 'bool'


class MemberViewPage(TypedDict):
    items: 'list[MemberView]'
    next: 'str | None'
    names: 'dict[str, str]'


class MembersCarriedOver(TypedDict):
    """What had changed in the edition before, since this one last heard of it."""
    seq: 'int'
    type: 'Literal["members_carried_over"]'
    at: 'str'
    edition: 'int'
    invited: 'list[str]'
    dropped: 'list[str]'
    claims: 'list[list[str | None]]'


class MergeRequest(TypedDict):
    """Each is any account of a member. `into_player_id` becomes the present one of both."""
    reason: NotRequired['str | None']
    from_player_id: 'str'
    into_player_id: 'str'


class MoveRequest(TypedDict):
    reason: NotRequired['str | None']
    starts_at: 'str'


class NameRequest(TypedDict):
    name: 'str'


class NamedMatch(TypedDict):
    """What a read gives. The response to a move has no names, and so does not wait for them."""
    id: 'str'
    version: 'int'
    status: 'Literal["waiting", "playing", "finished", "cancelled"]'
    tournament_id: 'str | None'
    visibility: 'Literal["unlisted", "public"]'
    rules: 'Rules'
    seats: 'list[SeatView]'
    round: 'int'
    playoff: 'int'
    order: 'list[int]'
    pot: 'int'
    bank: NotRequired['int | None']
    bank_dice: NotRequired['list[int] | None']
    next_opener: 'int | None'
    turn: 'TurnView | None'
    last_round: 'RoundView | None'
    winner_id: 'str | None'
    commitment: 'str'
    secret: 'str | None'
    actions: 'list[str]'
    cancel_reason: 'Literal["creator_left", "expired", "tournament_cancelled", "declined", "awarded", "overturned", "abandoned"] | None'
    stage: 'int | None'
    stage_name: 'Literal["groups", "third_place", "quarter_final", "semi_final", "final", "winners_final", "losers_round", "losers_final", "grand_final", "grand_final_replay"] | None'
    paused: 'bool'
    seconds_left: NotRequired['int | None']
    invited: 'list[str]'
    declined: 'list[str]'
    leaders: 'list[int]'
    is_tie_break: 'bool'
    tie_break_rounds: 'list[int]'
    closes_at: 'str | None'
    excused_turns: 'list[int]'
    names: 'dict[str, str]'
    tournament_name: 'str | None'
    ruling: 'Ruling | None'
    rematch: 'Rematch | None'
    join_refusal: 'str | None'


class NamedReview(TypedDict):
    items: 'list[Choice]'
    next: 'str | None'
    seats: 'list[SeatReview]'
    chart: 'list[Point]'
    names: 'dict[str, str]'


class NamedSeries(TypedDict):
    """What a read gives. `editions` are newest first, and `next` is the cursor for earlier ones."""
    id: 'str'
    version: 'int'
    name: 'str'
    present_id: 'str'
    present_number: 'int'
    latest_id: 'str'
    edition_count: 'int'
    end_reason: 'Literal["organiser", "too_few_entrants"] | None'
    next_starts_at: 'str | None'
    dates: 'list[DateView]'
    skipped_dates: 'list[str]'
    repeat_days: 'int | None'
    time_zone: 'str | None'
    series_points: 'list[int]'
    points_past_the_list: 'int'
    counted_editions: 'int | None'
    show_roster_names: 'bool'
    seasons: 'list[SeasonView]'
    is_organiser: 'bool'
    actions: 'list[Literal["leave", "skip", "end", "next"]]'
    editions: 'list[EditionView]'
    next: 'str | None'
    names: 'dict[str, str]'


class NamedTournament(TypedDict):
    """What a read gives. `schedule` has the stages that are drawn so far."""
    id: 'str'
    version: 'int'
    name: 'str'
    organiser_id: 'str'
    format: 'Literal["single_elimination", "double_elimination", "round_robin", "swiss", "groups_then_knockout"]'
    status: 'Literal["registering", "playing", "finished", "cancelled"]'
    visibility: 'Literal["unlisted", "public"]'
    entrant_count: 'int'
    capacity: 'int'
    starts_at: 'str | None'
    created_at: 'str'
    winner_id: 'str | None'
    is_full: 'bool'
    series_id: 'str | None'
    number: 'int | None'
    previous_id: 'str | None'
    next_id: 'str | None'
    started_at: 'str | None'
    start_when_full: 'bool'
    table_size: 'int'
    rounds: 'int | None'
    stages: 'int | None'
    fewer_stages_because: 'Literal["too_few_entrants", "withdrawals", "no_pairing"] | None'
    seeding: 'Literal["random", "rating", "join_order"]'
    match: 'MatchOptions'
    invite_code: NotRequired['str | None']
    actions: 'list[str]'
    is_organiser: 'bool'
    cancel_reason: 'Literal["organiser", "too_few_entrants", "expired", "operator"] | None'
    me: 'OwnEntry | None'
    description: 'str'
    group_size: 'int | None'
    advance: 'int | None'
    third_place: 'bool'
    final: 'MatchOptions | None'
    stage_seconds: 'int | None'
    paused: 'bool'
    resumes_at: 'str | None'
    correctable_until: 'str | None'
    unclaimed_places: 'int'
    organisers: 'list[OrganiserView]'
    announcements: 'list[AnnouncementView]'
    commitment: 'str | None'
    draw_secret: 'str | None'
    repeat_days: 'int | None'
    time_zone: 'str | None'
    series_points: 'list[int] | None'
    counted_editions: 'int | None'
    show_roster_names: 'bool'
    bots: 'int'
    is_invited: 'bool'
    is_former_member: 'bool'
    names: 'dict[str, str]'
    schedule: 'list[StageView]'
    seeded_ids: 'list[str]'
    hand_seeded_ids: 'list[str]'
    groups: 'int'
    joining: 'JoiningView'


class NewMatch(TypedDict):
    game: NotRequired['Literal["poker_dice", "midnight", "high_dice", "under_over_seven"]']
    format: NotRequired['Literal["best_of", "first_to"]']
    length: NotRequired['int']
    straights: NotRequired['bool']
    kickers: NotRequired['bool']
    opener_sets_pace: NotRequired['bool']
    ante: NotRequired['int']
    turn_seconds: NotRequired['int']
    match_seconds: NotRequired['int | None']
    bank_seconds: NotRequired['int']
    seats: NotRequired['int']
    visibility: NotRequired['Literal["unlisted", "public"]']
    bots: NotRequired['int']
    invite: NotRequired['list[str]']


class NewMemberRequest(TypedDict):
    reason: NotRequired['str | None']
    name: 'str'
    seed: NotRequired['int | None']


class NextEditionOpened(TypedDict):
    """Only format version 3 has `opened_by` and `settings`."""
    seq: 'int'
    type: 'Literal["next_edition_opened"]'
    at: 'str'
    edition: 'int'
    next_id: 'str'
    opened_by: 'str | None'
    settings: NotRequired['Settings | None']


class NoFields(TypedDict):
    """Send an empty object, or no body."""


class OrganiserAdded(TypedDict):
    seq: 'int'
    type: 'Literal["organiser_added"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    player_id: 'str'


class OrganiserRemoved(TypedDict):
    seq: 'int'
    type: 'Literal["organiser_removed"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    player_id: 'str'


class OrganiserRequest(TypedDict):
    """With `owner`, the caller hands the tournament over, and stays on as a co-organiser."""
    reason: NotRequired['str | None']
    owner: NotRequired['bool']


class OrganiserView(TypedDict):
    player_id: 'str'
    is_owner: 'bool'
    plays: 'bool'


class Origin(TypedDict):
    """What an edition has from its series as it opens."""
    series_id: 'str'
    number: 'int'
    opened_by: 'str | None'
    co_organiser_ids: 'list[str]'
    roster_home: 'str'
    roster_id: 'str'
    places: 'list[list[int | None]]'
    rhythm_from: 'str | None'
    skipped_dates: 'list[str]'
    empty_before: 'int'


class OwnEntry(TypedDict):
    """The caller's place in a tournament. `slot` is the one that most needs them, or else their next, and `match_id` its match once that can be played. `until` is when `state` is due to change: the start, the close of that match, or the opening of their next. It is null if that has no date, and in a pause. `waiting_for` has the slots that decide their next opponent. `reason` is the organiser's, for disqualifying them."""
    status: 'Literal["active", "eliminated", "withdrawn", "disqualified"]'
    state: 'Literal["invited", "entered", "to_play", "waiting", "through", "out", "placed", "champion", "withdrawn", "removed", "cancelled"]'
    until: 'str | None'
    rank: 'int | None'
    rank_is_final: 'bool'
    group: 'int | None'
    group_rank: 'int | None'
    slot: 'int | None'
    stage: 'int | None'
    stage_name: 'Literal["groups", "third_place", "quarter_final", "semi_final", "final", "winners_final", "losers_round", "losers_final", "grand_final", "grand_final_replay"] | None'
    match_id: 'str | None'
    your_turn: 'bool'
    deadline: 'str | None'
    open_match_ids: 'list[str]'
    opponent_ids: 'list[str]'
    waiting_for: 'list[int]'
    awaits: 'list[AwaitedSlot]'
    awaited: 'int'
    has_bye: 'bool'
    ruling: 'ChangeView | None'
    was_absent: 'bool'
    reason: 'str | None'
    rejoins_left: 'int'
    opens_at: 'str | None'
    closes_at: 'str | None'


class OwnRankView(TypedDict):
    """`rank` is null outside the top 1,000."""
    player_id: 'str'
    name: 'str | None'
    rating: 'float | None'
    rated_matches: 'int'
    bot: 'bool'
    language: 'Literal["en", "nb"] | None'
    is_guest: 'bool'
    has_recovery_code: 'bool'
    rank: 'int | None'


class OwnSummary(TypedDict):
    """`state` is the caller's. Once the tournament is over, only a champion's is given."""
    id: 'str'
    version: 'int'
    name: 'str'
    organiser_id: 'str'
    format: 'Literal["single_elimination", "double_elimination", "round_robin", "swiss", "groups_then_knockout"]'
    status: 'Literal["registering", "playing", "finished", "cancelled"]'
    visibility: 'Literal["unlisted", "public"]'
    entrant_count: 'int'
    capacity: 'int'
    starts_at: 'str | None'
    created_at: 'str'
    winner_id: 'str | None'
    is_full: 'bool'
    series_id: 'str | None'
    number: 'int | None'
    previous_id: 'str | None'
    next_id: 'str | None'
    started_at: 'str | None'
    state: 'Literal["invited", "entered", "to_play", "waiting", "through", "out", "placed", "champion", "withdrawn", "removed", "cancelled"] | None'


class OwnSummaryPage(TypedDict):
    items: 'list[OwnSummary]'
    next: 'str | None'
    names: 'dict[str, str]'


class OwnView(TypedDict):
    player_id: 'str'
    name: 'str | None'
    rating: 'float | None'
    rated_matches: 'int'
    bot: 'bool'
    language: 'Literal["en", "nb"] | None'
    is_guest: 'bool'
    has_recovery_code: 'bool'


class OwnerChanged(TypedDict):
    seq: 'int'
    type: 'Literal["owner_changed"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    player_id: 'str'


class PayoutRule(TypedDict):
    """What a win against the bank pays. A loss costs one ante."""
    bet: 'Literal["under", "seven", "over"] | None'
    wins: 'int'
    antes: 'int'


class PayoutView(TypedDict):
    """A loss has no `wins`, and its `chips` are below 0."""
    wins: 'int'
    chips: 'int'


class Ping(TypedDict):
    """A message to the service, on the WebSocket."""
    action: 'Literal["ping"]'


class PlaceAssigned(TypedDict):
    """The entrant gives up any other place."""
    seq: 'int'
    type: 'Literal["place_assigned"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    place: 'int'
    player_id: 'str'


class PlaceClaimed(TypedDict):
    seq: 'int'
    type: 'Literal["place_claimed"]'
    at: 'str'
    edition: 'int'
    place: 'int'
    player_id: 'str'


class PlaceFreed(TypedDict):
    """`player_id` is who had it."""
    seq: 'int'
    type: 'Literal["place_freed"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    place: 'int'
    player_id: 'str'


class PlayerJoined(TypedDict):
    seq: 'int'
    type: 'Literal["player_joined"]'
    at: 'str'
    player_id: 'str'
    nonce: NotRequired['str']


class PlayerLeft(TypedDict):
    seq: 'int'
    type: 'Literal["player_left"]'
    at: 'str'
    player_id: 'str'


class PlayerView(TypedDict):
    player_id: 'str'
    name: 'str | None'
    rating: 'float | None'
    rated_matches: 'int'
    bot: 'bool'


class PlayerViewPage(TypedDict):
    items: 'list[PlayerView]'
    next: 'str | None'


class PlayoffOpened(TypedDict):
    seq: 'int'
    type: 'Literal["playoff_opened"]'
    at: 'str'
    order: 'list[int]'


class Point(TypedDict):
    """The chance that `seat` had of winning the round just after its roll."""
    seq: 'int'
    round: 'int'
    seat: 'int'
    chance: 'float'


class Pong(TypedDict):
    """A message from the service, on the WebSocket."""
    type: 'Literal["pong"]'


class Problem(TypedDict):
    """`field` names what was invalid. `version` is that of the log that refused. `fault` tells apart the causes of one `code`, and `params` has the values that `detail` names."""
    type: 'str'
    title: 'str'
    status: 'int'
    code: 'str'
    detail: 'str'
    field: NotRequired['str | None']
    fault: NotRequired['str | None']
    params: NotRequired['dict[str, str | int] | None']
    version: NotRequired['int | None']
    match_id: NotRequired['str | None']


class ProfileRequest(TypedDict):
    """A field that is left out stays as it is. `expected_name` is the one that `name` replaces."""
    expected_name: NotRequired['str | None']
    name: NotRequired['str']
    language: NotRequired['Literal["en", "nb"]']
    bot: NotRequired['bool']


class PushData(TypedDict):
    """The data of a push by APNs or Web Push."""
    type: 'Literal["challenge", "your_turn", "deadline_near", "missed_turn", "match_over", "tournament_started", "next_match", "eliminated", "champion", "announcement", "result_overturned", "invitation", "series_ended", "member_removed", "chat_gone"]'
    id: 'str'
    version: 'int'


class QuickMatchRequest(TypedDict):
    nonce: NotRequired['str']
    game: NotRequired['Literal["poker_dice", "midnight", "high_dice", "under_over_seven"]']


class ReasonRequest(TypedDict):
    reason: NotRequired['str | None']


class RecoveryCodeRequest(TypedDict):
    """A `preview` changes nothing. It shows the code that its Idempotency-Key will put in force."""
    preview: NotRequired['bool']


class RecoveryCodeView(TypedDict):
    code: 'str'


class RefreshRequest(TypedDict):
    refresh_token: NotRequired['str | None']


class RefreshedView(TypedDict):
    access_token: 'str'
    expires_in: 'int'
    player_id: 'str'


class ReinstateRequest(TypedDict):
    player_id: 'str'
    reason: 'str'


class Rematch(TypedDict):
    """The reader has `asked`, or has been `offered` one. `refusal` is the code that asking gets. `offered_by` and `declined_by` are those of the latest offer."""
    state: 'Literal["available", "asked", "offered", "playing", "refused"]'
    match_id: 'str | None'
    refusal: 'str | None'
    offered_by: 'str | None'
    declined_by: 'list[str]'


class RenameRequest(TypedDict):
    reason: NotRequired['str | None']
    name: 'str'


class ReportRequest(TypedDict):
    """Give one of the two ids."""
    player_id: NotRequired['str | None']
    tournament_id: NotRequired['str | None']
    reason: 'str'


class ResignRequest(TypedDict):
    """With `expected_status`, it is refused unless the match still has that status."""
    expected_status: NotRequired['Literal["waiting", "playing"] | None']


class ResultAwarded(TypedDict):
    """If the slot had a result, this overturns it. If not, `idle` had made no move in its match."""
    seq: 'int'
    type: 'Literal["result_awarded"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    slot: 'int'
    winner: 'int'
    idle: NotRequired['list[int]']


class ResultRecorded(TypedDict):
    """`idle` made no move in the match, and `no_shows` forfeited it for that. Both from rules 4."""
    seq: 'int'
    type: 'Literal["result_recorded"]'
    at: 'str'
    edition: 'int'
    slot: 'int'
    winner: 'int'
    rounds_won: 'list[int]'
    by_forfeit: 'bool'
    idle: NotRequired['list[int]']
    no_shows: NotRequired['list[int]']


class RollRequest(TypedDict):
    hold: NotRequired['list[int] | None']
    nonce: NotRequired['str']
    bet: NotRequired['Literal["under", "seven", "over"] | None']


class RosterItem(TypedDict):
    """`player_id` is the entrant who holds the row, and `status` is theirs. Null if it is free."""
    name: 'str'
    seed: 'int | None'
    invite_code: 'str'
    player_id: 'str | None'
    status: 'Literal["active", "eliminated", "withdrawn", "disqualified"] | None'
    row: 'int'
    holder_id: 'str | None'
    passes_on_points: 'bool'


class RosterItemPage(TypedDict):
    items: 'list[RosterItem]'
    next: 'str | None'
    names: 'dict[str, str]'


class RosterLoaded(TypedDict):
    """The names and codes are kept outside the log. `places` has each one's number and seed."""
    seq: 'int'
    type: 'Literal["roster_loaded"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    roster_id: 'str'
    places: 'list[list[int | None]]'


class RosterPreview(TypedDict):
    """The file loads if it has no `doubts`, no `faults` and no `refusal`. To settle the doubts, send `name_columns`, `seed_column` and `heading_row` back, as they are or changed. In the last two, 0 stands for none. A fault must be mended in the file, or its row named in `leave_out`. `refusal` is what the tournament has against it, such as too little room. `removed` would lose their rows."""
    columns: 'list[FileColumn]'
    name_columns: 'list[int]'
    seed_column: 'int'
    heading_row: 'int'
    rows: 'list[FileMember]'
    removed: 'list[str]'
    removed_rows: 'list[int]'
    doubts: 'list[FileRemark]'
    faults: 'list[FileRemark]'
    refusal: 'str | None'
    problem: 'Problem | None'


class RosterUpload(TypedDict):
    """`items` is the roster as it now stands. `left_out` are the file's rows that are no members. Each list of remarks stops at 100."""
    items: 'list[RosterItem]'
    next: 'str | None'
    left_out: 'list[FileRemark]'
    preview: 'RosterPreview | None'


class RoundOpened(TypedDict):
    seq: 'int'
    type: 'Literal["round_opened"]'
    at: 'str'
    round: 'int'
    order: 'list[int]'
    pot: 'int'


class RoundSettled(TypedDict):
    seq: 'int'
    type: 'Literal["round_settled"]'
    at: 'str'
    round: 'int'
    winners: 'list[int]'
    chips: 'list[int]'


class RoundView(TypedDict):
    round: 'int'
    winners: 'list[int]'
    hands: 'list[SeatHandView]'
    bank_dice: NotRequired['list[int] | None']


class RowView(TypedDict):
    """A row of the series' roster, with its personal code."""
    row: 'int'
    name: 'str'
    seed: 'int | None'
    invite_code: 'str'


class Rules(TypedDict):
    game: 'Literal["poker_dice", "midnight", "high_dice", "under_over_seven"]'
    format: 'Literal["best_of", "first_to"]'
    length: 'int'
    straights: NotRequired['bool']
    kickers: NotRequired['bool']
    opener_sets_pace: NotRequired['bool']
    ante: 'int'
    turn_seconds: 'int'
    match_seconds: NotRequired['int | None']
    bank_seconds: NotRequired['int']
    seats: 'int'


class Ruling(TypedDict):
    """An organiser's result. It stands in place of the match's own, which its log keeps."""
    type: 'Literal["awarded", "overturned"]'
    winner_id: 'str'
    at: 'str'


class SeasonRequest(TypedDict):
    reason: NotRequired['str | None']
    name: 'str'


class SeasonView(TypedDict):
    """The first has no name. One that is over keeps the points that it had."""
    number: 'int'
    name: 'str | None'
    series_points: 'list[int]'
    points_past_the_list: 'int'
    counted_editions: 'int | None'


class SeatForfeited(TypedDict):
    seq: 'int'
    type: 'Literal["seat_forfeited"]'
    at: 'str'
    seat: 'int'
    reason: 'Literal["resigned", "no_show", "timed_out", "disqualified"]'


class SeatHandView(TypedDict):
    dice: 'list[int]'
    category: 'Category | None'
    score: NotRequired['int | None']
    bet: NotRequired['Literal["under", "seven", "over"] | None']
    seat: 'int'
    deciding: 'list[int]'
    payout: NotRequired['PayoutView | None']


class SeatRequest(TypedDict):
    """The nonce goes into the lot for the first turn, if the caller joins another's match."""
    nonce: NotRequired['str']


class SeatReview(TypedDict):
    """In rounds: the chance that the seat's own rolls added, and that its choices gave away."""
    seat: 'int'
    player_id: 'str'
    luck: 'float'
    chance_lost: 'float'


class SeatView(TypedDict):
    seat: 'int'
    player_id: 'str'
    wins: 'int'
    chips: 'int'
    active: 'bool'
    hand: 'HandView | None'
    forfeit: 'Literal["resigned", "no_show", "timed_out", "disqualified"] | None'
    missed_last_turn: 'bool'
    bank_seconds: 'int'
    sits_out: 'bool'


class SeedsRequest(TypedDict):
    """Best first. Entrants who are left out come after them, by the tournament's `seeding`."""
    player_ids: 'list[str]'


class SeedsSet(TypedDict):
    seq: 'int'
    type: 'Literal["seeds_set"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    entrants: 'list[int]'


class SeriesBegun(TypedDict):
    """It is now the first edition of one. A series option in its settings says so too."""
    seq: 'int'
    type: 'Literal["series_begun"]'
    at: 'str'
    edition: 'int'


class SeriesChange(TypedDict):
    """`type` is its event's. `player_id` is whom it is about, and in a merge who has the points."""
    seq: 'int'
    at: 'str'
    type: 'str'
    author_id: 'str | None'
    reason: 'str'
    player_id: 'str | None'
    from_player_id: 'str | None'
    points: 'int | None'
    season: 'int | None'
    name: 'str | None'
    date: 'str | None'
    starts_at: 'str | None'
    number: 'int | None'
    row: 'int | None'


class SeriesChangePage(TypedDict):
    items: 'list[SeriesChange]'
    next: 'str | None'
    names: 'dict[str, str]'


class SeriesEnded(TypedDict):
    """It has no author if too many editions in a row had too few entrants."""
    seq: 'int'
    type: 'Literal["series_ended"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']


class SeriesView(TypedDict):
    """Its name and options are those of the editions to come. `present_id` is the one to join."""
    id: 'str'
    version: 'int'
    name: 'str'
    present_id: 'str'
    present_number: 'int'
    latest_id: 'str'
    edition_count: 'int'
    end_reason: 'Literal["organiser", "too_few_entrants"] | None'
    next_starts_at: 'str | None'
    dates: 'list[DateView]'
    skipped_dates: 'list[str]'
    repeat_days: 'int | None'
    time_zone: 'str | None'
    series_points: 'list[int]'
    points_past_the_list: 'int'
    counted_editions: 'int | None'
    show_roster_names: 'bool'
    seasons: 'list[SeasonView]'
    is_organiser: 'bool'
    actions: 'list[Literal["leave", "skip", "end", "next"]]'


class SessionView(TypedDict):
    id: 'str'
    current: 'bool'
    device: 'str'
    last_seen_at: 'str'


class SessionViewPage(TypedDict):
    items: 'list[SessionView]'
    next: 'str | None'


class Settings(TypedDict):
    name: 'str'
    format: 'Literal["single_elimination", "double_elimination", "round_robin", "swiss", "groups_then_knockout"]'
    capacity: NotRequired['int | None']
    starts_at: NotRequired['str | None']
    start_when_full: NotRequired['bool']
    table_size: 'int'
    rounds: NotRequired['int | None']
    seeding: 'Literal["random", "rating", "join_order"]'
    visibility: 'Literal["unlisted", "public"]'
    match: 'MatchOptions'
    description: NotRequired['str']
    group_size: NotRequired['int | None']
    advance: NotRequired['int | None']
    third_place: NotRequired['bool']
    final: NotRequired['MatchOptions | None']
    stage_seconds: NotRequired['int | None']
    repeat_days: NotRequired['int | None']
    time_zone: NotRequired['str | None']
    series_points: NotRequired['list[int] | None']
    counted_editions: NotRequired['int | None']
    show_roster_names: NotRequired['bool']
    bots: NotRequired['int']


class SettingsRequest(TypedDict):
    name: 'str'
    format: 'Literal["single_elimination", "double_elimination", "round_robin", "swiss", "groups_then_knockout"]'
    capacity: NotRequired['int | None']
    starts_at: NotRequired['str | None']
    start_when_full: NotRequired['bool']
    table_size: NotRequired['int']
    rounds: NotRequired['int | None']
    seeding: NotRequired['Literal["random", "rating", "join_order"]']
    visibility: NotRequired['Literal["unlisted", "public"]']
    match: NotRequired['MatchOptionsRequest']
    description: NotRequired['str']
    group_size: NotRequired['int | None']
    advance: NotRequired['int | None']
    third_place: NotRequired['bool']
    final: NotRequired['MatchOptionsRequest | None']
    stage_seconds: NotRequired['int | None']
    repeat_days: NotRequired['int | None']
    time_zone: NotRequired['str | None']
    series_points: NotRequired['list[int] | None']
    counted_editions: NotRequired['int | None']
    show_roster_names: NotRequired['bool']
    bots: NotRequired['int']


class Signature(TypedDict):
    """A compact JWS over the log's events from 1 to `version`."""
    id: 'str'
    version: 'int'
    signature: 'str'


class SkipRequest(TypedDict):
    """`date` is in the series' time zone. With none, it is the next, whichever that is by then."""
    reason: NotRequired['str | None']
    date: NotRequired['str | None']


class SlotExtended(TypedDict):
    """With no `player_id`, the time is for whoever has the turn."""
    seq: 'int'
    type: 'Literal["slot_extended"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    slot: 'int'
    seconds: 'int'
    player_id: NotRequired['str | None']


class SlotView(TypedDict):
    slot: 'int'
    stage: 'int'
    bracket: 'Literal["main", "losers", "final", "third_place"]'
    players: 'list[str | None]'
    status: 'Literal["pending", "playing", "finished", "bye", "cancelled"]'
    match_id: 'str | None'
    winner_id: 'str | None'
    rounds_won: 'list[int] | None'
    by_forfeit: 'bool'
    winner_to: 'int | None'
    loser_to: 'int | None'
    stage_name: 'Literal["groups", "third_place", "quarter_final", "semi_final", "final", "winners_final", "losers_round", "losers_final", "grand_final", "grand_final_replay"] | None'
    feeders: 'list[FeederView | None]'
    seeds: 'list[int | None]'
    group: 'int | None'
    awarded: 'bool'
    opens_at: 'str | None'
    closes_at: 'str | None'
    overturned: 'bool'
    vacated_by: 'list[str]'
    actions: 'list[Literal["extend", "award", "overturn"]]'
    can_win: 'list[str]'


class SlotViewPage(TypedDict):
    items: 'list[SlotView]'
    next: 'str | None'
    names: 'dict[str, str]'


class StageOpened(TypedDict):
    """The period of a dated stage has begun."""
    seq: 'int'
    type: 'Literal["stage_opened"]'
    at: 'str'
    edition: 'int'
    stage: 'int'


class StagePaired(TypedDict):
    """A stage that could not be drawn at the start. A table of one is a bye."""
    seq: 'int'
    type: 'Literal["stage_paired"]'
    at: 'str'
    edition: 'int'
    stage: 'int'
    tables: 'list[list[int]]'


class StageView(TypedDict):
    """One bracket's part of a stage. `open` of its slots are being played."""
    stage: 'int'
    bracket: 'Literal["main", "losers", "final", "third_place"]'
    stage_name: 'Literal["groups", "third_place", "quarter_final", "semi_final", "final", "winners_final", "losers_round", "losers_final", "grand_final", "grand_final_replay"] | None'
    slots: 'int'
    open: 'int'
    unsettled: 'int'


class StandingView(TypedDict):
    rank: 'int'
    player_id: 'str'
    status: 'Literal["active", "eliminated", "withdrawn", "disqualified"]'
    seed: 'int | None'
    wins: 'int'
    losses: 'int'
    byes: 'int'
    round_difference: 'int'
    stage_reached: 'int | None'
    sonneborn_berger: 'int | None'
    buchholz: 'int | None'
    buchholz_exact: 'float | None'
    group: 'int | None'
    group_rank: 'int | None'
    luck: 'float | None'
    skill: 'float | None'
    unplayed: 'int'
    in_hand: 'int'
    struck_out: 'bool'


class StandingViewPage(TypedDict):
    """`ranked_by` names the columns that decide the order, the weightiest first."""
    items: 'list[StandingView]'
    next: 'str | None'
    names: 'dict[str, str]'
    previous: 'str | None'
    ranked_by: 'list[Literal["stage_reached", "losses", "group_rank", "wins", "in_hand", "sonneborn_berger", "buchholz_exact", "round_difference", "seed"]]'


class TicketView(TypedDict):
    ticket: 'str'
    expires_in: 'int'


class TieBreakTerm(TypedDict):
    """What one opponent adds to a tie-break. With none, it is what the unplayed stages add."""
    player_id: 'str | None'
    points: 'float'


class TokenRequest(TypedDict):
    token: 'str'


class TournamentCancelled(TypedDict):
    seq: 'int'
    type: 'Literal["tournament_cancelled"]'
    at: 'str'
    edition: 'int'
    reason: 'Literal["organiser", "too_few_entrants", "expired", "operator"]'


class TournamentCreated(TypedDict):
    seq: 'int'
    type: 'Literal["tournament_created"]'
    at: 'str'
    edition: 'int'
    format_version: 'int'
    tournament_id: 'str'
    organiser_id: 'str'
    settings: 'Settings'
    commitment: NotRequired['str | None']
    origin: NotRequired['Origin | None']


class TournamentEdited(TypedDict):
    """In format version 1 only three settings could change, and it had no `settings`."""
    seq: 'int'
    type: 'Literal["tournament_edited"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']
    name: 'str'
    starts_at: 'str | None'
    capacity: 'int | None'
    settings: NotRequired['Settings | None']


TournamentEvent: TypeAlias = 'TournamentCreated | TournamentEdited | EntrantJoined | EntrantWithdrew | EntrantDisqualified | TournamentStarted | StagePaired | ResultRecorded | RosterLoaded | PlaceClaimed | PlaceAssigned | PlaceFreed | SeedsSet | StageOpened | KnockoutDrawn | TournamentPaused | TournamentResumed | SlotExtended | ResultAwarded | EntrantReinstated | OrganiserAdded | OrganiserRemoved | OwnerChanged | AnnouncementMade | TournamentFinished | TournamentTakenDown | TournamentCancelled | SeriesBegun | NextEditionOpened | MembersCarriedOver | MemberLeft | MemberRemoved | DateSkipped | SeriesEnded'


class TournamentEvents(TypedDict):
    items: 'list[TournamentEvent]'
    next: 'str | None'
    names: 'dict[str, str]'


class TournamentFinished(TypedDict):
    """`ranking` names the rules of its standings, so that better ones never change a result."""
    seq: 'int'
    type: 'Literal["tournament_finished"]'
    at: 'str'
    edition: 'int'
    winner: 'int | None'
    ranking: 'Literal["original", "unplayed_adjusted"]'


class TournamentMessage(TypedDict):
    """A message from the service, on the WebSocket."""
    type: 'Literal["tournament"]'
    id: 'str'
    version: 'int'


class TournamentPaused(TypedDict):
    seq: 'int'
    type: 'Literal["tournament_paused"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']


class TournamentResult(TypedDict):
    tournament: 'TournamentView'
    events: 'list[TournamentEvent]'


class TournamentResumed(TypedDict):
    """It has no author if the pause ran out."""
    seq: 'int'
    type: 'Literal["tournament_resumed"]'
    at: 'str'
    edition: 'int'
    author_id: NotRequired['str | None']
    reason: NotRequired['str']


class TournamentStarted(TypedDict):
    """`recipe` names the draw that gives the slots from `seeds`."""
    seq: 'int'
    type: 'Literal["tournament_started"]'
    at: 'str'
    edition: 'int'
    seeds: 'list[int]'
    recipe: 'str'
    secret: NotRequired['str | None']


class TournamentSummary(TypedDict):
    id: 'str'
    version: 'int'
    name: 'str'
    organiser_id: 'str'
    format: 'Literal["single_elimination", "double_elimination", "round_robin", "swiss", "groups_then_knockout"]'
    status: 'Literal["registering", "playing", "finished", "cancelled"]'
    visibility: 'Literal["unlisted", "public"]'
    entrant_count: 'int'
    capacity: 'int'
    starts_at: 'str | None'
    created_at: 'str'
    winner_id: 'str | None'
    is_full: 'bool'
    series_id: 'str | None'
    number: 'int | None'
    previous_id: 'str | None'
    next_id: 'str | None'
    started_at: 'str | None'


class TournamentSummaryPage(TypedDict):
    items: 'list[TournamentSummary]'
    next: 'str | None'
    names: 'dict[str, str]'


class TournamentTakenDown(TypedDict):
    seq: 'int'
    type: 'Literal["tournament_taken_down"]'
    at: 'str'
    edition: 'int'


class TournamentView(TypedDict):
    """`stages` is known from the start on. `fewer_stages_because` says why it is under `rounds`."""
    id: 'str'
    version: 'int'
    name: 'str'
    organiser_id: 'str'
    format: 'Literal["single_elimination", "double_elimination", "round_robin", "swiss", "groups_then_knockout"]'
    status: 'Literal["registering", "playing", "finished", "cancelled"]'
    visibility: 'Literal["unlisted", "public"]'
    entrant_count: 'int'
    capacity: 'int'
    starts_at: 'str | None'
    created_at: 'str'
    winner_id: 'str | None'
    is_full: 'bool'
    series_id: 'str | None'
    number: 'int | None'
    previous_id: 'str | None'
    next_id: 'str | None'
    started_at: 'str | None'
    start_when_full: 'bool'
    table_size: 'int'
    rounds: 'int | None'
    stages: 'int | None'
    fewer_stages_because: 'Literal["too_few_entrants", "withdrawals", "no_pairing"] | None'
    seeding: 'Literal["random", "rating", "join_order"]'
    match: 'MatchOptions'
    invite_code: NotRequired['str | None']
    actions: 'list[str]'
    is_organiser: 'bool'
    cancel_reason: 'Literal["organiser", "too_few_entrants", "expired", "operator"] | None'
    me: 'OwnEntry | None'
    description: 'str'
    group_size: 'int | None'
    advance: 'int | None'
    third_place: 'bool'
    final: 'MatchOptions | None'
    stage_seconds: 'int | None'
    paused: 'bool'
    resumes_at: 'str | None'
    correctable_until: 'str | None'
    unclaimed_places: 'int'
    organisers: 'list[OrganiserView]'
    announcements: 'list[AnnouncementView]'
    commitment: 'str | None'
    draw_secret: 'str | None'
    repeat_days: 'int | None'
    time_zone: 'str | None'
    series_points: 'list[int] | None'
    counted_editions: 'int | None'
    show_roster_names: 'bool'
    bots: 'int'
    is_invited: 'bool'
    is_former_member: 'bool'


class TreeHeading(TypedDict):
    """It stands above that row."""
    column: 'int'
    row: 'float'
    stage: 'int'
    stage_name: 'Literal["groups", "third_place", "quarter_final", "semi_final", "final", "winners_final", "losers_round", "losers_final", "grand_final", "grand_final_replay"] | None'


class TreeLine(TypedDict):
    """`path` says that the player who was asked for went this way, or would by winning."""
    start: 'TreePoint'
    end: 'TreePoint'
    takes: 'Literal["winner", "loser"]'
    path: 'Literal["taken", "ahead"] | None'


class TreeNode(TypedDict):
    column: 'int'
    row: 'float'
    slot: 'int'
    stage: 'int'
    bracket: 'Literal["main", "losers", "final", "third_place"]'
    players: 'list[str | None]'
    status: 'Literal["pending", "playing", "finished", "bye", "cancelled"]'
    match_id: 'str | None'
    winner_id: 'str | None'
    rounds_won: 'list[int] | None'
    by_forfeit: 'bool'
    winner_to: 'int | None'
    loser_to: 'int | None'
    stage_name: 'Literal["groups", "third_place", "quarter_final", "semi_final", "final", "winners_final", "losers_round", "losers_final", "grand_final", "grand_final_replay"] | None'
    feeders: 'list[FeederView | None]'
    seeds: 'list[int | None]'
    group: 'int | None'
    awarded: 'bool'
    opens_at: 'str | None'
    closes_at: 'str | None'
    overturned: 'bool'
    vacated_by: 'list[str]'
    actions: 'list[Literal["extend", "award", "overturn"]]'
    can_win: 'list[str]'


class TreePoint(TypedDict):
    column: 'int'
    row: 'float'


class TreeView(TypedDict):
    """`items` and `lines` are those in the rows that were asked for, from `top` on. `columns` and `rows` are the size of the whole, and `seats` the most players in a slot. `focus` is the player's next or last match, or else the first that is in play, or else the last. Larger tables are dealt a stage at a time, and `undrawn` is where the next stage will stand."""
    columns: 'int'
    rows: 'float'
    seats: 'int'
    top: 'int'
    focus: 'TreePoint | None'
    undrawn: 'TreePoint | None'
    headings: 'list[TreeHeading]'
    items: 'list[TreeNode]'
    lines: 'list[TreeLine]'
    names: 'dict[str, str]'


class TrialAward(TypedDict):
    slot: 'int'
    winner_id: 'str'


class TrialRequest(TypedDict):
    """Give one of these. `reinstate` and `disqualify` take a player's id."""
    award: NotRequired['TrialAward | None']
    reinstate: NotRequired['str | None']
    disqualify: NotRequired['str | None']
    edit: NotRequired['EditRequest | None']


class TurnSettled(TypedDict):
    seq: 'int'
    type: 'Literal["turn_settled"]'
    at: 'str'
    seat: 'int'
    dice: 'list[int]'
    category: 'str | None'
    score: NotRequired['int | None']
    timed_out: 'bool'


class TurnView(TypedDict):
    seat: 'int'
    player_id: 'str'
    dice: 'list[int] | None'
    held: 'list[int]'
    locked: NotRequired['list[int] | None']
    bets: NotRequired['list[Literal["under", "seven", "over"]] | None']
    rolls_left: 'int'
    deadline: 'str'
    hand: 'HandView | None'
    no_roll_because: 'str | None'
    pace_set_by: 'int | None'
    sets_pace: 'bool'


class UnwatchRequest(TypedDict):
    """A message to the service, on the WebSocket."""
    action: 'Literal["unwatch"]'
    id: 'str'


class Unwatched(TypedDict):
    """A message from the service, on the WebSocket."""
    type: 'Literal["unwatched"]'
    id: 'str'


class WatchRequest(TypedDict):
    """A message to the service, on the WebSocket."""
    action: 'Literal["watch"]'
    id: 'str'


class WebhookRequest(TypedDict):
    url: 'str'
    language: NotRequired['Literal["en", "nb"] | None']
    site: NotRequired['str | None']


class WebhookView(TypedDict):
    """It is `gone` once the chat refuses it, or the one who set it is no longer an organiser."""
    status: 'Literal["on", "gone", "off"]'
    service: 'Literal["discord", "slack"] | None'
    language: 'Literal["en", "nb"] | None'


class WeighedMove(TypedDict):
    """`chance` is that of winning the round, from 0 to 1, with best play afterwards."""
    action: 'Literal["roll", "settle"]'
    hold: 'list[int]'
    chance: 'float'


class WithdrawRequest(TypedDict):
    """With `expected_status`, it is refused unless the tournament still has that status."""
    expected_status: NotRequired['Literal["registering", "playing"] | None']
