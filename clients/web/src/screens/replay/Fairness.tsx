import { checkDice, type MatchEvent } from "pokerdice-sdk";
import { useMemo } from "preact/hooks";
import { t } from "../../words/t";

export function Fairness({ events }: { events: MatchEvent[] }) {
  const found = useMemo(() => checkDice(events), [events]);
  const n = "rolls" in found ? found.rolls : "seq" in found ? found.seq : 0;
  const isWrong = found.verdict.startsWith("wrong");
  return (
    <section class={isWrong ? "card alarm" : "card"} role={isWrong ? "alert" : undefined}>
      <h2>
        {t(isWrong ? "fair.failed" : found.verdict === "fair" ? "fair.passed" : "fair.later")}
      </h2>
      <p>{t(`fair.${found.verdict}`, { n })}</p>
    </section>
  );
}
