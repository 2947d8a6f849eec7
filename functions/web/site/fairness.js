// Checks a match's dice against its commitment, by the derivation of docs/fair-dice.md.

import { recall, remember } from "./saved.js";

const COMMITMENTS_KEPT = 200;
const FACES = 6;

/** A commitment proves most to someone who saw it before the dice were rolled. */
export function noteCommitment({ id, commitment, secret }) {
  const seen = recall("commitments") ?? [];
  if (secret || seen.some(([known]) => known === id)) return;
  remember("commitments", [...seen, [id, commitment]].slice(-COMMITMENTS_KEPT));
}

/** The number of draws that were checked. Throws at the first thing that is false. */
export async function checkDice(events) {
  const { match_id, commitment } = events[0];
  const secret = Uint8Array.from(events.at(-1).secret.match(/../g), (pair) => parseInt(pair, 16));
  const seen = new Map(recall("commitments")).get(match_id) ?? commitment;
  if (seen !== commitment) throw new Error("The commitment has changed since you first saw it.");
  if (hex(await crypto.subtle.digest("SHA-256", secret)) !== commitment) {
    throw new Error("The secret does not match the commitment.");
  }
  const key = await crypto.subtle.importKey(
    "raw",
    secret,
    { name: "HMAC", hash: "SHA-256" },
    false,
    ["sign"],
  );
  let draws = 0;
  let turn = {};
  for (const event of events) {
    const draw = (sides) => values(key, `${match_id}:${draws++}:${event.nonce ?? ""}`, sides);
    let isTrue = true;
    if (event.type === "match_started") {
      isTrue = (await draw(event.players.length).next()).value === event.opener;
    } else if (event.type === "dice_held") {
      turn.held = event.held;
    } else if (event.type === "dice_rolled" || event.type === "bank_rolled") {
      if (turn.seat !== event.seat) turn = {};
      const fresh = draw(FACES);
      for (const [at, face] of event.dice.entries()) {
        isTrue &&=
          face === (turn.held?.includes(at) ? turn.dice[at] : (await fresh.next()).value + 1);
      }
      turn = { ...turn, seat: event.seat, dice: event.dice };
    } else if (event.type === "turn_settled" || event.type === "round_settled") {
      turn = {};
    }
    if (!isTrue) throw new Error(`Event ${event.seq} is not what the secret gives.`);
  }
  return draws;
}

async function* values(key, prefix, sides) {
  for (let block = 0; ; block++) {
    const message = new TextEncoder().encode(`${prefix}:${block}`);
    for (const byte of new Uint8Array(await crypto.subtle.sign("HMAC", key, message))) {
      if (byte < 256 - (256 % sides)) yield byte % sides;
    }
  }
}

const hex = (buffer) =>
  [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
