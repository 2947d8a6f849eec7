/** Reads a match's log, and gives the table as it looked after each event. */
import { RULEBOOK } from "./rulebook.js";
import type { Hand, MatchEvent, Schemas } from "./types.js";

export type FrameSeat = Pick<
  Schemas["SeatView"],
  "player_id" | "wins" | "chips" | "hand" | "forfeit"
>;

export interface Frame {
  round: number;
  playoff: number;
  pot: number;
  bankDice: number[] | null;
  seats: FrameSeat[];
  /** The seat whose dice lie on the table. */
  roller: number | null;
  dice: number[] | null;
  held: number[];
  bet: Hand["bet"];
  /** The seats that have won the round, once it is settled. */
  winners?: number[];
  /** For each seat, the hand that has tied, from a play-off's opening until its first roll. */
  tied?: (Hand | null)[];
  /** The chips that its settling gave to each seat, or took. */
  paid?: number[];
  /** For each die, the `seq` of the roll that last threw it. */
  thrown?: (number | undefined)[];
}

const NO_DICE = { roller: null, dice: null, held: [], bet: undefined };
const UNSETTLED = { winners: undefined, paid: undefined, tied: undefined };
const EMPTY: Frame = { round: 0, playoff: 0, pot: 0, bankDice: null, seats: [], ...NO_DICE };

/** Takes JSON Lines, with any line ends. */
export function readReplay(text: string): MatchEvent[] {
  return text.split(/\r\n|\r|\n/).flatMap((line, index) => {
    if (!line.trim()) return [];
    try {
      const event = JSON.parse(line.trim()) as MatchEvent;
      if (typeof event.type === "string" && typeof event.seq === "number") return [event];
    } catch {
      // It is refused below.
    }
    throw new SyntaxError(`Line ${index + 1} is not an event.`);
  });
}

/**
 * One for each event. An event of a later release changes nothing. `games` are those of /v1/config,
 * which say what a win against the bank counts for.
 */
export function frames(events: MatchEvent[], games = Object.values(RULEBOOK)): Frame[] {
  const game = events[0]?.type === "match_created" && events[0].rules?.game;
  const payouts = games.find((each) => each.game === game)?.payouts ?? [];
  let frame = EMPTY;
  return events.map((event) => (frame = { ...frame, ...change(frame, event, payouts) }));
}

function change(frame: Frame, event: MatchEvent, payouts: Schemas["PayoutRule"][]): Partial<Frame> {
  const seats = (changed: (seat: FrameSeat, number: number) => Partial<FrameSeat> | false) =>
    frame.seats.map((seat, number) => ({ ...seat, ...changed(seat, number) }));
  switch (event.type) {
    case "player_joined": {
      const seat = { player_id: event.player_id, wins: 0, chips: 0, hand: null, forfeit: null };
      return { seats: [...frame.seats, seat] };
    }
    case "player_left":
      return { seats: frame.seats.filter((seat) => seat.player_id !== event.player_id) };
    case "round_opened": {
      const ante = (number: number) =>
        event.order.includes(number) ? event.pot / event.order.length : 0;
      const dealt = seats((seat, number) => ({ hand: null, chips: seat.chips - ante(number) }));
      return { ...EMPTY, round: event.round, pot: event.pot, seats: dealt, ...UNSETTLED };
    }
    case "playoff_opened": {
      const tied = frame.seats.map(({ hand }, seat) => (event.order.includes(seat) ? hand : null));
      return { ...NO_DICE, playoff: frame.playoff + 1, seats: seats(() => ({ hand: null })), tied };
    }
    case "bank_rolled":
      return { bankDice: event.dice };
    case "dice_held":
      return { held: event.held };
    case "dice_rolled": {
      const held = frame.roller === event.seat ? frame.held : [];
      const thrown = event.dice.map((_, at) =>
        held.includes(at) ? frame.thrown?.[at] : event.seq,
      );
      return {
        roller: event.seat,
        dice: event.dice,
        bet: event.bet,
        held,
        thrown,
        tied: undefined,
      };
    }
    case "turn_settled": {
      const { dice, score } = event;
      const hand = { dice, score, category: event.category as Hand["category"], bet: frame.bet };
      return { held: [], seats: seats((_, number) => number === event.seat && { hand }) };
    }
    case "round_settled": {
      const payout = ({ hand }: FrameSeat) =>
        payouts.find(({ bet }) => bet === (hand?.bet ?? null));
      const won = (seat: FrameSeat, number: number) =>
        event.winners.includes(number) ? (payout(seat)?.wins ?? 1) : 0;
      const after = seats((seat, n) => ({ wins: seat.wins + won(seat, n), chips: event.chips[n] }));
      const paid = frame.seats.map((seat, n) => (event.chips[n] ?? 0) - seat.chips);
      return { pot: 0, seats: after, winners: event.winners, paid, tied: undefined };
    }
    case "seat_forfeited": {
      const left = seats((_, n) => n === event.seat && { forfeit: event.reason, hand: null });
      return { seats: left, ...(frame.roller === event.seat && NO_DICE) };
    }
    default:
      return {};
  }
}
