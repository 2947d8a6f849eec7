/** The chance of winning the round after each roll. Two seats share one line, and more have one each. */
import type { Schemas } from "pokerdice-sdk";
import { percent } from "../../words/numbers";
import { t } from "../../words/t";

interface Props {
  points: Schemas["Point"][];
  names: string[];
  own: number;
  seq: number;
  costliest: number | undefined;
}

export function Chart({ points, names, own, seq, costliest }: Props) {
  if (points.length < 2) return null;
  const isDuel = names.length === 2;
  const x = (index: number) => 38 + (254 * index) / (points.length - 1);
  const y = (chance: number) => 108 - 100 * chance;
  const xAt = (at: number) =>
    x(
      Math.max(
        points.findLastIndex((point) => point.seq <= at),
        0,
      ),
    );
  const line = (seat: number) => {
    let round = 0;
    const steps = points.map((point, index) => {
      if (!isDuel && point.seat !== seat) return "";
      const to = `${x(index)} ${y(point.seat === seat ? point.chance : 1 - point.chance)}`;
      const step = point.round === round ? `L${to}` : `M${to}h0`;
      round = point.round;
      return step;
    });
    return <path key={seat} class={`line seat-${isDuel ? 0 : seat}`} d={steps.join("")} />;
  };
  const title = isDuel ? t("review.chart.one", { name: names[own] ?? "" }) : t("review.chart");
  return (
    <figure class="chart">
      <svg viewBox="0 0 300 126" role="img" aria-label={title}>
        {[0, 0.5, 1].map((chance) => (
          <g key={chance}>
            <path d={`M36 ${y(chance)}H296`} />
            <text x="32" y={y(chance) + 4} text-anchor="end">
              {percent(chance)}
            </text>
          </g>
        ))}
        {points.map(
          (point, index) =>
            point.round !== points[index - 1]?.round && (
              <g key={index}>
                <path d={`M${x(index)} 8V112`} />
                <text x={x(index)} y="124">
                  {point.round}
                </text>
              </g>
            ),
        )}
        {costliest && <path class="costliest" d={`M${xAt(costliest)} 4V112`} />}
        <path class="cursor" d={`M${xAt(seq)} 4V112`} />
        {isDuel ? line(own) : names.map((_, seat) => line(seat))}
      </svg>
      <figcaption class="note">
        {t("review.chart.key", { title })}{" "}
        {!isDuel &&
          names.map((name, seat) => (
            <span key={seat} class={`key seat-${seat}`}>
              {name}
            </span>
          ))}
      </figcaption>
    </figure>
  );
}
