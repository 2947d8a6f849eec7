/** The queue of moves. Each is saved before it is sent, and sent until it has an answer. */
import { isPermanent, Refused, waitAfter } from "./errors.js";
import { nonceFrom } from "./fairness.js";
import { Listeners } from "./listeners.js";
import { after, backOff, load, type Storage } from "./platform.js";
import type { Request } from "./transport.js";
import type { Match, MatchResult, Schemas } from "./types.js";
import { sentWithJoin, type Sent, type Witness } from "./witness.js";

export type Move =
  | ({ action: "roll" } & Omit<Schemas["RollRequest"], "nonce">)
  | ({ action: "hold" } & Schemas["HoldRequest"])
  | { action: "settle" | "join" | "decline" | "resign" };

/** As it is stored. `position` is what the player saw, and may be missing. */
interface Saved {
  path: string;
  body: object & { nonce?: string };
  headers: Record<string, string>;
  position?: string;
}

export interface Outcome {
  matchId: string;
  result?: MatchResult;
  error?: unknown;
}

const KEY = "unanswered";

export class Moves {
  /** Told of every answer, also to a move that was saved before this start. */
  readonly answered = new Listeners<Outcome>();
  private readonly waiting = new Map<string, { move: Saved; answer: Promise<MatchResult> }>();
  private readonly woken = new Listeners();
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly send: (request: Request) => Promise<string>,
    private readonly storage: Storage,
    private readonly random: () => string,
    private readonly witness: Witness,
  ) {}

  /** A match has one move under way at most. Asking again meanwhile gives that one's answer. */
  play(match: Match, move: Move): Promise<MatchResult> {
    const { action, ...fields } = move;
    this.witness.note(match, []);
    const hasNonce = action === "roll" || action === "join";
    const body = hasNonce ? { ...fields, nonce: nonceFrom(this.random()) } : fields;
    // Leaving a lobby must not become the resignation of a match that has started meanwhile.
    const leavesLobby = action === "resign" && match.status === "waiting";
    const isGuarded = leavesLobby || ["roll", "hold", "settle"].includes(action);
    const saved = { path: `v1/matches/${match.id}/${action}`, body };
    const guards = isGuarded
      ? { headers: this.guards(match), position: positionOf(match) }
      : { headers: { "Idempotency-Key": this.random() } };
    return this.start({ ...saved, ...guards });
  }

  isWaiting(matchId: string): boolean {
    return this.waiting.has(matchId);
  }

  /** The move that has no answer yet, also if it was saved before this start. */
  unanswered(matchId: string): Move | undefined {
    const move = this.waiting.get(matchId)?.move;
    return move && ({ ...move.body, action: move.path.split("/")[3] } as Move);
  }

  /** Sends what an earlier run left unanswered. */
  async resume(): Promise<void> {
    for (const move of await this.saved()) this.start(move).catch(() => {});
  }

  /** Cuts every wait short, as when the network is back, but for one that the service asked for. */
  hurry(): void {
    this.woken.tell();
  }

  async clear(): Promise<void> {
    await this.storage.removeItem(KEY);
  }

  private start(move: Saved): Promise<MatchResult> {
    const matchId = matchIdOf(move);
    const finish = async (outcome: Omit<Outcome, "matchId">) => {
      await this.save(matchId);
      this.waiting.delete(matchId);
      this.answered.tell({ matchId, ...outcome });
    };
    const earlier = this.waiting.get(matchId);
    if (earlier) return earlier.answer;
    const answer = this.deliver(move).then(
      (result) => finish({ result }).then(() => result),
      (error: Error) => finish({ error }).then(() => Promise.reject(error)),
    );
    this.waiting.set(matchId, { move, answer });
    return answer;
  }

  private async deliver(move: Saved): Promise<MatchResult> {
    await this.save(matchIdOf(move), move);
    try {
      const result = await this.persist<MatchResult>({ ...move, method: "POST" });
      this.witness.note(result.match, result.events, sentWith(move, result));
      return result;
    } catch (error) {
      if (!(error instanceof Refused && error.code === "stale_version")) throw error;
      // The match may have changed in a way that leaves this choice as good as it was.
      const path = `v1/matches/${matchIdOf(move)}`;
      const match = await this.persist<Match>({ method: "GET", path });
      if (positionOf(match) !== move.position) throw error;
      return this.deliver({ ...move, headers: this.guards(match) });
    }
  }

  private async persist<T>(request: Request): Promise<T> {
    for (let failures = 2; ; failures++) {
      try {
        return JSON.parse(await this.send({ ...request, isQueued: true })) as T;
      } catch (error) {
        if (isPermanent(error)) throw error;
        await this.pause(waitAfter(error, backOff(failures)));
      }
    }
  }

  private async pause(milliseconds: number): Promise<void> {
    const endings: (() => void)[] = [];
    await new Promise<void>((go) => endings.push(after(milliseconds, go), this.woken.add(go)));
    for (const end of endings) end();
  }

  private guards(match: Match): Record<string, string> {
    return { "Idempotency-Key": this.random(), "If-Match": `"${match.version}"` };
  }

  private async saved(): Promise<Saved[]> {
    const saved = await load<Saved[]>(this.storage, KEY);
    return Array.isArray(saved) ? saved : [];
  }

  /** Replaces the match's saved move. A full storage must not keep a player from moving. */
  private save(matchId: string, ...moves: Saved[]): Promise<unknown> {
    const write = async () => {
      const others = (await this.saved()).filter((each) => matchIdOf(each) !== matchId);
      await this.storage.setItem(KEY, JSON.stringify([...others, ...moves]));
    };
    return (this.saving = this.saving.then(write).catch(() => {}));
  }
}

function sentWith({ body: { nonce }, headers }: Saved, result: MatchResult): Sent | undefined {
  const version = headers["If-Match"]?.replace(/"/g, "");
  if (!nonce) return undefined;
  return version ? { nonce, after: Number(version) } : sentWithJoin(result, nonce);
}

function matchIdOf(move: Saved): string {
  return move.path.split("/")[2] ?? move.path;
}

function positionOf({ status, round, playoff, turn }: Match): string {
  if (status === "waiting") return status;
  return JSON.stringify([round, playoff, turn?.seat, turn?.dice, turn?.rolls_left]);
}
