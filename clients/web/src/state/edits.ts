/** A form over something that others may change too. It holds only what was edited here. */
import { useSignal, type Signal } from "@preact/signals";

type Tree = Record<string, unknown>;

const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

/** JSON would take a number that is half typed, which is NaN, for an empty field. */
const text = (value: unknown) =>
  JSON.stringify(value, (_, each: unknown) => (Number.isNaN(each) ? "NaN" : each));
const isSame = (one: unknown, other: unknown) => text(one) === text(other);

/** The fields of `after` that differ. An object that differs comes whole. */
export function difference<T extends object>(before: T, after: T): Partial<T> {
  const differs = ([key, value]: [string, unknown]) => !isSame(value, before[key as keyof T]);
  return Object.fromEntries(Object.entries(after).filter(differs)) as Partial<T>;
}

/** `latest`, with each field that was edited between `before` and `after`. */
export function withEdits<T>(latest: T, before: T, after: T): T {
  if (!isTree(latest) || !isTree(before) || !isTree(after))
    return isSame(before, after) ? latest : after;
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
    set: (after: T) => void (edited.value = isSame(after, saved) ? null : { before: saved, after }),
    over,
    forget: () => void (edited.value = null),
  };
}
