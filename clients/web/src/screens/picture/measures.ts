/** The size of a tree in ems, so that its font's size is its zoom. */
import type { Schemas } from "pokerdice-sdk";

export type TreeView = Schemas["TreeView"];
export type Point = Schemas["TreePoint"];

export const COLUMN = 14;
/** It has room for the longest name that a player can choose. */
export const WIDEST = 27;
export const GAP = 2;
export const HEADING = 2;
const LINE = 1.55;
const CAPTION = 1.25;

/** From one row to the next. */
export const pitchOf = (seats: number) => seats * LINE + CAPTION + 0.45;
export const widthOf = (columns: number, each = COLUMN) => columns * each - GAP;
export const heightOf = (rows: number, seats: number) => HEADING + rows * pitchOf(seats);

/** The middle of the left edge of a match's names. */
export function anchorOf({ column, row }: Point, seats: number, each = COLUMN): [number, number] {
  return [column * each, HEADING + row * pitchOf(seats) + CAPTION + (seats * LINE) / 2];
}

/** It turns just before the match that it leads to, and so crosses none on the way. */
export function pathOf(start: Point, end: Point, seats: number, each: number): string {
  const [[left, from], [right, to]] = [anchorOf(start, seats, each), anchorOf(end, seats, each)];
  return `M${left + each - GAP} ${from}H${right - GAP / 2}V${to}H${right}`;
}

const STEP = 8;

/** The rows to read for those in view. They move in steps, so that panning seldom costs a read. */
export function windowOver(first: number, count: number, total: number) {
  const rows = Math.min(Math.max(Math.ceil(count / STEP) + 2, 4) * STEP, 64);
  const top = Math.min(Math.floor(first / STEP) - 1, Math.ceil((total - rows) / STEP)) * STEP;
  return { top: Math.max(top, 0), rows };
}

/** A power of two cuts between the branches, so that each page is a tree of its own. */
export const wholeBranches = (rows: number) => 2 ** Math.floor(Math.log2(rows));
