import type { Match } from "pokerdice-sdk";
import { list, t } from "../../words/t";
import { dateAndTime, roughly } from "../../words/time";

/** What to do now, for the player whose turn it is. */
export function hintFor({ rules, turn, bank_dice }: Match, held: number[]): string {
  const n = turn?.rolls_left ?? 0;
  if (held.length === turn?.dice?.length) return t("hint.all_held");
  switch (rules.game) {
    case "poker_dice":
      if (turn?.dice) return t(turn.sets_pace ? "hint.hold.sets_pace" : "hint.hold", { n });
      if (turn?.sets_pace) return t("hint.roll.sets_pace", { n });
      return t(turn?.pace_set_by != null ? "hint.roll.paced" : "hint.roll", { n });
    case "midnight": {
      const lacking = ([1, 4] as const).filter((face) => !turn?.dice?.includes(face));
      const missing = lacking.map((face) => t(`hint.midnight.${face}`));
      if (!turn?.dice) return t("hint.midnight");
      if (held.length > (turn.locked?.length ?? 0))
        return missing.length
          ? t("hint.midnight.rolls_for", { faces: list(missing) })
          : t("hint.midnight.ready");
      return missing.length
        ? t("hint.midnight.needs", { faces: list(missing) })
        : t("hint.midnight.has");
    }
    case "high_dice":
      return t("hint.high_dice", { n: (bank_dice ?? []).reduce((a, b) => a + b, 0) });
    case "under_over_seven":
      return t("hint.under_over_seven");
  }
}

/** The reserve is mentioned only if the match stays open for all of it. */
export function deadlineOf(
  { turn, seats, paused, closes_at }: Match,
  viewer: string | null,
): string {
  if (!turn) return "";
  if (paused) return t("table.paused");
  const [time, bank] = [dateAndTime(turn.deadline), seats[turn.seat]?.bank_seconds];
  if (turn.player_id !== viewer) return t("table.they_move_by", { time });
  return bank && turn.deadline !== closes_at
    ? t("table.move_by.bank", { time, bank: roughly(bank) })
    : t("table.move_by", { time });
}
