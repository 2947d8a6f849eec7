/** All that a reader needs in order to check the standings. */
import type { Schemas } from "pokerdice-sdk";
import { t } from "../../words/t";

/** A page that an earlier release kept does not say what ranks. */
type Ranked = Partial<Pick<Schemas["StandingViewPage"], "ranked_by">>;

export function tieBreakOf({ ranked_by }: Ranked) {
  return ranked_by?.find((each) => each === "sonneborn_berger" || each === "buchholz_exact");
}

export function explanation(page: Ranked): string {
  const tieBreak = tieBreakOf(page);
  const order = page.ranked_by?.map((each) => t(`ranked.${each}`)) ?? [];
  return [...order, ...(tieBreak ? [t(`standings.${tieBreak}`)] : []), t("standings.removed")].join(
    " ",
  );
}

export function remarksOn(
  row: Schemas["StandingView"],
  isLeague: boolean,
  isOver: boolean,
): string {
  const counts = { bye: row.byes, unplayed: row.unplayed, in_hand: isOver ? 0 : row.in_hand };
  const counted = (["bye", "unplayed", "in_hand"] as const).map(
    (kind) => isLeague && counts[kind] && t(`standings.${kind}`, { n: counts[kind] }),
  );
  return [
    row.seed && t("slot.seed", { n: row.seed }),
    row.status !== "active" && t(`entrant.${row.status}`),
    row.struck_out && t("standings.struck_out"),
    ...counted,
  ]
    .filter(Boolean)
    .join(" · ");
}
