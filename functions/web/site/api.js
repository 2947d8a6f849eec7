// The HTTP API, for a network that cannot be trusted to answer.

import { recall, remember } from "./saved.js";

const PASSING = [429, 502, 503, 504];
const TIMEOUT_MS = 20_000;

export class Problem extends Error {
  constructor(status, body) {
    super(body.detail ?? `The service answered ${status}.`);
    this.code = body.code;
  }
}

export const me = () => recall("session")?.player_id;

export async function signIn(name) {
  const response = await send("POST", "v1/auth/guest", { name });
  remember("session", await response.json());
}

export function signOut() {
  remember("session", null);
  remember("unanswered", null);
  location.replace("#/");
  location.reload();
}

/** Sends until there is an answer. So it is only for what is safe to repeat. */
export async function send(method, path, body, headers = {}) {
  let refreshed = false;
  for (let attempt = 0; ; attempt++) {
    const response = await once(method, path, body, headers).catch(() => null);
    const answered = response && !PASSING.includes(response.status);
    document.getElementById("offline").textContent = answered ? "" : "No connection. Trying again…";
    if (!answered) {
      await pause(Math.min(300 * 2 ** attempt, 8000) * (0.5 + Math.random()));
    } else if (response.ok) {
      return response;
    } else {
      const problem = new Problem(response.status, await response.json().catch(() => ({})));
      if (["account_deleted", "invalid_refresh_token"].includes(problem.code)) signOut();
      if (response.status !== 401 || problem.code || refreshed) throw problem;
      await refresh();
      refreshed = true;
    }
  }
}

async function once(method, path, body, headers) {
  const token = recall("session")?.access_token;
  const response = await fetch(path, {
    method,
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...headers,
    },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  // An answer that breaks off is no answer.
  await response.clone().arrayBuffer();
  return response;
}

let refreshing;

function refresh() {
  const session = recall("session");
  refreshing ??= send("POST", "v1/auth/refresh", { refresh_token: session.refresh_token })
    .then(async (response) => remember("session", { ...session, ...(await response.json()) }))
    .finally(() => (refreshing = null));
  return refreshing;
}

function pause(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    addEventListener("online", resolve, { once: true });
  });
}

export const get = async (path) => (await send("GET", path)).json();

/** Every item of a list, page after page. */
export async function all(path, query = {}) {
  const items = [];
  for (let cursor = ""; cursor !== null;) {
    const page = await get(`${path}?${new URLSearchParams({ ...query, limit: 200, cursor })}`);
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

/**
 * A POST that happens once. It is saved with its key before it is sent, so a retry, even after a
 * reload, is the same request. `version` keeps a delayed move out of a later turn.
 */
export function command(path, body = {}, version) {
  const headers = { "Idempotency-Key": crypto.randomUUID() };
  if (version) headers["If-Match"] = `"${version}"`;
  const request = { path, body, headers };
  remember("unanswered", [...unanswered(), request]);
  return deliver(request);
}

/** Whatever the last visit sent, and heard nothing of. */
export const sendUnanswered = () => Promise.allSettled(unanswered().map(deliver));

const unanswered = () => recall("unanswered") ?? [];

async function deliver({ path, body, headers }) {
  try {
    return await (await send("POST", path, body, headers)).json();
  } finally {
    const key = headers["Idempotency-Key"];
    remember(
      "unanswered",
      unanswered().filter((each) => each.headers["Idempotency-Key"] !== key),
    );
  }
}
