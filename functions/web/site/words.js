// Names, times and events, in words.

import { get } from "./api.js";
import { faces } from "./dice.js";

const IDS_PER_REQUEST = 100;
const BOT = "bot:";
const TITLES = { under_over_seven: "Under and over seven" };

const names = new Map();

export async function learnNames(ids) {
  const wanted = [...new Set(ids)].filter((id) => id && !id.startsWith(BOT) && !names.has(id));
  for (let start = 0; start < wanted.length; start += IDS_PER_REQUEST) {
    const batch = wanted.slice(start, start + IDS_PER_REQUEST);
    const { items } = await get(`v1/players?ids=${batch.join(",")}`);
    for (const id of batch) names.set(id, items.find((each) => each.player_id === id)?.name);
  }
}

export const forgetName = (id) => names.delete(id);

export function nameOf(id) {
  return id.startsWith(BOT) ? `Bot ${id.slice(BOT.length)}` : (names.get(id) ?? "A player");
}

export const words = (code) => code.replaceAll("_", " ");
export const title = (code) => TITLES[code] ?? code[0].toUpperCase() + words(code).slice(1);
export const terms = (rules) => `${title(rules.game)} · ${words(rules.format)} ${rules.length}`;
export const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));
export const percent = (chance) => `${(chance * 100).toFixed(1)}%`;

export function handName(hand) {
  const name = hand.category ? title(hand.category) : `Scores ${hand.score}`;
  return hand.bet ? `${name}, bet ${hand.bet}` : name;
}

export function timeLeft(deadline) {
  const seconds = Math.max(0, Math.ceil((new Date(deadline) - Date.now()) / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Null for an event that is not worth a line, or that this client does not know. */
export function sentence(event, match) {
  const who = (seat) => nameOf(match.seats[seat].player_id);
  switch (event.type) {
    case "match_created":
      return "The server commits to its secret";
    case "player_joined":
      return `${nameOf(event.player_id)} joins`;
    case "player_left":
      return `${nameOf(event.player_id)} leaves`;
    case "match_started":
      return `The lot gives ${who(event.opener)} the first turn`;
    case "round_opened":
      return `Round ${event.round} opens`;
    case "bank_rolled":
      return `The bank rolls ${faces(event.dice, match)}`;
    case "dice_held":
      return `${who(event.seat)} holds ${event.held.length || "none"} of the dice`;
    case "dice_rolled":
      return `${who(event.seat)} rolls ${faces(event.dice, match)}`;
    case "turn_settled":
      return `${who(event.seat)}: ${handName(event).toLowerCase()}${event.timed_out ? ", out of time" : ""}`;
    case "playoff_opened":
      return `A tie: ${event.order.map(who).join(" and ")} play off`;
    case "round_settled":
      return `Round ${event.round} goes to ${event.winners.map(who).join(" and ") || "the bank"}`;
    case "seat_forfeited":
      return `${who(event.seat)} is out (${words(event.reason)})`;
    case "match_finished":
      return `${who(event.winner)} wins the match`;
    case "match_cancelled":
      return `The match is cancelled (${words(event.reason)})`;
    default:
      return null;
  }
}
