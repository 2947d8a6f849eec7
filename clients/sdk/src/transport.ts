/** One HTTP request, with a time limit and with retries. */
import { isBusy, isPermanent, Refused, Unreachable, waitAfter } from "./errors.js";
import { Listeners } from "./listeners.js";
import { after, backOff, host, type Platform } from "./platform.js";

export interface Request {
  method: string;
  /** From the service's address on, such as `v1/me`. */
  path: string;
  headers?: Record<string, string>;
  body?: unknown;
  /** Its sender goes on trying at a slow pace, so a busy gateway is asked only once. */
  isQueued?: boolean;
}

/** `busy` is the gateway's own 429: the service is very busy, or is resting to keep its budget. */
export type Closure = "maintenance" | "busy";

// The Python client retries by the same rule. tests/fixtures/retries.json holds both to it.
// The limit is for a request with all its retries. The gateway gives up after 30 seconds.
const TIME_LIMIT_MS = 35_000;
const ATTEMPTS = 4;
const PATIENCE_SECONDS = 5;

export class Transport {
  /** Told after each request whether the service was reached. */
  readonly reached = new Listeners<boolean>();

  /** Told when a command is put off by maintenance, or any request by the gateway. */
  readonly maintained = new Listeners<Closure>();

  /** By method and path: what the service has asked not to be sent again yet. */
  private readonly putOff = new Map<string, { refusal: Refused; until: number }>();

  constructor(private readonly platform: Platform) {}

  /** Gives the body. Only for requests that are safe to repeat. A long wait is not slept through. */
  async send(request: Request): Promise<string> {
    const deadline = Date.now() + TIME_LIMIT_MS;
    for (let failures = 0, left = TIME_LIMIT_MS; ; failures++) {
      try {
        return await this.once(request, left);
      } catch (error) {
        const wait = waitAfter(error, backOff(failures));
        left = deadline - Date.now() - wait;
        const isLong = error instanceof Refused && error.retryAfter > PATIENCE_SECONDS;
        if (isPermanent(error) || isLong || failures === ATTEMPTS - 1 || left <= 0) throw error;
        if (request.isQueued && isBusy(error)) throw error;
        await new Promise<void>((go) => after(wait, go));
      }
    }
  }

  private async once({ method, path, headers, body }: Request, limitMs: number): Promise<string> {
    const target = `${method} ${path}`;
    this.refuseIfPutOff(target);
    const { url, fetch } = this.platform;
    const limit = new host.AbortController();
    const callOff = after(limitMs, () => limit.abort());
    const isRaw = body instanceof Uint8Array;
    const type = isRaw ? "application/octet-stream" : "application/json";
    let status: number, text: string, isPage: boolean, wait: number;
    try {
      const response = await fetch(`${url.replace(/\/+$/, "")}/${path}`, {
        method,
        headers: body === undefined ? headers : { "Content-Type": type, ...headers },
        body: isRaw ? body : JSON.stringify(body),
        signal: limit.signal,
      });
      [status, text] = [response.status, await response.text()];
      wait = secondsIn(response.headers.get("retry-after"));
      isPage = Boolean(response.headers.get("content-type")?.includes("html"));
      // The sign-in page of a hotel's network answers any request with itself.
      if (isPage && status < 400) throw new Error("Something else answered, with a web page.");
    } catch (cause) {
      this.reached.tell(false);
      throw new Unreachable(cause);
    } finally {
      callOff();
    }
    const refusal = status >= 400 ? new Refused(status, problemIn(text), wait) : null;
    this.reached.tell(true);
    if (refusal?.code === "maintenance") this.maintained.tell("maintenance");
    if (isBusy(refusal)) this.maintained.tell("busy");
    if (refusal && wait && !isPermanent(refusal))
      this.putOff.set(target, { refusal, until: Date.now() + wait * 1000 });
    if (refusal) throw refusal;
    return text;
  }

  /** Whatever asks too early, such as a message or `wake`, gets the refusal and the time left. */
  private refuseIfPutOff(target: string): void {
    const now = Date.now();
    for (const [each, { until }] of this.putOff) if (until <= now) this.putOff.delete(each);
    const found = this.putOff.get(target);
    if (!found) return;
    const { status, message: detail, code, field, fault, params } = found.refusal;
    const seconds = Math.ceil((found.until - now) / 1000);
    throw new Refused(status, { detail, code, field, fault, params }, seconds);
  }
}

/** The service never gives a date. Six digits still fit a timer. */
function secondsIn(retryAfter: string | null): number {
  return /^\d{1,6}$/.test(retryAfter ?? "") ? Number(retryAfter) : 0;
}

function problemIn(text: string): object {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    return {};
  }
}
