/** A series' reads, and what can be done to it as a whole. */
import type { Schemas, Series } from "pokerdice-sdk";
import { download } from "../../device/download";
import { flash } from "../../state/flash";
import { ask, reasonIn, withReason } from "../../state/question";
import { allPages, usePages, useRead } from "../../state/read";
import { send } from "../../state/send";
import { client, me } from "../../state/service";
import { LISTS } from "../../state/stale";
import { seasonName } from "../../words/names";
import { t } from "../../words/t";
import { CUP } from "../tournament/ctrl";

export const SERIES = "/v1/series/{series_id}";
const KEPT = { topic: LISTS, keep: true };
const limit = 32;
// Enough to reach past those that were cancelled as a series ended.
const LATEST_EDITIONS = 6;

export interface OfSeries {
  series: Series;
}

export const idOf = (series: Series) => ({ series_id: series.id });

export const useSeries = (series_id: string) =>
  useRead(series_id, () => client.get(SERIES, { series_id, limit: LATEST_EDITIONS }), {
    ...KEPT,
    upgrade,
  });

/** A series from before there were seasons is in its first. */
const upgrade = (kept: Series): Series =>
  Object.assign({ seasons: [{ ...kept, number: 1, name: null }] }, kept);

export const useLeague = (series: Series, season: number) =>
  usePages(
    `${series.id} league ${season}`,
    (cursor) => client.get(`${SERIES}/standings`, { ...idOf(series), season, cursor, limit }),
    KEPT,
  );

export function useEditions(series: Series) {
  const load = async (cursor?: string) => {
    const { editions, next, names } = await client.get(SERIES, { ...idOf(series), cursor, limit });
    return { items: editions, next, names };
  };
  return usePages(`${series.id} editions`, load, KEPT);
}

export const useChanges = (series: Series) =>
  usePages(`${series.id} changes`, (cursor) =>
    client.get(`${SERIES}/changes`, { ...idOf(series), cursor, limit }),
  );

export const readMembers = (series_id: string) =>
  allPages((page) => client.get(`${SERIES}/members`, { series_id, which: "all", ...page }));

export async function downloadLeague(series: Series, season: Schemas["SeasonView"]): Promise<void> {
  const title = series.seasons.length > 1 ? `${series.name} ${seasonName(season)}` : series.name;
  const params = { ...idOf(series), season: season.number };
  download(title, "csv", await client.text(`${SERIES}/standings`, params, "text/csv"));
}

export function switchNames(series: Series): void {
  const to = series.show_roster_names ? "hide" : "show";
  const changes = { show_roster_names: to === "show" };
  ask({ action: t(`series.names.${to}`), consequence: t(`series.names.${to}.means`) }, async () => {
    await send("patch", CUP, { tournament_id: series.present_id }, changes);
    flash(t("saved"));
  });
}

export function end(series: Series): void {
  ask({ action: t("series.end"), consequence: t("series.end.means"), ...withReason() }, (answer) =>
    send("post", `${SERIES}/end`, idOf(series), reasonIn(answer)),
  );
}

export function leave(series: Series): void {
  ask({ action: t("series.leave"), consequence: t("series.leave.means") }, () =>
    send("delete", `${SERIES}/members/{player_id}`, { ...idOf(series), player_id: me.value! }, {}),
  );
}
