/** Steps through a match's events, by hand or by itself. */
import { signal } from "@preact/signals";
import type { MatchEvent } from "pokerdice-sdk";
import { SHOWN_FOR_MS } from "../table/ctrl";

export class ReplayCtrl {
  readonly seq = signal(1);
  readonly isPlaying = signal(false);
  private timer: number | undefined;

  /** A link to a move opens on it, and any other plays from the start. */
  constructor(
    private readonly events: MatchEvent[],
    start: number,
  ) {
    this.seek(start || events.findIndex((event) => event.type === "match_started") + 1);
    if (!start && !matchMedia("(prefers-reduced-motion)").matches) this.play();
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
