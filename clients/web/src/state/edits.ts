/** A form over something that others may change too. It holds only what was edited here. */
import { useSignal, type Signal } from "@preact/signals";

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

/** The fields of `after` that differ. An object that differs comes whole. */
export function difference<T extends object>(before: T, after: T): Partial<T> {
  const differs = ([key, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(before[key as keyof T]);
  return Object.fromEntries(Object.entries(after).filter(differs)) as Partial<T>;
}

/** `latest`, with each field that was edited between `before` and `after`. */
export function withEdits<T>(latest: T, before: T, after: T): T {
  if (!isTree(latest) || !isTree(before) || !isTree(after))
    return JSON.stringify(before) === JSON.stringify(after) ? latest : after;
  const merged = Object.keys({ ...latest, ...after }).map((key) => [
    key,
    withEdits(latest[key], before[key], after[key]),
  ]);
  return Object.fromEntries(merged) as T;
}

export type Edited<T> = Signal<{ before: T; after: T } | null>;

export const useEdits = <T>(saved: T) => editsOf(saved, useSignal(null) as Edited<T>);

export function editsOf<T>(saved: T, edited: Edited<T>) {
  const over = (latest: T) =>
    edited.value ? withEdits(latest, edited.value.before, edited.value.after) : latest;
  return {
    value: over(saved),
    set: (after: T) => {
      const isSaved = JSON.stringify(after) === JSON.stringify(saved);
      edited.value = isSaved ? null : { before: saved, after };
    },
    over,
    forget: () => void (edited.value = null),
  };
}
