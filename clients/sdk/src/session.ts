/** Keeps the sign-in, and signs requests with an access token that is still good. */
import { Refused } from "./errors.js";
import { Listeners } from "./listeners.js";
import { load, type Storage } from "./platform.js";
import type { Request, Transport } from "./transport.js";
import type { Schemas } from "./types.js";

/** As it is stored. The first release saved no `expires_at`. */
interface SignIn {
  player_id: string;
  access_token: string;
  refresh_token: string;
  expires_at?: number;
}

const KEY = "session";
const MARGIN_SECONDS = 60;
const FINAL = ["account_deleted", "invalid_refresh_token"];

export class Session {
  readonly changed = new Listeners();
  private signIn: SignIn | null = null;
  private refreshing: Promise<void> | null = null;

  constructor(
    private readonly transport: Transport,
    private readonly storage: Storage,
  ) {}

  get playerId(): string | null {
    return this.signIn?.player_id ?? null;
  }

  async restore(): Promise<void> {
    const saved = await load<SignIn>(this.storage, KEY);
    this.signIn = saved?.player_id ? saved : null;
    this.changed.tell();
  }

  /** Sends a request that answers with tokens, and keeps them. */
  async begin(request: Request): Promise<void> {
    await this.keep(JSON.parse(await this.transport.send(request)) as Schemas["GuestView"]);
    this.changed.tell();
  }

  async forget(): Promise<void> {
    this.signIn = null;
    await this.storage.removeItem(KEY);
    this.changed.tell();
  }

  async send(request: Request): Promise<string> {
    if (!this.signIn) return this.transport.send(request);
    try {
      if ((this.signIn.expires_at ?? 0) <= Date.now()) await this.refresh();
      return await this.signed(request).catch(async (error: unknown) => {
        if (!(error instanceof Refused && error.status === 401 && !error.code)) throw error;
        await this.refresh();
        return this.signed(request);
      });
    } catch (error) {
      // Nothing else ends a sign-in: it may be a guest's only key.
      if (error instanceof Refused && FINAL.includes(error.code ?? "")) await this.forget();
      throw error;
    }
  }

  private signed(request: Request): Promise<string> {
    const Authorization = `Bearer ${this.signIn?.access_token}`;
    return this.transport.send({ ...request, headers: { ...request.headers, Authorization } });
  }

  /** Requests that find the token expired together share one refresh. */
  private refresh(): Promise<void> {
    const old = this.signIn;
    if (!old) return Promise.resolve();
    const body = { refresh_token: old.refresh_token };
    return (this.refreshing ??= this.transport
      .send({ method: "POST", path: "v1/auth/refresh", body })
      .then(async (text) => {
        const access = JSON.parse(text) as Schemas["AccessView"];
        if (this.signIn === old) await this.keep({ ...old, ...access });
      })
      .finally(() => (this.refreshing = null)));
  }

  private async keep(tokens: SignIn & { expires_in: number }): Promise<void> {
    const expires_at = Date.now() + (tokens.expires_in - MARGIN_SECONDS) * 1000;
    this.signIn = { ...tokens, expires_at };
    await this.storage.setItem(KEY, JSON.stringify(this.signIn));
  }
}
