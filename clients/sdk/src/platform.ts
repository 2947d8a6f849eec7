/** What the SDK needs of its host, spelled out so that it needs no DOM. */

/** `localStorage` fits, and so does AsyncStorage. Keys have only letters, digits, `.`, `-` and `_`. */
export interface Storage {
  getItem(key: string): string | null | Promise<string | null>;
  setItem(key: string, value: string): unknown;
  removeItem(key: string): unknown;
}

export interface HttpResponse {
  status: number;
  headers: { get(name: string): string | null };
  text(): Promise<string>;
}

export type Fetch = (url: string, request: object) => Promise<HttpResponse>;

export interface Socket {
  addEventListener(type: "open" | "close" | "message", listener: (event: object) => void): void;
  send(text: string): void;
  close(): void;
}

export interface Platform {
  /** The service's address, with any path that it has. */
  url: string;
  fetch: Fetch;
  storage: Storage;
  /** Without it there are no live updates, and a followed match changes only when it is read. */
  WebSocket?: new (url: string) => Socket;
  /** Keeps the refresh token in a cookie, which outlives storage. For the service's own pages. */
  cookie?: boolean;
  /** By default, from `crypto.getRandomValues`. */
  randomBytes?: (count: number) => Uint8Array;
}

interface Globals {
  setTimeout(act: () => void, milliseconds: number): unknown;
  clearTimeout(timer: unknown): void;
  AbortController: new () => { signal: unknown; abort(): void };
}

export const host = globalThis as unknown as Globals;

/** Returns what calls it off. */
export function after(milliseconds: number, act: () => void): () => void {
  const timer = host.setTimeout(act, milliseconds);
  return () => host.clearTimeout(timer);
}

/** Longer after each failure, and uneven, so that many clients do not come back together. */
export function backOff(failures: number): number {
  return Math.min(400 * 2 ** failures, 30_000) * (0.5 + Math.random() / 2);
}

/** What is damaged counts as missing. */
export async function load<T>(storage: Storage, key: string): Promise<T | null> {
  const text = await storage.getItem(key);
  try {
    return JSON.parse(text ?? "null") as T | null;
  } catch {
    return null;
  }
}

/**
 * A key with a dot in it may be stored with a space instead. Expo's SecureStore throws for a key
 * with a space, and so cannot hold anything under one.
 */
export async function loadRenamed<T>(storage: Storage, key: string): Promise<T | null> {
  return (await load<T>(storage, key)) ?? load<T>(storage, earlier(key)).catch(() => null);
}

export async function removeRenamed(storage: Storage, key: string): Promise<void> {
  await storage.removeItem(key);
  if (await loadRenamed(storage, key)) await storage.removeItem(earlier(key));
}

const earlier = (key: string) => key.replace(".", " ");
