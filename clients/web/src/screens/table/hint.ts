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

/** In seconds. The reserve of the turn in play counts only if the match stays open for all of it. */
export const reserveOf = ({ turn, seats, closes_at }: Match) =>
  (turn && turn.deadline !== closes_at && seats[turn.seat]?.bank_seconds) || 0;

export function deadlineOf(match: Match, viewer: string | null): string {
  if (!match.turn) return "";
  if (match.paused) return t("table.paused");
  const [time, bank] = [dateAndTime(match.turn.deadline), reserveOf(match)];
  if (match.turn.player_id !== viewer) return t("table.they_move_by", { time });
  return bank
    ? t("table.move_by.bank", { time, bank: roughly(bank) })
    : t("table.move_by", { time });
}
