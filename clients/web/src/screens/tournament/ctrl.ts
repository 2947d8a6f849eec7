/** Keeps a tournament current. A change costs two requests: the tournament, and the page in view. */
import type { Schemas, Slot, Tournament } from "pokerdice-sdk";
import { useEffect, useMemo } from "preact/hooks";
import { download } from "../../device/download";
import { opened } from "../../device/router";
import { confirm, type Answer, type Question } from "../../state/question";
import { allPages, ONCE, usePages, useRead, type Options, type Page } from "../../state/read";
import { client, me } from "../../state/service";
import { changed, followTournament } from "../../state/stale";
import { Objection } from "../../words/errors";
import { t } from "../../words/t";

export const CUP = "/v1/tournaments/{tournament_id}";

export interface Cup {
  cup: Tournament;
}

export const idOf = (cup: Tournament) => ({ tournament_id: cup.id });
export const isOver = (cup: Tournament) => cup.status === "finished" || cup.status === "cancelled";
export const readAgain = (cup: Tournament) => client.get(CUP, idOf(cup));

const hasOpened = ({ opens_at }: { opens_at?: string | null }) =>
  !opens_at || Date.parse(opens_at) <= Date.now();

/** Whether both sides are known. Its match is made a moment later, or on its date. */
export const isPaired = (slot: Slot) =>
  slot.status === "pending" &&
  slot.players.filter(Boolean).length > 1 &&
  !slot.feeders.some(Boolean);

export function useTournament(id: string) {
  const followed = useMemo(() => followTournament(id), [id]);
  useEffect(() => () => followed.close(), [followed]);
  const options = { topic: id, keep: true, upgrade, isFinal: isOver };
  const read = useRead(id, () => followed.read(), options);
  const isRemoved = read.data?.me?.state === "removed";
  useEffect(() => {
    // If this fails, the inbox only tells of the removal once more.
    if (isRemoved) client.send("post", `${CUP}/seen`, { tournament_id: id }, {}).catch(() => {});
  }, [isRemoved]);
  return read;
}

/** An entry with no `state` is drawn as a watcher's, until it has been read again. */
function upgrade(kept: Tournament): Tournament {
  const joining = {
    invitation: null,
    refusal: null,
    claims_row: false,
    takes_over: false,
    leaves_points: false,
    roster_name: null,
  };
  const missing = { joining, is_organiser: Boolean(kept.invite_code), hand_seeded_ids: [] };
  return {
    ...missing,
    ...kept,
    me: kept.me && Object.assign({ awaits: [], open_match_ids: [] }, kept.me),
  };
}

/** A list of the tournament's. */
export function useCupPages<T extends Page>(
  cup: Tournament,
  name: string,
  load: (page: { tournament_id: string; cursor?: string; limit: number }) => Promise<T>,
  options?: Options<T>,
) {
  const loadPage = (cursor?: string) => load({ ...idOf(cup), cursor, limit: 32 });
  const polling = isOver(cup) && ONCE;
  return usePages(`${cup.id} ${name}`, loadPage, {
    topic: cup.id,
    keep: true,
    ...polling,
    ...options,
  });
}

type SlotFilter = Partial<Pick<Schemas["StageView"], "stage" | "bracket">> & { player_id?: string };

export function useSlots(cup: Tournament, name: string, filter: SlotFilter) {
  return useCupPages(
    cup,
    `matches ${name}`,
    (page) => client.get(`${CUP}/matches`, { ...page, ...filter }),
    {
      isSettling: ({ items }) => items.some((slot) => isPaired(slot) && hasOpened(slot)),
    },
  );
}

export const readSlots = (cup: Tournament, filter: SlotFilter = {}) =>
  allPages((page) => client.get(`${CUP}/matches`, { ...idOf(cup), ...page, ...filter }));

/** They open on the page that has the viewer's row. */
export const useStandings = (cup: Tournament, group: number | undefined) =>
  useCupPages(cup, `standings ${group}`, (page) =>
    client.get(`${CUP}/standings`, { ...page, group, player_id: me.value ?? undefined }),
  );

export const useEntrants = (cup: Tournament) =>
  useCupPages(cup, "entrants", (page) => client.get(`${CUP}/entrants`, page));

export const useChanges = (cup: Tournament) =>
  useCupPages(cup, "changes", (page) => client.get(`${CUP}/changes`, page));

export async function downloadList(cup: Tournament, list: "matches" | "standings"): Promise<void> {
  const title = list === "matches" ? `${cup.name} ${t("cup.tab.matches")}` : cup.name;
  download(title, "csv", await client.text(`${CUP}/${list}`, idOf(cup), "text/csv"));
}

/** Asks, and then has `act` name the version for which the question holds. */
export function confirmOn(
  cup: Tournament,
  questionFor: (cup: Tournament) => Question | false,
  act: (version: number, answer: Answer) => Promise<unknown>,
): void {
  confirm(
    cup,
    () => readAgain(cup),
    questionFor,
    (answer, { version }) => act(version, answer),
  );
}

/** The same, for a question that depends on more than the tournament's own read. */
export async function confirmOnPart<P>(
  cup: Tournament,
  readPart: () => Promise<P | undefined>,
  questionFor: (part: P, cup: Tournament) => Question | false,
  act: (version: number, answer: Answer) => Promise<unknown>,
): Promise<void> {
  // In this order, so that the part is never older than the version that is named.
  const read = async () => ({ now: await readAgain(cup), part: await readPart() });
  const ask = ({ part, now }: Awaited<ReturnType<typeof read>>) =>
    part !== undefined && questionFor(part, now);
  const [from, seen] = [opened.peek(), await read()];
  if (opened.peek() !== from) return;
  if (!ask(seen)) {
    void changed();
    throw new Objection("question.moot");
  }
  confirm(seen, read, ask, (answer, { now }) => act(now.version, answer));
}

/** Whether the operator lets those with no account watch. */
export const useIsShown = () => useRead("config", () => client.config(), ONCE).data?.public_reads;
