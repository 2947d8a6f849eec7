import { client } from "../../state/service";
import { ask } from "../../ui/Question";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { RulesSummary } from "../table/Rules";
import type { Cup } from "./ctrl";

export function About({ cup, params, act }: Cup) {
  const stages = cup.stages ?? cup.rounds;
  const facts = [
    t("cup.organiser", { name: nameOf(cup.organiser_id, cup.names) }),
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
      <RulesSummary rules={cup.match} />
      <section class="card">
        <h2>{t(`format.${cup.format}`)}</h2>
        <p>{t(`format.${cup.format}.means`)}</p>
        <ul class="bullets">{facts.map((fact) => fact && <li key={fact}>{fact}</li>)}</ul>
      </section>
      {cup.actions.includes("withdraw") && (
        <button class="danger" onClick={withdraw}>
          {t("cup.withdraw")}
        </button>
      )}
    </>
  );
}
