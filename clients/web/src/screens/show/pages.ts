/** Cuts a tournament into pages that fit a screen. Sizes are in ems of its smallest font. */
import type { Tournament } from "pokerdice-sdk";
import { COLUMN, HEADING, pitchOf, wholeBranches } from "../picture/measures";
import { hasTables, knockoutOf, presentStage } from "../picture/parts";

export interface Room {
  width: number;
  height: number;
}

export interface TreePage {
  stage: number;
  last_stage?: number;
  bracket?: "main" | "losers";
  top: number;
  rows: number;
}

export const ROW = 2.2;
export const NAME = 14;
const CELL = 2.7;
export const LEAGUE_ROW = 2.6;
export const LEAGUE_WIDTH = 42;
const TOTALS = 6.5;

const whole = (count: number, most: number) => Math.max(Math.min(Math.floor(count), most), 1);

/** The widest view that fits on one page, or else the stage in play, in parts. */
export function treePages(cup: Tournament, room: Room): TreePage[] {
  const stages = knockoutOf(cup);
  const fit = whole((room.height - HEADING) / pitchOf(cup.table_size), 64);
  const columns = whole((room.width + 2) / COLUMN, 64);
  const present = presentStage(cup);
  const of = (bracket: string, from: number) =>
    stages.filter((each) => each.bracket === bracket && each.stage >= from);
  const rowsOf = (bracket: string, from: number) =>
    Math.max(...of(bracket, from).map((each) => each.slots), 0);

  for (const { stage } of stages.filter((each) => each.stage <= present)) {
    const [main, losers] = [rowsOf("main", stage), rowsOf("losers", stage)];
    const third = rowsOf("third_place", stage) && (main + 1) / 2 + 2;
    const rows = Math.max(main + losers + Number(main > 0 && losers > 0), third, 1);
    const wide = Math.max(of("main", stage).length, of("losers", stage).length);
    if (rows <= fit && wide + of("final", stage).length <= columns)
      return [{ stage, top: 0, rows: fit }];
  }

  const rows = wholeBranches(fit);
  const depth = Math.min(columns, Math.log2(rows) + 1);
  const parts = (["main", "losers"] as const).flatMap((bracket) => {
    const own = of(bracket, present);
    const last_stage = own[depth - 1]?.stage;
    return Array.from({ length: Math.ceil(rowsOf(bracket, present) / rows) }, (_, page) => ({
      stage: present,
      last_stage,
      bracket,
      top: page * rows,
      rows: rowsOf(bracket, present) <= rows ? fit : rows,
    }));
  });
  return parts.length ? parts : [{ stage: present, top: 0, rows: fit }];
}

/** How many rows make a page, how many cells of each fit, and how many tables stand abreast. */
export function tableLayout(cup: Tournament, room: Room) {
  const members = cup.groups ? Math.ceil(cup.entrant_count / cup.groups) : cup.entrant_count;
  const wanted = cup.format === "swiss" ? (cup.stages ?? 1) : members;
  const fit = Math.max(Math.floor((room.width - NAME / 2 - TOTALS) / CELL), 0);
  // Some of the opponents would say little, but the last few stages do.
  const cells = wanted <= fit ? wanted : cup.format === "swiss" ? fit : 0;
  const width = NAME + TOTALS + cells * CELL;
  const down = whole(room.height / ROW - 1, 64);
  const abreast = whole(room.width / (width + 1), cup.groups || Math.ceil(members / (down - 2)));
  if (!cup.groups || members + 2 > down) {
    // A long table is cut in parts that stand side by side.
    const part = whole(Math.min(down - 2, 64 / abreast), 64);
    return { cells, width, abreast, size: part * abreast, part };
  }
  const size = members * whole(abreast * whole(down / (members + 2), 64), 64 / members);
  return { cells, width, abreast, size, part: members };
}

export const showsTables = (cup: Tournament) => hasTables(cup) && !knockoutOf(cup).length;

export const namesInAPage = (room: Room) =>
  whole(whole(room.width / NAME, 8) * whole(room.height / ROW, 200), 200);

/** A long league stands in two parts side by side, where there is room for whole names in both. */
export function leagueLayout(members: number, room: Room) {
  const down = whole(room.height / LEAGUE_ROW - 1, 100);
  const abreast = members > down * 0.6 && room.width > 2 * LEAGUE_WIDTH ? 2 : 1;
  return { abreast, part: whole(Math.ceil(members / abreast), down) };
}
