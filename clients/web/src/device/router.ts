/** The address after `#/`, and the scroll position of each entry of the history. */
import { signal } from "@preact/signals";

const current = () => location.hash.replace(/^#\/?/, "");
export const place = signal(current());
/** The place at which the screen in view was opened. What belongs to a screen ends when it changes. */
export const opened = signal(current());

const scrolls = new Map<number, number>();
let depth = (history.state as number | null) ?? 0;
history.replaceState(depth, "");
const visits = new Map<number, number>();
history.scrollRestoration = "manual";

addEventListener("hashchange", () => {
  scrolls.set(depth, scrollY);
  const isNew = history.state === null;
  depth = isNew ? depth + 1 : (history.state as number);
  history.replaceState(depth, "");
  if (isNew) scrolls.delete(depth);
  if (isNew) visits.set(depth, (visits.get(depth) ?? 0) + 1);
  opened.value = place.value = current();
});

/** Names the entry of the history that is in view. Following a link always makes a new one. */
export const visit = () => `${depth}.${visits.get(depth) ?? 0}`;

export function go(path: string): void {
  location.hash = `#/${path}`;
}

/** Gives the screen in view another address, and leaves it as it is. */
export function readdress(path: string): void {
  history.replaceState(depth, "", `#/${path}`);
  place.value = path;
}

/** For leaving a form, which Back should not return to. */
export function replaceWith(path: string): void {
  readdress(path);
  scrolls.delete(depth);
  opened.value = path;
}

/** Goes where a request leads, unless the player has gone to another screen meanwhile. */
export async function goAfter(path: Promise<string>, move = go): Promise<void> {
  const from = opened.peek();
  const to = await path;
  if (opened.peek() === from) move(to);
}

export function goBack(otherwise: string): void {
  if (depth) history.back();
  else replaceWith(otherwise);
}

export function restoreScroll(): void {
  scrollTo(0, scrolls.get(depth) ?? 0);
}

export function linkTo(path: string): string {
  return `${location.origin}${location.pathname}#/${path}`;
}

/** Chat apps like to add the sentence's full stop or bracket to a link. */
export function tidied(link: string): string {
  return link.trim().replace(/[/.,;:!?)\]]+$/, "");
}
