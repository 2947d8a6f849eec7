/** The state of a table, and what its player can do. The other files here only draw. */
import { batch, computed, effect, signal, untracked, useSignal } from "@preact/signals";
import {
  FollowedMatch,
  frames,
  type Frame,
  type Hand,
  type Match,
  type MatchEvent,
  type Move,
  type Verdict,
} from "pokerdice-sdk";
import { useEffect, useMemo } from "preact/hooks";
import { refusedMoves, setRefusal } from "../../state/moves";
import { ask } from "../../state/question";
import { watchRead } from "../../state/read";
import { client, me } from "../../state/service";
import { rattle } from "../../device/motion";
import { keepRead, recall } from "../../device/storage";
import { t } from "../../words/t";
import { followAftermath } from "./aftermath";
import { leadersAt, type Past } from "./past";
import { isResult, MOST_EVENTS, Playback } from "./playback";

/** The dice that the player has tapped, with the roll that they belong to. */
type Picked = { roll: string; held: number[] };
type Kept = Pick<FollowedMatch, "match" | "events"> & {
  seen?: number;
  read?: number;
  picked?: Picked;
};

// A tap on Roll so soon after the dice have come, with nothing held since, was meant for them.
const SECOND_TAP_MS = 650;
const SLOW_MS = 2500;

export class TableCtrl {
  readonly match = signal<Kept["match"]>(null);
  readonly events = signal<MatchEvent[]>([]);
  readonly playback: Playback;
  /** The last event that was in the story when the player last opened it. */
  private readonly lastRead = signal(0);
  /** The move that is on its way. */
  private readonly sent = signal<Move | undefined>(undefined);
  readonly isSending = computed(() => this.sent.value !== undefined);
  /** Whether that move has waited long enough to need a word. */
  readonly isSlow = signal(false);
  readonly refusal = computed(() => refusedMoves.value[this.id]);
  readonly reading: ReturnType<typeof watchRead<boolean>>;
  private readonly rolled = signal<Hand[]>([]);
  private readonly past = signal<Past & { upTo: number }>({ leaders: {}, rounds: [], upTo: 0 });
  private readonly hasJustRolled = signal(false);
  private readonly picked = signal<Picked | undefined>(undefined);
  private readonly followed: FollowedMatch;
  private readonly key: string;
  private rolledTimer: number | undefined;
  private slowTimer: number | undefined;

  readonly frames = computed(() => frames(this.events.value));
  private readonly isOver = computed(() => Boolean(this.match.value?.secret));
  readonly ownSeat = computed(() => this.match.value?.seats.find((s) => s.player_id === me.value));

  /** Those of the turns that have been settled, and of the rolls that this table has seen. */
  readonly hands = computed(() => [
    ...this.rolled.value,
    ...this.frames.value.flatMap(({ seats }) => seats.flatMap((seat) => seat.hand ?? [])),
  ]);

  /** The event that is being dwelt on, while the felt is behind the match. */
  readonly lingering = computed(() => {
    const { shown, isDwelling } = this.playback;
    const event = this.events.value[shown.value - 1];
    const isBehind = shown.value < (this.match.value?.version ?? 0);
    const isAnEnd = event && (isResult(event) || event.type === "turn_settled");
    return isBehind || (isDwelling.value && isAnEnd) ? event : undefined;
  });

  /** The events that the felt has come to. */
  readonly told = computed(() => this.events.value.slice(0, this.playback.shown.value));
  readonly unread = computed(() => this.told.value.slice(this.lastRead.value));

  /** Once the felt has caught up, the dice in the middle are those of the turn in play. */
  readonly frame = computed((): Frame => {
    const match = this.match.value;
    const frame = this.frames.value[this.playback.shown.value - 1] ?? frameOf(match);
    if (this.lingering.value || !match?.turn) return frame;
    const { seat, dice } = match.turn;
    const held = this.isMyTurn.value ? this.held.value : match.turn.held;
    const tied = this.isRolling.value ? undefined : frame.tied;
    return { ...frame, roller: seat, dice, held, tied };
  });

  /** The seats with the best hand in that frame, as far as the service has said. */
  readonly leaders = computed(() => {
    const [match, frame, seq] = [this.match.value, this.frame.value, this.playback.shown.value];
    if (this.lingering.value && seq <= this.past.value.upTo) return leadersAt(this.past.value, seq);
    return frame.round === match?.round && frame.playoff === match.playoff ? match.leaders : [];
  });

  readonly rounds = computed(() =>
    this.past.value.rounds.concat(this.match.value?.last_round ?? []),
  );

  /** The match's version, while the playback shows what the match itself no longer tells. */
  private readonly untold = computed(() => {
    const match = this.match.value;
    if (!match || !this.lingering.value || this.playback.shown.value >= match.version) return 0;
    const isRoundsBehind = this.frame.value.round < (match.last_round?.round ?? 0);
    return match.seats.length > 2 || isRoundsBehind ? match.version : 0;
  });

  readonly isMyTurn = computed(
    () =>
      !this.lingering.value && me.value !== null && this.match.value?.turn?.player_id === me.value,
  );

  /** Whether the dice that are not held are in the air. */
  readonly isRolling = computed(() => this.sent.value?.action === "roll" && this.isMyTurn.value);

  readonly held = computed(() => {
    const [sent, picked] = [this.sent.value, this.picked.value];
    if (sent?.action === "roll" && sent.hold) return sent.hold;
    return picked?.roll === rollOf(this.match.value)
      ? picked.held
      : (this.match.value?.turn?.held ?? []);
  });

  private readonly hasResultToShow = computed(() => {
    const [event, events] = [this.lingering.value, this.events.value];
    const isUnknown = events.length < (this.match.value?.version ?? 0);
    return Boolean(event && (isUnknown || events.slice(event.seq - 1).some(isResult)));
  });

  /**
   * A roll needs a die to throw, and in Midnight one more that is held. A turn's first roll waits
   * for the playback only if that has a result to show, which the roll would take away.
   */
  readonly canRoll = computed(() => {
    const turn = this.match.value?.turn;
    if (turn?.player_id !== me.value || this.isSending.value || this.hasJustRolled.value)
      return false;
    if (!turn.dice) return !this.hasResultToShow.value;
    const count = this.held.value.length;
    return this.isMyTurn.value && count < turn.dice.length && count > (turn.locked?.length ?? -1);
  });

  readonly canSettle = computed(
    () => this.isMyTurn.value && !this.isSending.value && Boolean(this.match.value?.turn?.dice),
  );

  constructor(readonly id: string) {
    this.key = `table ${me.value} ${id}`;
    const { seen, read: lastRead, picked, ...kept } = recall<Kept>(this.key) ?? {};
    this.followed = Object.assign(new FollowedMatch(client, id), kept);
    this.playback = new Playback(seen ?? this.followed.match?.version ?? 0);
    this.lastRead.value = lastRead ?? this.playback.shown.value;
    this.picked.value = picked;
    const read = async () => {
      await this.followed.read();
      return Boolean(this.followed.match?.secret);
    };
    // The SDK keeps the match, so only the reading is shared with the cache, and by no other table.
    this.reading = watchRead(`table ${client.random()}`, read, { isFinal: (isOver) => isOver });
    this.update();
  }

  /** Returns what ends it. */
  start(): () => void {
    const resume = () => this.playback.advance();
    document.addEventListener("visibilitychange", resume);
    const endings = [
      () => document.removeEventListener("visibilitychange", resume),
      effect(() => this.keep()),
      effect(() => void (this.untold.value && this.readPast(this.untold.value))),
      this.followed.changed.add(() => this.update()),
      client.moves.answered.add(() => this.update()),
      this.reading.start(),
      effect(() =>
        this.isOver.value ? untracked(() => followAftermath(this.followed)) : undefined,
      ),
    ];
    return () => {
      for (const end of endings) end();
      this.followed.close();
      this.playback.stop();
      clearTimeout(this.rolledTimer);
      clearTimeout(this.slowTimer);
      this.dismissRefusal();
    };
  }

  toggle(position: number): void {
    const held = this.held.value;
    if (!this.isMyTurn.value || this.isSending.value) return;
    if (this.match.value?.turn?.locked?.includes(position)) return;
    const changed = held.includes(position)
      ? held.filter((at) => at !== position)
      : [...held, position];
    this.picked.value = { roll: rollOf(this.match.value), held: changed };
    this.hasJustRolled.value = false;
  }

  roll(bet?: Extract<Move, { action: "roll" }>["bet"]): void {
    const hold = this.match.value?.turn?.dice ? this.held.value : undefined;
    if (!this.canRoll.value) return;
    rattle();
    this.play({ action: "roll", hold, bet });
  }

  settle(): void {
    if (this.canSettle.value) this.play({ action: "settle" });
  }

  /** It is played on the match as it was when the player was asked. */
  leave(match: Match): void {
    const kind = this.wayToLeave(match);
    const question = { action: t(`table.${kind}`), consequence: t(`table.${kind}.means`) };
    ask(question, () => this.play({ action: "resign" }, match));
  }

  wayToLeave(match: Match): "resign" | "close" | "leave" {
    return match.status === "playing"
      ? "resign"
      : this.ownSeat.value?.seat === 0
        ? "close"
        : "leave";
  }

  play(move: Move, match: Match | null = this.match.value): void {
    if (!match) return;
    this.dismissRefusal();
    this.playback.awaitMove();
    // A failure becomes `refusal`, also if it comes after this table has been left.
    client.moves.play(match, move).catch(() => {});
    this.noteSent();
  }

  dismissRefusal(): void {
    setRefusal(this.id, undefined);
  }

  markAsRead(): void {
    this.lastRead.value = this.playback.shown.value;
  }

  private update(): void {
    const { match, events } = this.followed;
    const awaited = Object.fromEntries(this.followed.unnamed.map((id) => [id, "…"]));
    batch(() => {
      this.match.value = match && { ...match, names: { ...awaited, ...match.names } };
      this.events.value = events;
      if (match?.turn?.hand) this.rolled.value = [...this.rolled.value, match.turn.hand];
      this.noteSent();
      if (match) this.playback.follow(match, events, this.ownSeat.value?.seat);
    });
  }

  /** From a round before the playback's start. If it fails, the playback only shows less. */
  private readPast(upTo: number): void {
    const page = { match_id: this.id, after: Math.max(upTo - 2 * MOST_EVENTS, 0), limit: 200 };
    client.get("/v1/matches/{match_id}/events", page).then(
      (read) => upTo > this.past.value.upTo && (this.past.value = { ...read, upTo }),
      () => {},
    );
  }

  /** With no names that are only awaited. */
  private keep(): void {
    const [seen, read, picked] = [
      this.playback.shown.value,
      this.lastRead.value,
      this.picked.value,
    ];
    const { match } = this.followed;
    if (this.match.value)
      keepRead(this.key, { match, events: this.events.value, seen, read, picked });
  }

  private noteSent(): void {
    const sent = client.moves.unanswered(this.id);
    if (Boolean(sent) === this.isSending.value) return;
    if (this.sent.value?.action === "roll") {
      this.hasJustRolled.value = true;
      this.rolledTimer = window.setTimeout(() => (this.hasJustRolled.value = false), SECOND_TAP_MS);
    }
    this.sent.value = sent;
    this.isSlow.value = false;
    clearTimeout(this.slowTimer);
    if (sent) this.slowTimer = window.setTimeout(() => (this.isSlow.value = true), SLOW_MS);
  }
}

function rollOf(match: Match | null): string {
  return JSON.stringify([match?.round, match?.playoff, match?.turn?.seat, match?.turn?.rolls_left]);
}

/** The table from one read, before its events have come. */
function frameOf(match: Match | null): Frame {
  const turn = match?.turn;
  return {
    round: match?.round ?? 0,
    playoff: match?.playoff ?? 0,
    pot: match?.pot ?? 0,
    bankDice: match?.bank_dice ?? null,
    seats: match?.seats ?? [],
    roller: turn?.dice ? turn.seat : null,
    dice: turn?.dice ?? null,
    held: turn?.held ?? [],
    bet: undefined,
  };
}

export function useTable(id: string): TableCtrl {
  const table = useMemo(() => new TableCtrl(id), [id]);
  useEffect(() => table.start(), [table]);
  return table;
}

/** What this device has to say of a match's log. */
export function useVerdict(id: string, events: MatchEvent[]): Verdict | null {
  const verdict = useSignal<Verdict | null>(null);
  useEffect(() => {
    void client.witness.check(id, events).then((found) => (verdict.value = found));
  }, [id, events]);
  return verdict.value;
}
