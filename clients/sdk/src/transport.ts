/** One HTTP request, with a time limit and with retries. */
import { isPermanent, Refused, Unreachable } from "./errors.js";
import { Listeners } from "./listeners.js";
import { after, backOff, host, type Platform } from "./platform.js";

export interface Request {
  method: string;
  /** From the service's address on, such as `v1/me`. */
  path: string;
  headers?: Record<string, string>;
  body?: unknown;
}

// The gateway gives up after 30 seconds.
const TIME_LIMIT_MS = 35_000;
const ATTEMPTS = 4;

export class Transport {
  /** Told after each request whether the service was reached. */
  readonly reached = new Listeners<boolean>();

  /** Told when a command is put off by maintenance. */
  readonly maintained = new Listeners();

  constructor(private readonly platform: Platform) {}

  /** Gives the body. Only for requests that are safe to repeat. */
  async send(request: Request): Promise<string> {
    for (let failures = 0; ; failures++) {
      try {
        return await this.once(request);
      } catch (error) {
        if (isPermanent(error) || failures === ATTEMPTS - 1) throw error;
        await new Promise<void>((go) => after(backOff(failures), go));
      }
    }
  }

  private async once({ method, path, headers, body }: Request): Promise<string> {
    const { url, fetch } = this.platform;
    const limit = new host.AbortController();
    const callOff = after(TIME_LIMIT_MS, () => limit.abort());
    const isRaw = body instanceof Uint8Array;
    const type = isRaw ? "application/octet-stream" : "application/json";
    let status: number, text: string, isPage: boolean;
    try {
      const response = await fetch(`${url.replace(/\/+$/, "")}/${path}`, {
        method,
        headers: body === undefined ? headers : { "Content-Type": type, ...headers },
        body: isRaw ? body : JSON.stringify(body),
        signal: limit.signal,
      });
      [status, text] = [response.status, await response.text()];
      isPage = Boolean(response.headers.get("content-type")?.includes("html"));
      // The sign-in page of a hotel's network answers any request with itself.
      if (isPage && status < 400) throw new Error("Something else answered, with a web page.");
    } catch (cause) {
      this.reached.tell(false);
      throw new Unreachable(cause);
    } finally {
      callOff();
    }
    const refusal = status >= 400 ? new Refused(status, problemIn(text)) : null;
    this.reached.tell(true);
    if (refusal?.code === "maintenance") this.maintained.tell();
    if (refusal) throw refusal;
    return text;
  }
}

function problemIn(text: string): object {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    return {};
  }
}
