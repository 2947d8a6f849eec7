/** Reads a match's log, and steps through its events, by hand or by itself. */
import { signal, type Signal } from "@preact/signals";
import { readReplay, type Frame, type Hand, type MatchEvent, type Schemas } from "pokerdice-sdk";
import { useEffect } from "preact/hooks";
import { prefersStillness } from "../../device/motion";
import { visit } from "../../device/router";
import { lasting } from "../../state/lasting";
import { allPages, ONCE, useRead } from "../../state/read";
import { client } from "../../state/service";
import { sentence } from "../../words/story";
import { callAt, type Call } from "../table/call";
import type { Past } from "../table/past";
import { isResult, SHOWN_FOR_MS } from "../table/playback";

export interface Log extends Past {
  match: Schemas["NamedMatch"];
  text: string;
  events: MatchEvent[];
  /** What each roll came to. */
  hands: Hand[];
}

export function useLog(match_id: string) {
  useEffect(() => client.live.watch(match_id), [match_id]);
  const isOver = ({ match, events }: Log) =>
    Boolean(match.secret) && events.length === match.version;
  return useRead(`replay ${match_id}`, () => readLog(match_id), {
    topic: match_id,
    isFinal: isOver,
  });
}

async function readLog(match_id: string): Promise<Log> {
  const told: Past & Pick<Log, "hands"> = { hands: [], leaders: {}, rounds: [] };
  const readPage = async (page: { cursor?: string; limit: number }) => {
    const read = await client.get("/v1/matches/{match_id}/events", { match_id, ...page });
    told.hands.push(...Object.values(read.hands));
    told.rounds.push(...read.rounds);
    Object.assign(told.leaders, read.leaders);
    return read;
  };
  // Whoever has left the lobby is named only beside the events.
  const [match, text, { names }] = await Promise.all([
    client.get("/v1/matches/{match_id}", { match_id }),
    client.text("/v1/matches/{match_id}/replay", { match_id }),
    allPages(readPage),
  ]);
  return {
    match: { ...match, names: { ...names, ...match.names } },
    text,
    events: readReplay(text),
    ...told,
  };
}

export function useReview(match_id: string) {
  return useRead(
    `review ${match_id}`,
    () => client.get("/v1/matches/{match_id}/review", { match_id }),
    ONCE,
  );
}

/** The move that shows a choice: the hold that was made, or else the dice that it was made on. */
export function moveOf(choice: { seq: number }, events: MatchEvent[]): number {
  return events[choice.seq - 1]?.type === "dice_rolled" ? choice.seq - 1 : choice.seq;
}

/** A replay stops at every event, so it also says what each was. */
export function narration(
  event: MatchEvent,
  frame: Frame,
  match: Log["match"],
  hands: Hand[],
): Call {
  const call = callAt(event, frame, match, hands);
  return isResult(event) ? call : { ...call, detail: call.detail || sentence(event, frame, match) };
}

export class ReplayCtrl {
  readonly seq: Signal<number>;
  readonly isPlaying = signal(false);
  private timer: number | undefined;

  /**
   * A link to a move opens on it, and any other plays from the start. Back finds it where it was,
   * since that is the same visit.
   * `events` grow while the match goes on.
   */
  constructor(
    id: string,
    public events: MatchEvent[],
    start: number,
  ) {
    this.seq = lasting(`replay ${id} ${start} ${visit()}`, () => 0);
    if (this.seq.peek()) return;
    this.seek(start || events.findIndex((event) => event.type === "match_started") + 1);
    if (!start && !prefersStillness()) this.play();
  }

  seek(seq: number): void {
    this.pause();
    this.seq.value = Math.min(Math.max(Math.round(seq), 1), this.events.length);
  }

  play(): void {
    if (this.seq.value === this.events.length) this.seq.value = 1;
    this.isPlaying.value = true;
    const pause = SHOWN_FOR_MS[this.events[this.seq.value - 1]!.type] ?? 300;
    this.timer = window.setTimeout(() => {
      this.seek(this.seq.value + 1);
      if (this.seq.value < this.events.length) this.play();
    }, pause + 450);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.isPlaying.value = false;
  }
}
