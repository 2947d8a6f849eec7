import { client } from "../../state/service";
import { ask } from "../../ui/Question";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { duration } from "../../words/time";
import { Report } from "../players/conduct";
import { RulesSummary } from "../table/Rules";
import { Changes } from "./Changes";
import type { Cup } from "./ctrl";

export function About(state: Cup) {
  const { cup, params, act } = state;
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
  const withdraw = async () => {
    const consequence = t(cup.status === "playing" ? "cup.withdraw.playing" : "cup.withdraw.means");
    if (await ask({ action: t("cup.withdraw"), consequence })) {
      await act(() => client.send("post", "/v1/tournaments/{tournament_id}/withdraw", params, {}));
    }
  };
  return (
    <>
      {cup.description && <p class="written">{cup.description}</p>}
      <RulesSummary rules={cup.match} />
      <section class="card">
        <h2>{t(`format.${cup.format}`)}</h2>
        <p>{t(`format.${cup.format}.means`)}</p>
        <ul class="bullets">{facts.map((fact) => fact && <li key={fact}>{fact}</li>)}</ul>
      </section>
      <Changes {...state} />
      {client.playerId && !cup.invite_code && <Report tournament_id={cup.id} />}
      {cup.actions.includes("withdraw") && (
        <button class="danger" onClick={withdraw}>
          {t("cup.withdraw")}
        </button>
      )}
    </>
  );
}
