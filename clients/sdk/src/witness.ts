/** Keeps what this device saw of a match as it was played, to hold the final log against. */
import { checkDice, type DiceVerdict } from "./fairness.js";
import { load, loadRenamed, removeRenamed, type Storage } from "./platform.js";
import type { Match, MatchEvent, MatchResult } from "./types.js";

/** A nonce that the service accepted, and the version that the match had just before. */
export interface Sent {
  nonce: string;
  after: number;
}

interface Seen {
  commitment?: string;
  sent: Sent[];
  events: Record<number, MatchEvent>;
}

/** A fair verdict counts what it compared: `nonces` that this device sent, `events` that it saw. */
export type Verdict =
  | Exclude<DiceVerdict, { verdict: "fair" }>
  | { verdict: "wrong_commitment" }
  | { verdict: "wrong_nonce" | "wrong_event"; seq: number }
  | { verdict: "fair"; rolls: number; sawCommitment: boolean; nonces: number; events: number };

const INDEX = "witnessed";
const MATCHES_KEPT = 100;

export class Witness {
  private saving: Promise<unknown> = Promise.resolve();

  constructor(private readonly storage: Storage) {}

  /** What was seen first stands. A full storage must not keep a player from moving. */
  note(match: Match, events: MatchEvent[], sent?: Sent): void {
    const write = async () => {
      const known = await loadRenamed<Seen>(this.storage, keyOf(match.id));
      // A match that is first met when it is over has no witness here.
      if (!known && match.secret && !sent) return;
      const seen: Seen = {
        commitment: known?.commitment ?? (match.secret ? undefined : match.commitment),
        sent: [...(known?.sent ?? []), ...(sent ? [sent] : [])],
        events: { ...Object.fromEntries(events.map((each) => [each.seq, each])), ...known?.events },
      };
      if (!known) await this.makeRoom(match.id);
      await this.storage.setItem(keyOf(match.id), JSON.stringify(seen));
    };
    this.saving = this.saving.then(write).catch(() => {});
  }

  /** Checks the dice, and that the log is the one that this device took part in. */
  async check(matchId: string, log: MatchEvent[]): Promise<Verdict> {
    await this.saving;
    const dice = checkDice(log);
    if (dice.verdict === "not_over") return dice;
    const seen = await loadRenamed<Seen>(this.storage, keyOf(matchId));
    // A device may have stored only the commitments.
    const earlier = new Map(await load<[string, string][]>(this.storage, "commitments"));
    const commitment = earlier.get(matchId) ?? seen?.commitment;
    if (!holds(log[0], { match_id: matchId, commitment })) return { verdict: "wrong_commitment" };

    const [sent, events] = [seen?.sent ?? [], Object.values(seen?.events ?? {})];
    // A roll's event may follow that of its hold.
    const lost = sent.find(
      ({ nonce, after }) => !log.slice(after, after + 2).some((each) => holds(each, { nonce })),
    );
    if (lost) return { verdict: "wrong_nonce", seq: lost.after + 1 };
    const changed = events.find((event) => !holds(log[event.seq - 1], event));
    if (changed) return { verdict: "wrong_event", seq: changed.seq };
    if (dice.verdict !== "fair") return dice;
    const sawCommitment = commitment !== undefined;
    return { ...dice, sawCommitment, nonces: sent.length, events: events.length };
  }

  private async makeRoom(matchId: string): Promise<void> {
    const ids = [matchId, ...((await load<string[]>(this.storage, INDEX)) ?? [])];
    for (const old of ids.splice(MATCHES_KEPT)) await removeRenamed(this.storage, keyOf(old));
    await this.storage.setItem(INDEX, JSON.stringify(ids));
  }
}

/** The nonce of a request for a seat counts only if it took one in another's match. */
export function sentWithJoin({ events: [first] }: MatchResult, nonce: string): Sent | undefined {
  return first?.type === "player_joined" ? { nonce, after: first.seq - 1 } : undefined;
}

function keyOf(matchId: string): string {
  return `witness.${matchId}`;
}

/** Whether it has all that was seen. A later release may have added fields. */
function holds(logged: unknown, seen: unknown): boolean {
  if (seen === undefined || logged === seen) return true;
  if (!(logged instanceof Object && seen instanceof Object)) return false;
  if (Array.isArray(seen) && seen.length !== (logged as unknown[]).length) return false;
  const fields = logged as Record<string, unknown>;
  return Object.entries(seen).every(([name, value]) => holds(fields[name], value));
}
