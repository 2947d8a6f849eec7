/** The ways to sign in, and out. */
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { toBase64Url } from "./base64url.js";
import type { Client } from "./client.js";
import { Refused } from "./errors.js";
import { loadRenamed, removeRenamed, type Storage } from "./platform.js";
import { address } from "./routes.js";

const LINK_CODE_LENGTH = 12;
const HOSTED = "hosted.sign-in";

interface Hosted {
  state: string;
  code_verifier: string;
  redirect_uri: string;
}

export class Account {
  /** So that trying again after a lost answer is the same request. */
  private last = { request: "", key: "" };

  constructor(
    private readonly client: Client,
    private readonly storage: Storage,
  ) {}

  async signInAsGuest(name: string): Promise<void> {
    // The start may have been offline. A new guest would then overwrite the only key of the old.
    if (!this.client.playerId && (await this.client.session.resumeFromCookie())) return;
    await this.begin("guest", { name });
  }

  /** Takes a recovery code or a link code. */
  signInWithCode(code: string): Promise<void> {
    const isLink = code.replace(/[^\p{L}\p{N}]/gu, "").length <= LINK_CODE_LENGTH;
    return this.begin(isLink ? "link" : "recover", {
      code,
      replaces: this.client.session.refreshToken,
    });
  }

  /**
   * The old code is void once this resolves, and not before `show` has been given the new one.
   * If it throws after `show`, one of the two works: have the player keep both, and try again.
   */
  async replaceRecoveryCode(show: (code: string) => unknown): Promise<void> {
    const { code, confirm } = await this.prepareRecoveryCode();
    await show(code);
    await confirm();
  }

  /** The same in two steps. Only `confirm` puts the code in force, and it can be tried again. */
  async prepareRecoveryCode(): Promise<{ code: string; confirm: () => Promise<void> }> {
    const key = this.client.random();
    const ask = (body: object) => this.client.send("post", "/v1/me/recovery-code", {}, body, key);
    const { code } = await ask({ preview: true });
    return { code, confirm: async () => void (await ask({})) };
  }

  /** Where to send the browser. It comes back to `redirect_uri` with a `code` and a `state`. */
  async hostedSignInUrl(redirect_uri: string): Promise<string> {
    const { hosted_sign_in_url, client_id } = await this.client.config();
    const state = this.client.random();
    const code_verifier = this.client.random() + this.client.random() + this.client.random();
    await this.storage.setItem(HOSTED, JSON.stringify({ state, code_verifier, redirect_uri }));
    const query = {
      response_type: "code",
      client_id,
      redirect_uri,
      state,
      scope: "openid aws.cognito.signin.user.admin",
      code_challenge_method: "S256",
      code_challenge: toBase64Url(sha256(utf8ToBytes(code_verifier))),
    };
    return `${hosted_sign_in_url}/${address("/oauth2/authorize", query)}`;
  }

  async finishHostedSignIn(code: string, state: string): Promise<void> {
    const begun = await loadRenamed<Hosted>(this.storage, HOSTED);
    if (begun?.state !== state) throw new Refused(401, { code: "invalid_code" });
    await removeRenamed(this.storage, HOSTED);
    const { code_verifier, redirect_uri } = begun;
    await this.begin("hosted", { code, code_verifier, redirect_uri });
  }

  async signOut(): Promise<void> {
    try {
      for (const { id, current } of (await this.client.get("/v1/me/sessions", {})).items) {
        if (current)
          await this.client.send("delete", "/v1/me/sessions/{session_id}", { session_id: id });
      }
    } catch (error) {
      // The retry of a signing out whose answer was lost is refused, and the sign-in forgotten.
      if (this.client.playerId) throw error;
    }
    await this.client.session.forget();
  }

  private async begin(way: string, body: object): Promise<void> {
    const request = JSON.stringify([way, body]);
    if (request !== this.last.request) this.last = { request, key: this.client.random() };
    const headers = { "Idempotency-Key": this.last.key };
    try {
      await this.client.session.begin({ method: "POST", path: `v1/auth/${way}`, body, headers });
    } catch (error) {
      // The session of that key has ended, so only another key can make a new one.
      if (error instanceof Refused && error.status === 401) this.last.request = "";
      throw error;
    }
    this.last.request = "";
    await this.client.moves.clear();
  }
}
