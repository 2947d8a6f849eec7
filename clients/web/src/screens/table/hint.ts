import type { Match } from "pokerdice-sdk";
import { list, t } from "../../words/t";

/** What to do now, for the player whose turn it is. */
export function hintFor({ rules, turn, bank_dice }: Match): string {
  const n = turn?.rolls_left ?? 0;
  switch (rules.game) {
    case "poker_dice":
      return t(turn?.dice ? "hint.hold" : "hint.roll", { n });
    case "midnight": {
      const missing = [1, 4].filter((face) => !turn?.dice?.includes(face)).map(String);
      if (!turn?.dice) return t("hint.midnight");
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
