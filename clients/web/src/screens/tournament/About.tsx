import { me } from "../../state/service";
import { Act } from "../../ui/Act";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { duration } from "../../words/time";
import { Report } from "../players/conduct";
import { RulesSummary } from "../table/Rules";
import { AddToCalendar } from "./AddToCalendar";
import { Changes } from "./Changes";
import type { Cup } from "./ctrl";
import { withdraw } from "./entry";
import { ShowIt } from "./ShowIt";

export function About({ cup }: Cup) {
  const stages = cup.stages ?? cup.rounds;
  const facts = [
    ...cup.organisers.map(({ player_id, plays }) =>
      t(plays ? "cup.organiser_plays" : "cup.organiser_is", { name: nameOf(player_id, cup.names) }),
    ),
    cup.format === "groups_then_knockout" &&
      t("cup.groups_of", { size: cup.group_size ?? 4, n: cup.advance ?? 2 }),
    cup.stage_seconds &&
      `${t("cup.dated", { time: duration(cup.stage_seconds) })}. ${t("cup.dated.means")}`,
    cup.third_place && t("stage.third_place"),
    cup.final && `${t("stage.final")}: ${t(`length.${cup.final.format}`, { n: cup.final.length })}`,
    t("cup.room", { n: cup.capacity }),
    `${t("cup.seeding")}: ${t(`seeding.${cup.seeding}`)}`,
    cup.table_size > 2 && `${t("cup.table_size")}: ${cup.table_size}`,
    stages && t("cup.stage_count", { n: stages }),
    cup.fewer_stages_because && t(`cup.fewer.${cup.fewer_stages_because}`),
  ];
  return (
    <>
      {cup.description && <p class="written">{cup.description}</p>}
      <RulesSummary rules={cup.match} />
      <section class="card">
        <h2>{t(`format.${cup.format}`)}</h2>
        <p>{t(`format.${cup.format}.means`)}</p>
        <ul class="bullets">{facts.map((fact) => fact && <li key={fact}>{fact}</li>)}</ul>
      </section>
      {cup.repeat_days && cup.series_id && <AddToCalendar of="series" id={cup.series_id} />}
      {(cup.repeat_days ? cup.stage_seconds : (cup.starts_at ?? cup.stage_seconds)) &&
        cup.status !== "cancelled" && <AddToCalendar of="tournaments" id={cup.id} />}
      <ShowIt cup={cup} />
      <Changes cup={cup} />
      {me.value && !cup.is_organiser && <Report tournament_id={cup.id} />}
      {cup.actions.includes("withdraw") && (
        <Act class="danger" does={() => withdraw(cup)}>
          {t("cup.withdraw")}
        </Act>
      )}
    </>
  );
}
