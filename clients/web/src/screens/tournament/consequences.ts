/** What a command would do, as the service has tried it. The client only puts that into words. */
import type { Schemas, Tournament } from "pokerdice-sdk";
import { client } from "../../state/service";
import { nameOf } from "../../words/names";
import { list, t } from "../../words/t";
import { CUP, idOf } from "./ctrl";

export type Consequences = Schemas["Consequences"];

export const tryOut = (cup: Tournament, command: Schemas["TrialRequest"]) =>
  client.send("post", `${CUP}/consequences`, idOf(cup), command);

/** `about` is the player whom the question has already spoken of. */
export function inWords(cup: Tournament, after: Consequences, about?: string): string {
  const isInGroups = cup.schedule.every((each) => each.stage_name === "groups");
  const say = (kind: "goes_on" | "goes_out") => {
    const names = after[kind].filter((id) => id !== about).map((id) => nameOf(id, after.names));
    const values = { n: names.length, names: list(names) };
    return names.length > 0 && t(isInGroups ? `would.${kind}.groups` : `would.${kind}`, values);
  };
  const remade = after.void_slots.map((n) => t("would.void", { n }));
  const league = cup.series_id && cup.status === "finished" && t("correct.league");
  const groups = after.ends_groups && t("would.end_groups");
  return [ending(cup, after), groups, say("goes_on"), say("goes_out"), ...remade, league]
    .filter(Boolean)
    .join(" ");
}

function ending(cup: Tournament, { status, winner_id, names }: Consequences): string | false {
  const name = nameOf(winner_id, names);
  switch (status) {
    case "registering":
    case "cancelled":
      return false;
    case "playing":
      return cup.status === "finished" && t("would.reopen");
    case "finished":
      return [
        cup.status !== "finished" && t("would.finish"),
        !winner_id
          ? t("would.have_no_champion")
          : t(winner_id === cup.winner_id ? "would.keep_champion" : "would.crown", { name }),
      ]
        .filter(Boolean)
        .join(" ");
  }
}
