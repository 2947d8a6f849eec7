/** The roster's rows, and what an organiser can do to one. */
import type { Schemas, Tournament } from "pokerdice-sdk";
import { download } from "../../device/download";
import { reasonIn, withReason, type Option } from "../../state/question";
import { allPages } from "../../state/read";
import { send } from "../../state/send";
import { client } from "../../state/service";
import { Objection } from "../../words/errors";
import { nameOf } from "../../words/names";
import { t, type Key } from "../../words/t";
import { readMembers } from "../series/ctrl";
import { confirmOnPart, CUP, idOf, useCupPages } from "../tournament/ctrl";

type Item = Schemas["RosterItem"];

export const ROSTER = `${CUP}/roster` as const;
const HOLDER = `${ROSTER}/{row}/entrant` as const;

export const nameOn = (item: Item) => item.name || t("manage.roster.erased");

/** It is not kept on the device, where a name could outlast its owner's account. */
export const useRoster = (cup: Tournament) =>
  useCupPages(cup, "roster", (page) => client.get(ROSTER, page), { keep: false });

export const readRoster = (cup: Tournament) =>
  allPages((page) => client.get(ROSTER, { ...idOf(cup), ...page }));

export const readEntrants = (cup: Tournament) =>
  allPages((page) => client.get(`${CUP}/entrants`, { ...idOf(cup), ...page }));

export async function downloadLinks(cup: Tournament): Promise<void> {
  const params = { ...idOf(cup), site: location.origin + location.pathname };
  download(
    `${cup.name} ${t("manage.roster")}`,
    "csv",
    await client.text(ROSTER, params, "text/csv"),
  );
}

export function tie(cup: Tournament, item: Item): Promise<void> {
  const read = async () => {
    const [roster, members, { items, names }] = await Promise.all([
      readRoster(cup),
      cup.series_id ? readMembers(cup.series_id) : null,
      readEntrants(cup),
    ]);
    const holders = new Set(roster.items.map((row) => row.player_id));
    const ids = items
      .map((each) => each.player_id)
      .filter((id) => !holders.has(id) && !id.startsWith("bot:"));
    if (!ids.length) throw new Objection("manage.tie.nobody");
    return { roster, members: members?.items, ids, names };
  };
  const questionFor = ({ roster, members, ids, names }: Awaited<ReturnType<typeof read>>) => {
    const row = roster.items.find((each) => each.row === item.row);
    if (!row || row.player_id) return false;
    const holder = nameOf(row.holder_id, roster.names);
    const options = ids.map((id): Option => {
      const name = nameOf(id, names);
      return [id, name, members && t(pointsOnTying(row, id, members), { name, holder })];
    });
    return {
      action: t("manage.tie"),
      consequence: t("manage.tie.means", { row: nameOn(row) }),
      choices: [{ label: t("manage.tie.who"), options }],
      ...withReason(),
    };
  };
  return confirmOnPart(cup, read, questionFor, (version, answer) =>
    send(
      "put",
      HOLDER,
      { ...idOf(cup), row: item.row },
      { player_id: answer.chosen[0]!, ...reasonIn(answer) },
      version,
    ),
  );
}

/** Whose points move in a series, if this account is given the row. */
function pointsOnTying(row: Item, id: string, members: Schemas["MemberView"][]): Key {
  const member = members.find((each) => [each.player_id, ...each.other_player_ids].includes(id));
  if (member?.player_id === row.holder_id) return "manage.tie.splits";
  if (row.passes_on_points && member?.is_new) return "manage.tie.moves";
  return row.holder_id ? "manage.tie.keeps" : "manage.tie.stays";
}

export function free(cup: Tournament, item: Item, name: string): Promise<void> {
  const read = async () => (await readRoster(cup)).items.find(({ row }) => row === item.row);
  const questionFor = (row: Item) =>
    row.player_id === item.player_id &&
    row.holder_id === item.holder_id && {
      action: t("manage.free"),
      consequence: t(cup.series_id ? "manage.free.series" : "manage.free.means", {
        name,
        row: nameOn(row),
      }),
      ...withReason(),
    };
  return confirmOnPart(cup, read, questionFor, (version, answer) =>
    send("delete", HOLDER, { ...idOf(cup), row: item.row }, reasonIn(answer), version),
  );
}
