/** Local storage, whose keys must never change. It may be full, or switched off. */
import { signal, type Signal } from "@preact/signals";

const KEPT_READS = 40;
const full = (key: string) => `pokerdice ${location.pathname} ${key}`;
const memory = new Map<string, string>();

export const storage = {
  getItem(key: string): string | null {
    try {
      return memory.get(key) ?? localStorage.getItem(full(key));
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string): void {
    try {
      localStorage.setItem(full(key), value);
      memory.delete(key);
    } catch {
      memory.set(key, value);
    }
  },
  removeItem(key: string): void {
    memory.delete(key);
    if (storage.getItem(key) !== null) localStorage.removeItem(full(key));
  },
};

export function recall<T>(key: string): T | undefined {
  try {
    return (JSON.parse(storage.getItem(key) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function onChangeInAnotherTab(key: string, act: () => void): void {
  addEventListener("storage", (event) => event.key === full(key) && act());
}

export function preference<T>(key: string, initial: T): Signal<T> {
  const value = signal(recall<T>(key) ?? initial);
  value.subscribe((now) => {
    if (now !== (recall(key) ?? initial)) storage.setItem(key, JSON.stringify(now));
  });
  return value;
}

/** Keeps a read for when there is no network. The oldest make room. */
export function keepRead(key: string, value: unknown): void {
  const keys = [key, ...(recall<string[]>("reads") ?? []).filter((each) => each !== key)];
  for (const old of keys.splice(KEPT_READS)) storage.removeItem(old);
  storage.setItem("reads", JSON.stringify(keys));
  storage.setItem(key, JSON.stringify(value));
}

export function forgetReads(): void {
  for (const key of [...(recall<string[]>("reads") ?? []), "reads"]) storage.removeItem(key);
}
