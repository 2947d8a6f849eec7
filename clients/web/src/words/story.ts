/** A match's events as sentences. */
import type { Frame, Match, MatchEvent, Names, Schemas } from "pokerdice-sdk";
import { faceName } from "./faces";
import { nameOf } from "./names";
import { handName } from "./rules";
import { list, t } from "./t";
import { roughly } from "./time";

/** `frame` is the table just after the event. An event of a later release gives no sentence. */
export function sentence(event: MatchEvent, frame: Frame, match: Schemas["NamedMatch"]): string {
  const { names, rules } = match;
  const at = (seat: number) => nameOf(frame.seats[seat]?.player_id, names);
  const faces = (dice: number[]) => dice.map((face) => faceName(face, rules.game)).join(" ");
  switch (event.type) {
    case "match_created":
      return t("story.created");
    case "player_joined":
    case "player_left":
    case "challenge_declined":
      return t(`story.${event.type}`, { name: nameOf(event.player_id, names) });
    case "match_started":
      return t("story.started", { name: at(event.opener) });
    case "round_opened":
      return t("story.round_opened", { n: event.round });
    case "bank_rolled":
      return t("story.bank_rolled", { n: event.dice.reduce((a, b) => a + b) });
    case "dice_held": {
      const dice = faces(event.held.map((position) => frame.dice?.[position] ?? 0));
      return t(dice ? "story.held" : "story.released", { name: at(event.seat), dice });
    }
    case "dice_rolled":
      return t("story.rolled", { name: at(event.seat), dice: faces(event.dice) });
    case "turn_settled": {
      if (frame.bet && !event.timed_out)
        return t("story.bet", {
          name: at(event.seat),
          bet: t(`bet.${frame.bet}`),
          n: event.score!,
        });
      const hand = `${handName({ ...event, bet: frame.bet })} (${faces(event.dice)})`;
      const how = isMiss(event, match) ? "missed" : event.timed_out ? "excused" : "settled";
      return t(`story.${how}`, { name: at(event.seat), hand });
    }
    case "playoff_opened":
      return t("story.playoff", { names: list(event.order.map(at)) });
    case "round_settled": {
      const bets = frame.seats.flatMap(({ hand }, seat) => {
        const key = event.winners.includes(seat) ? "story.bet_won" : "story.bet_lost";
        return hand?.bet ? t(key, { name: at(seat), bet: t(`bet.${hand.bet}`) }) : [];
      });
      if (bets.length) return bets.join(" ");
      const values = {
        round: event.round,
        n: event.winners.length,
        names: list(event.winners.map(at)),
      };
      if (event.winners.length) return t("story.round_won", values);
      const wasPlayed = frame.seats.some((seat) => seat.hand);
      return t(wasPlayed ? "story.round_to_bank" : "story.round_unplayed", values);
    }
    case "seat_forfeited":
      return t(`story.${event.reason}`, { name: at(event.seat) });
    case "clock_paused":
    case "clock_resumed":
    case "clock_extended": {
      const time = "seconds" in event ? roughly(event.seconds) : "";
      const reason = event.reason && t("cup.reason", { reason: event.reason });
      if (event.type === "clock_extended" && event.seat != null)
        return t("story.clock_extended.for", { name: at(event.seat), time, reason });
      return t(`story.${event.type}`, { time, reason });
    }
    case "match_finished":
      return t(match.ruling ? "story.finished.overturned" : "story.finished", {
        name: at(event.winner),
      });
    case "match_cancelled":
      return t(`cancelled.${event.reason}`);
    default:
      return "";
  }
}

function isMiss(event: MatchEvent, { excused_turns }: Match): boolean {
  return event.type === "turn_settled" && event.timed_out && !excused_turns?.includes(event.seq);
}

/** Whether it is out of the ordinary, and must not be missed. */
export function isUpset(event: MatchEvent, match: Match): boolean {
  return (
    isMiss(event, match) ||
    event.type.startsWith("clock_") ||
    event.type === "seat_forfeited" ||
    event.type === "challenge_declined"
  );
}

export function ruled({ type, winner_id }: Schemas["Ruling"], names: Names): string {
  return t(`ruling.${type}`, { name: nameOf(winner_id, names) });
}
