/** Keeps the page current for as long as it is open, at as few requests as that takes. */
import { signal } from "@preact/signals";
import type { Schemas, Series, Tournament } from "pokerdice-sdk";
import {
  leagueLayout,
  namesInAPage,
  showsTables,
  tableLayout,
  treePages,
  type Room,
} from "./pages";

const PAGE_SECONDS = 15;
const [LIVELY_SECONDS, QUIET_SECONDS, ENDED_SECONDS] = [15, 120, 900];
const LIVELY_FOR_MS = 5 * 60_000;
// A match is made, and a name can change, with no new version of the tournament.
const [SETTLES_IN_MS, KEPT_MS] = [30_000, 3_600_000];

export type Page =
  | { entrants: Schemas["EntrantViewPage"] }
  | { tree: Schemas["TreeView"]; rows: number }
  | { tables: Schemas["CrossTablePage"]; layout: ReturnType<typeof tableLayout> }
  | { league: Schemas["LeagueRowPage"]; series: Series; abreast: number; part: number };

/** Each is read only when its turn comes. */
type Pages = (() => Promise<Page>)[];

interface Shown {
  cup: Tournament;
  room: Room;
  page: Page;
  number: number;
  pages: number;
}

export const shown = signal<Shown | null>(null);
/** The code of a refusal, or `unreachable`. What is shown is then out of date. */
export const fault = signal<string | null>(null);

const id = location.pathname.split("/").at(-1) ?? "";
const cache = () => ({
  kept: new Map<string, { at: number; answer: unknown }>(),
  changedAt: Date.now(),
});
let [ofTournament, ofSeries] = [cache(), cache()];
let cup: Tournament | undefined;
let series: Series | undefined;
let [dueAt, turns] = [0, 0];

class Refusal extends Error {}

async function get<T>(path: string, query: object = {}): Promise<T> {
  const url = new URL(`../v1/public/${path}`, location.href);
  for (const [name, value] of Object.entries(query))
    if (value !== undefined) url.searchParams.set(name, String(value));
  const answer = await fetch(url, { credentials: "omit", signal: AbortSignal.timeout(30_000) });
  if ([403, 404, 410].includes(answer.status))
    throw new Refusal(((await answer.json()) as { code: string }).code);
  if (!answer.ok) throw new Error(answer.statusText);
  return (await answer.json()) as T;
}

/** A page is read once for each version, however often it comes round. */
async function getOnce<T>(path: string, query: object, keptMs = KEPT_MS): Promise<T> {
  const { kept, changedAt } = path.startsWith("series/") ? ofSeries : ofTournament;
  const key = JSON.stringify([path, query]);
  const [known, now, settledAt] = [kept.get(key), Date.now(), changedAt + SETTLES_IN_MS];
  const isEarly = known && known.at < settledAt && now >= settledAt;
  if (!known || isEarly || now - known.at > keptMs)
    kept.set(key, { at: now, answer: await get(path, query) });
  return kept.get(key)!.answer as T;
}

const times = <T>(count: number, make: (at: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at));

async function pagesOf(cup: Tournament, room: Room): Promise<Pages> {
  const path = `tournaments/${cup.id}`;
  if (!cup.schedule.length) {
    const limit = namesInAPage(room);
    return times(Math.max(Math.ceil(cup.entrant_count / limit), 1), (at) => async () => ({
      entrants: await getOnce(`${path}/entrants`, { limit, cursor: at * limit || undefined }),
    }));
  }
  if (showsTables(cup)) {
    const layout = tableLayout(cup, room);
    const read = (page: number) =>
      getOnce<Schemas["CrossTablePage"]>(`${path}/crosstable`, { size: layout.size, page });
    return times((await read(1)).pages, (at) => async () => ({
      tables: await read(at + 1),
      layout,
    }));
  }
  return treePages(cup, room).map((page) => async () => ({
    tree: await getOnce(`${path}/tree`, page),
    rows: page.rows,
  }));
}

/** It is read again when its series or the edition beside it changes, so the two always agree. */
async function leagueOf(series: Series, room: Room): Promise<Pages> {
  const all = await getOnce<Schemas["LeagueRowPage"]>(`series/${id}/standings`, { limit: 200 });
  const { abreast, part } = leagueLayout(all.items.length, room);
  return times(Math.ceil(all.items.length / part / abreast), (at) => () => {
    const items = all.items.slice(at * part * abreast).slice(0, part * abreast);
    return Promise.resolve({ league: { ...all, items }, series, abreast, part });
  });
}

async function readSeries(): Promise<Series> {
  const seconds = series?.end_reason ? ENDED_SECONDS : QUIET_SECONDS;
  const read = await getOnce<Series>(`series/${id}`, { limit: 6 }, (seconds - 1) * 1000);
  if (series && read.version !== series.version) [ofSeries, dueAt] = [cache(), 0];
  return (series = read);
}

/** A champion stays in view until the next edition starts. */
const editionOf = ({ editions, present_id }: Series) =>
  editions.find(({ status }) => status === "playing" || status === "finished")?.id ?? present_id;

async function readTournament(id: string): Promise<Tournament> {
  if (cup?.id === id && Date.now() < dueAt) return cup;
  const read = await get<Tournament>(`tournaments/${id}`);
  const marks = (each?: Tournament) => JSON.stringify([each?.id, each?.version, each?.names]);
  const isOver = read.status === "finished" || read.status === "cancelled";
  if (marks(read) !== marks(cup)) {
    ofTournament = cache();
    // No result moves the league until its edition has finished.
    if (cup && (isOver || read.status !== cup.status)) ofSeries = cache();
  }
  const isLively = Date.now() - ofTournament.changedAt < LIVELY_FOR_MS;
  const seconds = isOver ? ENDED_SECONDS : isLively ? LIVELY_SECONDS : QUIET_SECONDS;
  dueAt = Date.now() + (seconds - 1) * 1000;
  return (cup = read);
}

async function drawPage(): Promise<void> {
  const series = id.startsWith("s_") && (await readSeries());
  const [cup, room] = [await readTournament(series ? editionOf(series) : id), roomOnScreen()];
  const pages = [...(await pagesOf(cup, room)), ...(series ? await leagueOf(series, room) : [])];
  const at = turns % pages.length;
  shown.value = { cup, room, page: await pages[at]!(), number: at + 1, pages: pages.length };
  document.title = (series || cup).name;
}

/** In ems of the smallest font that can be read on such a screen, below the page's heading. */
function roomOnScreen(): Room {
  const font = Math.max(Math.min(innerWidth / 100, innerHeight / 56), 12);
  return { width: innerWidth / font - 2, height: innerHeight / font - 9 };
}

async function draw(): Promise<void> {
  try {
    await drawPage();
    fault.value = null;
  } catch (error) {
    fault.value = error instanceof Refusal ? error.message : "unreachable";
    if (error instanceof Refusal) [shown.value, cup] = [null, undefined];
  }
}

export function keepShowing(): void {
  let [drawing, resized, idle] = [draw(), 0, 0];
  const again = () => void (drawing = drawing.then(draw));
  setInterval(() => {
    const isRefused = fault.value && !shown.value && fault.value !== "unreachable";
    if (document.hidden || (isRefused && ++idle % (ENDED_SECONDS / PAGE_SECONDS))) return;
    turns++;
    again();
  }, PAGE_SECONDS * 1000);
  document.addEventListener("visibilitychange", () => document.hidden || again());
  addEventListener("resize", () => {
    clearTimeout(resized);
    resized = setTimeout(again, 300);
  });
}
