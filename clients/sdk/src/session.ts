/** Keeps the sign-in, and signs requests with an access token that is still good. */
import { Refused } from "./errors.js";
import { Listeners } from "./listeners.js";
import { load, type Platform } from "./platform.js";
import type { Request, Transport } from "./transport.js";
import type { Schemas } from "./types.js";

/** As it is stored. It may lack `expires_at`. */
interface SignIn {
  player_id: string;
  access_token: string;
  /** Left out once the cookie is known to hold it. */
  refresh_token?: string;
  expires_at?: number;
}

const KEY = "session";
const MARGIN_SECONDS = 60;
const FINAL = ["account_deleted", "invalid_refresh_token", "signed_out"];

export class Session {
  readonly changed = new Listeners();
  private signIn: SignIn | null = null;
  // Counts them, so that a late refusal of one does not end the next.
  private signIns = 0;
  private refreshing: Promise<void> | null = null;

  constructor(
    private readonly transport: Transport,
    private readonly platform: Platform,
  ) {}

  get playerId(): string | null {
    return this.signIn?.player_id ?? null;
  }

  /** Undefined once the cookie holds it. */
  get refreshToken(): string | undefined {
    return this.signIn?.refresh_token;
  }

  async restore(): Promise<void> {
    const saved = await load<SignIn>(this.platform.storage, KEY);
    if (saved?.player_id) this.become(saved);
    else await this.resumeFromCookie().catch(() => {});
  }

  /** For a browser that has erased its storage. False if there is no cookie to go on from. */
  async resumeFromCookie(): Promise<boolean> {
    const found = await this.fromCookie();
    if (found) this.become(await this.keep(found));
    return Boolean(found);
  }

  /** Sends a request that answers with tokens, and keeps them. */
  async begin(request: Request): Promise<void> {
    const tokens = await this.authenticate<Schemas["GuestView"]>(request);
    this.become(await this.moveToCookie(await this.keep(tokens)));
  }

  async forget(): Promise<void> {
    await this.platform.storage.removeItem(KEY);
    this.become(null);
  }

  async send(request: Request): Promise<string> {
    if (!this.signIn) return this.transport.send(request);
    const sentAs = this.signIns;
    try {
      if ((this.signIn.expires_at ?? 0) <= Date.now()) await this.refresh();
      return await this.signed(request).catch(async (error: unknown) => {
        if (!(error instanceof Refused && error.status === 401 && !error.code)) throw error;
        await this.refresh();
        return this.signed(request);
      });
    } catch (error) {
      // Nothing else ends a sign-in: it may be a guest's only key.
      const isFinal = error instanceof Refused && FINAL.includes(error.code ?? "");
      if (isFinal && sentAs === this.signIns) await this.forget();
      throw error;
    }
  }

  private become(signIn: SignIn | null): void {
    this.signIn = signIn;
    this.signIns++;
    this.changed.tell();
  }

  private signed(request: Request): Promise<string> {
    const Authorization = `Bearer ${this.signIn?.access_token}`;
    return this.transport.send({ ...request, headers: { ...request.headers, Authorization } });
  }

  /** Requests that find the token expired together share one refresh. */
  private refresh(): Promise<void> {
    const old = this.signIn;
    const renew = async () => {
      const { refresh_token } = old ?? {};
      const access = await this.refreshWith(refresh_token);
      if (this.signIn !== old) return;
      const renewed = (this.signIn = await this.keep({ ...access, refresh_token }));
      // Another tab may have signed in as someone else.
      if (renewed.player_id !== old?.player_id) this.changed.tell();
      void this.moveToCookie(renewed).then((moved) => {
        if (this.signIn === renewed) this.signIn = moved;
      });
    };
    return (this.refreshing ??= renew().finally(() => (this.refreshing = null)));
  }

  /** Some browsers refuse the cookie, so the stored token goes only once the cookie has worked. */
  private async moveToCookie(signIn: SignIn): Promise<SignIn> {
    const found = signIn.refresh_token && (await this.fromCookie().catch(() => null));
    return found && found.player_id === signIn.player_id ? this.keep(found) : signIn;
  }

  private async fromCookie(): Promise<Schemas["RefreshedView"] | null> {
    if (!this.platform.cookie) return null;
    return this.refreshWith(undefined).catch((error: unknown) => {
      if (error instanceof Refused && error.code === "invalid_refresh_token") return null;
      throw error;
    });
  }

  private refreshWith(refresh_token: string | undefined): Promise<Schemas["RefreshedView"]> {
    return this.authenticate({ method: "POST", path: "v1/auth/refresh", body: { refresh_token } });
  }

  private async authenticate<T>(request: Request): Promise<T> {
    const headers = {
      ...request.headers,
      ...(this.platform.cookie && { "Refresh-Cookie": "true" }),
    };
    return JSON.parse(await this.transport.send({ ...request, headers })) as T;
  }

  private async keep(tokens: SignIn & { expires_in: number }): Promise<SignIn> {
    const expires_at = Date.now() + (tokens.expires_in - MARGIN_SECONDS) * 1000;
    const signIn = { ...tokens, expires_at };
    await this.platform.storage.setItem(KEY, JSON.stringify(signIn));
    return signIn;
  }
}
