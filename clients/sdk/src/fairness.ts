/** Checks that each die of a log follows from the secret that its first event committed to. */
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { toBase64Url } from "./base64url.js";
import { frames } from "./replay.js";
import type { MatchEvent } from "./types.js";

export type DiceVerdict =
  | { verdict: "fair"; rolls: number }
  | { verdict: "not_over" }
  | { verdict: "wrong_secret" }
  | { verdict: "wrong_dice"; seq: number };

/** The derivation of docs/fair-dice.md. `label` is `{match id}:{draw}:{nonce}`. */
export function pick(secret: Uint8Array, label: string, sides: number, times: number): number[] {
  const values: number[] = [];
  for (let block = 0; values.length < times; block++) {
    for (const byte of hmac(sha256, secret, utf8ToBytes(`${label}:${block}`))) {
      if (byte < 256 - (256 % sides)) values.push(byte % sides);
    }
  }
  return values.slice(0, times);
}

/** Eight characters that nobody can foresee without knowing `random`. */
export function nonceFrom(random: string): string {
  return toBase64Url(sha256(utf8ToBytes(random)).slice(0, 6));
}

/** It checks the dice and the lot, and not the rules: `pokerdice verify` does both. */
export function checkDice(events: MatchEvent[]): DiceVerdict {
  const [first, last] = [events[0], events.at(-1)];
  if (last?.type !== "match_finished" && last?.type !== "match_cancelled") {
    return { verdict: "not_over" };
  }
  if (first?.type !== "match_created" || !/^[0-9a-f]{64}$/.test(last.secret)) {
    return { verdict: "wrong_secret" };
  }
  const secret = hexToBytes(last.secret);
  if (bytesToHex(sha256(secret)) !== first.commitment) return { verdict: "wrong_secret" };

  const tables = frames(events);
  const nonces = events.map((event) => event.type === "player_joined" && event.nonce);
  // Counted here, and not read from the log, so that no draw can be skipped.
  let draws = 0;
  const draw = (nonce: string, sides: number, times: number) =>
    pick(secret, `${first.match_id}:${draws++}:${nonce}`, sides, times);
  const isTrue = (event: MatchEvent, index: number) => {
    const [before, held] = [tables[index - 1]?.dice, tables[index]?.held ?? []];
    switch (event.type) {
      case "match_started": {
        const [own] = draw(nonces.filter(Boolean).join("."), event.players.length, 1);
        return (first.drawn_opener ?? own) === event.opener;
      }
      case "bank_rolled":
        return draw("", 6, event.dice.length).every((value, at) => event.dice[at] === value + 1);
      case "dice_rolled": {
        const fresh = draw(event.nonce, 6, event.dice.length - held.length).map((v) => v + 1);
        return event.dice.every(
          (face, at) => face === (held.includes(at) ? before?.[at] : fresh.shift()),
        );
      }
      case "turn_settled":
        return String(event.dice) === String(before);
      default:
        return true;
    }
  };
  const wrong = events.findIndex(
    (event, index) => event.seq !== index + 1 || !isTrue(event, index),
  );
  if (wrong >= 0) return { verdict: "wrong_dice", seq: wrong + 1 };
  return { verdict: "fair", rolls: Math.max(draws - 1, 0) };
}
