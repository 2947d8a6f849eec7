/** Plays out, roll by roll, the events that the player has not seen. */
import { batch, signal } from "@preact/signals";
import type { Match, MatchEvent } from "pokerdice-sdk";

/** How long an event stays on the felt before the next is shown. */
export const SHOWN_FOR_MS: Partial<Record<MatchEvent["type"], number>> = {
  dice_held: 400,
  dice_rolled: 800,
  turn_settled: 900,
  playoff_opened: 2400,
  round_settled: 2400,
};
// A round at six seats.
export const MOST_EVENTS = 40;
// Events come after the match that they lead to. With none by then, the match is shown as it is.
const LATE_MS = 3000;
const MOST_OF_MY_TIME = 0.1;

export const isResult = ({ type }: MatchEvent) =>
  type === "round_settled" || type === "playoff_opened";

export class Playback {
  /** The `seq` of the event that the felt has come to, or 0 before it has any. */
  readonly shown = signal(0);
  readonly isDwelling = signal(false);
  private events: MatchEvent[] = [];
  private version = 0;
  private seat: number | undefined;
  /** That of the player's own turn. */
  private deadline = Infinity;
  private endsAt: number | undefined;
  private hasMoved = false;
  private dwelling: number | undefined;
  private waiting: number | undefined;

  /** `seen` is how far this device has shown the match before. */
  constructor(seen: number) {
    this.shown.value = seen;
  }

  /** Nobody is shown again what they did themselves, elsewhere or earlier. */
  follow({ version, secret, turn }: Match, events: MatchEvent[], seat: number | undefined): void {
    const deadline = turn && turn.seat === seat ? Date.parse(turn.deadline) : Infinity;
    if (deadline !== this.deadline) this.endsAt = undefined;
    Object.assign(this, { version, events, seat, deadline });
    if (!this.shown.value && (seat === undefined || secret)) this.shown.value = version;
    clearTimeout(this.waiting);
    if (events.length < version) {
      this.waiting = window.setTimeout(() => this.skip(), Math.min(LATE_MS, this.share()));
      if (!this.shown.value) return;
    }
    const own = this.hasMoved ? [] : events.filter((event) => this.isOwn(event));
    this.shown.value = Math.max(this.shown.value, own.at(-1)?.seq ?? 0, version - MOST_EVENTS);
    this.advance();
  }

  /** The player has made a move, whose outcome is to be shown next. */
  awaitMove(): void {
    this.hasMoved = true;
    this.skip();
  }

  skip(): void {
    this.stop();
    this.endsAt = undefined;
    batch(() => {
      this.shown.value = this.version;
      this.isDwelling.value = false;
    });
  }

  stop(): void {
    clearTimeout(this.dwelling);
    clearTimeout(this.waiting);
  }

  /** A hidden page keeps its events for when it is looked at. */
  advance(): void {
    if (document.hidden) return void (this.endsAt = undefined);
    batch(() => {
      // The player's turn has come in the midst of a dwelling that took no account of it.
      if (this.isDwelling.value && this.endsAt === undefined && this.timeLeft() < LATE_MS)
        this.dwell(this.timeLeft() / 2);
      while (!this.isDwelling.value && this.shown.value < this.events.length) {
        const time = this.timeFor(this.events[this.shown.value++]!);
        if (time > 0) this.dwell(time);
      }
      if (!this.isDwelling.value && this.shown.value >= this.version) this.endsAt = undefined;
    });
  }

  /** With too little time, holds are left out first, then rolls, then turns. Results are cut short. */
  private timeFor(event: MatchEvent): number {
    const usual = (each: MatchEvent) =>
      each.type === "dice_held" && this.isOwn(each) ? 0 : (SHOWN_FOR_MS[each.type] ?? 0);
    const time = usual(event);
    const later = this.events.slice(this.shown.value).map(usual);
    const needed = later.filter((each) => each >= time).reduce((a, b) => a + b, time);
    const share = Math.min(this.timeLeft() / needed, 1);
    return share === 1 || isResult(event) ? time * share : 0;
  }

  private timeLeft(): number {
    this.endsAt ??= Date.now() + this.share();
    return Math.max(this.endsAt - Date.now(), 0);
  }

  private share(): number {
    return (this.deadline - Date.now()) * MOST_OF_MY_TIME;
  }

  private dwell(time: number): void {
    const end = () => {
      this.isDwelling.value = false;
      this.advance();
    };
    clearTimeout(this.dwelling);
    this.isDwelling.value = true;
    this.dwelling = window.setTimeout(() => batch(end), time);
  }

  private isOwn(event: MatchEvent): boolean {
    return (
      this.seat !== undefined &&
      "seat" in event &&
      event.seat === this.seat &&
      !event.type.startsWith("clock_")
    );
  }
}
