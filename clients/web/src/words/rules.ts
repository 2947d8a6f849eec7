/** Options, hands and stages in plain words. */
import type { Hand, Names, Rules, Schemas, Slot } from "pokerdice-sdk";
import { nameOf } from "./names";
import { t } from "./t";
import { duration } from "./time";

export type Options = Omit<Rules, "seats">;
type Category = NonNullable<Hand["category"]>;

export function headline(rules: Options): string {
  return `${t(`game.${rules.game}`)} · ${t(`length.${rules.format}`, { n: rules.length })}`;
}

export function roundName(round: number, tieBreaks: number[] = []): string {
  return tieBreaks.includes(round) ? t("table.tie_break") : t("table.round", { n: round });
}

export function clock(rules: Options): string {
  const [time, bank] = [duration(rules.turn_seconds), duration(rules.bank_seconds ?? 0)];
  return t(rules.bank_seconds ? "rules.clock.bank" : "rules.clock", { time, bank });
}

/** Each option that is not the usual one. */
export function specialRules(rules: Options): string[] {
  return [
    rules.straights === false && t("rules.no_straights"),
    rules.kickers === false && t("rules.no_kickers"),
    rules.opener_sets_pace && t("rules.pace"),
    rules.ante !== 1 && t("rules.ante", { n: rules.ante }),
    rules.match_seconds && t("rules.match_clock", { time: duration(rules.match_seconds) }),
  ].filter((each) => typeof each === "string");
}

export function payouts({ game, ante }: Options, games: Schemas["GameRules"][]): string[] {
  const paid = games.find((each) => each.game === game)?.payouts;
  if (!ante || !paid) return [];
  if (!paid.length) return [t("rules.pot", { n: ante })];
  const wins = paid.map(({ bet, antes }) =>
    t(bet ? "rules.pays.bet" : "rules.pays", { bet: bet ? t(`bet.${bet}`) : "", n: antes * ante }),
  );
  return [...wins, t("rules.costs", { n: ante })];
}

export function handName(hand: Pick<Hand, "score" | "bet"> & { category: string | null }): string {
  if (hand.category) return t(`hand.${hand.category as Category}`);
  const n = hand.score ?? 0;
  return hand.bet ? t("hand.bet.rolled", { bet: t(`bet.${hand.bet}`), n }) : t("hand.score", { n });
}

/** For beside the dice, which show a bet's total. */
export const shortHandName = (hand: Hand) =>
  hand.bet ? t("hand.bet", { bet: t(`bet.${hand.bet}`) }) : handName(hand);

export function stageName(at: { stage: number | null; stage_name: Slot["stage_name"] }): string {
  // The losers' bracket begins in the second stage.
  const n = (at.stage ?? 0) - Number(at.stage_name === "losers_round");
  return t(`stage.${at.stage_name ?? "numbered"}`, { n });
}

/** Who sits in one place of a slot, or who will, or why nobody does. */
export function placeName(slot: Slot, seat: number, names: Names): string {
  const [player, seed, feeder] = [slot.players[seat], slot.seeds[seat], slot.feeders[seat]];
  if (player) return nameOf(player, names);
  if (seed) return t("slot.seed", { n: seed });
  if (feeder) return t(`slot.${feeder.takes}_of`, { n: feeder.slot });
  const emptyBefore = slot.players.slice(0, seat).filter((id, at) => !id && !slot.feeders[at]);
  const leaver = slot.vacated_by?.[emptyBefore.length];
  return leaver ? t("slot.left", { name: nameOf(leaver, names) }) : t("slot.bye");
}
