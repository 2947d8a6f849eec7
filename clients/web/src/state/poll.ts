/** Repeats a read: one at a time, only while the page is in view, and not after a final refusal. */
import { isPermanent } from "pokerdice-sdk";
import { client, wakings } from "./service";

const WITH_SOCKET_MS = 60_000;
const WITHOUT_SOCKET_MS = 8_000;

export class Poll {
  private timer: number | undefined;
  private isReading = false;
  private isWantedSoon = false;
  private isStopped = false;
  private readonly unsubscribe: () => void;

  /** `read` resolves to false once there is nothing more to wait for. */
  constructor(private readonly read: () => Promise<boolean | void>) {
    this.unsubscribe = wakings.subscribe(() => this.soon(0));
  }

  /** However often it is called meanwhile, one read follows. */
  soon(milliseconds: number): void {
    if (this.isWantedSoon && milliseconds) return;
    this.isWantedSoon = true;
    if (!this.isReading) this.schedule(milliseconds);
  }

  stop(): void {
    this.isStopped = true;
    this.unsubscribe();
    clearTimeout(this.timer);
  }

  private schedule(milliseconds: number): void {
    clearTimeout(this.timer);
    if (!this.isStopped) this.timer = window.setTimeout(() => void this.run(), milliseconds);
  }

  private async run(): Promise<void> {
    this.isWantedSoon = false;
    if (document.hidden) return;
    this.isReading = true;
    const goesOn = await this.read().catch((error) => !isPermanent(error));
    this.isReading = false;
    if (this.isWantedSoon) this.schedule(300);
    else if (goesOn !== false)
      this.schedule(client.live.isOpen ? WITH_SOCKET_MS : WITHOUT_SOCKET_MS);
  }
}
