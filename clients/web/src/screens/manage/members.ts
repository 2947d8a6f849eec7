/** What an organiser can do about entrants, and about other organisers. */
import { Refused, type Tournament } from "pokerdice-sdk";
import { tidied } from "../../device/router";
import { send } from "../../state/send";
import { Objection } from "../../words/errors";
import { t } from "../../words/t";
import { inWords, tryOut, type Consequences } from "../tournament/consequences";
import { confirmOn, confirmOnPart, CUP, idOf } from "../tournament/ctrl";

const ORGANISER = `${CUP}/organisers/{player_id}` as const;

export function remove(cup: Tournament, player_id: string, name: string): Promise<void> {
  const questionFor = (after: Consequences, now: Tournament) =>
    now.actions.includes("disqualify") && {
      action: t("cup.remove"),
      consequence: [
        now.status !== "cancelled" && t(`cup.remove.${now.status}`, { name }),
        inWords(now, after, player_id),
        now.series_id && t("cup.remove.series"),
      ]
        .filter(Boolean)
        .join(" "),
      text: t("cup.give_reason"),
    };
  return confirmOnPart(
    cup,
    () => tryOut(cup, { disqualify: player_id }),
    questionFor,
    (version, { text }) =>
      send("post", `${CUP}/disqualify`, idOf(cup), { player_id, reason: text }, version),
  );
}

export function reinstate(cup: Tournament, player_id: string, name: string): Promise<void> {
  const questionFor = (after: Consequences, now: Tournament) => ({
    action: t("manage.reinstate"),
    consequence: `${t("manage.reinstate.means", { name })} ${inWords(now, after)}`.trim(),
    text: t("cup.give_reason"),
  });
  return confirmOnPart(
    cup,
    () => tryOut(cup, { reinstate: player_id }),
    questionFor,
    (version, { text }) =>
      send("post", `${CUP}/reinstate`, idOf(cup), { player_id, reason: text }, version),
  );
}

/** From a player's link as it may come out of a chat, or from a bare id. */
export function playerIn(link: string): string {
  const id = /^(?:.*#\/p\/)?([\w-]+)$/.exec(tidied(link))?.[1];
  if (!id) throw new Objection("manage.not_a_player_link");
  return id;
}

export async function addOrganiser(cup: Tournament, link: string): Promise<void> {
  try {
    await send("put", ORGANISER, { ...idOf(cup), player_id: playerIn(link) }, {});
  } catch (error) {
    // A name looks like a bare id.
    const isUnknown = error instanceof Refused && error.code === "not_found";
    throw isUnknown ? new Objection("manage.not_a_player_link") : error;
  }
}

const organises = (cup: Tournament, id: string) =>
  cup.organisers.some((each) => each.player_id === id && !each.is_owner);

export function handOver(cup: Tournament, player_id: string, name: string): void {
  const question = {
    action: t("manage.hand_over"),
    consequence: t(cup.series_id ? "manage.hand_over.series" : "manage.hand_over.means", { name }),
  };
  confirmOn(
    cup,
    (now) => organises(now, player_id) && question,
    (version) => send("put", ORGANISER, { ...idOf(cup), player_id }, { owner: true }, version),
  );
}

export function removeOrganiser(cup: Tournament, player_id: string, name: string): void {
  const question = {
    action: t("cup.remove"),
    consequence: t(cup.series_id ? "manage.remove_organiser.series" : "manage.remove_organiser", {
      name,
    }),
  };
  confirmOn(
    cup,
    (now) => organises(now, player_id) && question,
    (version) => send("delete", ORGANISER, { ...idOf(cup), player_id }, undefined, version),
  );
}
