/** As much of a browser as the ctrls need, with a service that answers from a script. */
import { vi } from "vitest";

const stored = new Map();
let events = new EventTarget();
// The router listens from its import on.
const firstEvents = events;
let answer = () => ({});
export const requests = [];

Object.entries({
  window: globalThis,
  addEventListener: (type, listener) => events.addEventListener(type, listener),
  navigator: { onLine: true, languages: ["en"] },
  location: new URL("http://service.invalid/"),
  scrollY: 0,
  history: { state: null, replaceState() {} },
  document: {
    hidden: false,
    addEventListener: (type, listener) => events.addEventListener(type, listener),
    removeEventListener: (type, listener) => events.removeEventListener(type, listener),
    dispatchEvent: (event) => events.dispatchEvent(event),
  },
  matchMedia: () => ({ matches: true }),
  WebSocket: undefined,
  localStorage: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  },
  fetch: async (url, { method, headers, body }) => {
    const request = {
      method,
      path: url.split(".invalid/")[1],
      headers,
      body: body && JSON.parse(body),
    };
    const given = await answer(request, requests.push(request));
    const [status, value] = Array.isArray(given) ? given : [200, given];
    return { status, headers: new Map(), text: async () => JSON.stringify(value) };
  },
}).forEach(([name, value]) => vi.stubGlobal(name, value));

/** `script` gives a body, or `[status, body]`, or throws for a lost connection. */
export async function visit(script, saved = {}) {
  const { connect } = await import("../src/state/service");
  const { followMoves } = await import("../src/state/moves");
  const { cache, keepReadsCurrent } = await import("../src/state/stale");
  vi.useFakeTimers();
  vi.clearAllTimers();
  [answer, events, requests.length] = [script, new EventTarget(), 0];
  cache.clear();
  stored.clear();
  const session = { player_id: "me", access_token: "token", expires_at: 9e15 };
  for (const [key, value] of Object.entries({ session, ...saved }))
    stored.set(`pokerdice / ${key}`, JSON.stringify(value));
  await connect();
  keepReadsCurrent();
  followMoves();
}

export const pass = (milliseconds = 0) => vi.advanceTimersByTimeAsync(milliseconds);

export const commands = () => requests.filter(({ method }) => method !== "GET");

export function signOutInAnotherTab() {
  stored.delete("pokerdice / session");
  events.dispatchEvent(Object.assign(new Event("storage"), { key: "pokerdice / session" }));
}

export function lost() {
  throw new TypeError("Failed to fetch");
}

export const happen = (type) => events.dispatchEvent(new Event(type));

export const followALink = () => firstEvents.dispatchEvent(new Event("hashchange"));
