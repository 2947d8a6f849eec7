/** What an organiser can do to a tournament as a whole. */
import type { Tournament } from "pokerdice-sdk";
import { goAfter } from "../../device/router";
import { difference, editsOf } from "../../state/edits";
import { flash } from "../../state/flash";
import { ask, onCurrent } from "../../state/question";
import { send } from "../../state/send";
import { client } from "../../state/service";
import { Objection } from "../../words/errors";
import { t } from "../../words/t";
import { tryOut } from "../tournament/consequences";
import { confirmOn, confirmOnPart, CUP, idOf, readAgain, useCupPages } from "../tournament/ctrl";
import { startInWords, unsavedSettings } from "../tournament/start";
import { draftOf, settingsRequest, type Formats } from "../tournaments/settings";

export const useAttention = (cup: Tournament) =>
  useCupPages(cup, "attention", (page) => client.get(`${CUP}/attention`, page));

export function cancel(cup: Tournament): void {
  const questionFor = ({ actions, status, repeat_days, next_id }: Tournament) => {
    const unstarted = repeat_days && !next_id ? "cup.cancel.series" : "cup.cancel.unstarted";
    const consequence = t(status === "playing" ? "cup.cancel.means" : unstarted);
    return actions.includes("cancel") && { action: t("cup.cancel"), consequence };
  };
  confirmOn(cup, questionFor, (version) => send("post", `${CUP}/cancel`, idOf(cup), {}, version));
}

export function switchClocks(cup: Tournament, to: "pause" | "resume"): void {
  const question = {
    action: t(`manage.${to}`),
    consequence: t(`manage.${to}.means`),
    text: t("cup.give_reason"),
  };
  confirmOn(
    cup,
    (now) => now.actions.includes(to) && question,
    (version, { text }) => send("post", `${CUP}/${to}`, idOf(cup), { reason: text }, version),
  );
}

export async function copy(cup: Tournament): Promise<void> {
  await goAfter(
    send("post", `${CUP}/copy`, idOf(cup), {}).then(({ tournament }) => `t/${tournament.id}`),
  );
  flash(t("manage.copied"));
}

export function openNext(cup: Tournament): void {
  ask({ action: t("manage.next"), consequence: t("manage.next.means") }, () =>
    goAfter(
      send("post", `${CUP}/next`, idOf(cup), {}).then(({ tournament }) => `t/${tournament.id}`),
    ),
  );
}

export async function announce(cup: Tournament, text: string): Promise<void> {
  await send("post", `${CUP}/announcements`, idOf(cup), { text });
  flash(t("manage.announced"));
}

/** Only what was edited here is sent, so that a co-organiser's other changes stand. */
export function settingsOf(cup: Tournament, formats: Formats) {
  const settings = editsOf(draftOf(cup, formats), unsavedSettings(cup));
  const editsOver = (now: Tournament) => {
    const saved = draftOf(now, formats);
    return difference(
      settingsRequest(saved, formats),
      settingsRequest(settings.over(saved), formats),
    );
  };
  const store = async (now: Tournament, changes: object) => {
    if (JSON.stringify(changes) !== "{}") await send("patch", CUP, idOf(cup), changes, now.version);
    settings.forget();
  };
  const saveOver = async (now: Tournament) => {
    const { name, description, ...rest } = editsOver(now);
    const hasMore = Object.keys(rest).length > 0;
    if (now.status !== "registering") {
      await store(now, { name, description });
      if (hasMore) throw new Objection("manage.settings.too_late");
    } else if (hasMore && (await tryOut(now, { edit: rest })).status === "playing") {
      return saveAndStart(now);
    } else {
      await store(now, editsOver(now));
    }
    flash(t("saved"));
  };
  const saveAndStart = (seen: Tournament) =>
    confirmOnPart(
      seen,
      () => tryOut(cup, { edit: editsOver(seen) }),
      ({ status }, now) =>
        now.status === "registering" &&
        status === "playing" && {
          action: t("manage.settings.start"),
          consequence: `${t("manage.settings.start.means")} ${startInWords(now)}`,
        },
      (version) => store({ ...seen, version }, editsOver(seen)),
    );
  return { settings, save: () => onCurrent(() => readAgain(cup), saveOver) };
}
