/** Starting a tournament, and what may not have been saved by then. */
import type { Tournament } from "pokerdice-sdk";
import type { Edited } from "../../state/edits";
import { lasting } from "../../state/lasting";
import { send } from "../../state/send";
import { t } from "../../words/t";
import type { SettingsDraft } from "../tournaments/settings";
import { confirmOn, CUP, idOf } from "./ctrl";

/** `from` is the saved order that the tapping began with. */
export const unsavedSeeds = (cup: Tournament) =>
  lasting<{ from: string; order: string[] } | null>(`seeds ${cup.id}`, () => null);

export const unsavedSettings = (cup: Tournament): Edited<SettingsDraft> =>
  lasting(`settings ${cup.id}`, () => null);

/** For any step that starts it. */
export function startInWords(cup: Tournament): string {
  const sentences = [
    t("cup.start.means", { n: cup.entrant_count }),
    unsavedSeeds(cup).value && t("cup.start.unsaved_seeds"),
    cup.unclaimed_places > 0 && t("cup.not_come", { n: cup.unclaimed_places }),
    cup.me?.status !== "active" && t("cup.not_entered"),
  ];
  return sentences.filter(Boolean).join(" ");
}

export function start(cup: Tournament): void {
  const questionFor = (now: Tournament) => {
    const unsaved = unsavedSettings(now).value ? `${t("cup.start.unsaved_settings")} ` : "";
    const consequence = unsaved + startInWords(now);
    return now.actions.includes("start") && { action: t("cup.start"), consequence };
  };
  confirmOn(cup, questionFor, (version) => send("post", `${CUP}/start`, idOf(cup), {}, version));
}
