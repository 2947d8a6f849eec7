/** What an organiser can do to one match. */
import type { Names, Slot, Tournament } from "pokerdice-sdk";
import { flash } from "../../state/flash";
import { ask, type Option, type Question } from "../../state/question";
import { send } from "../../state/send";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { duration, UNITS } from "../../words/time";
import { inWords, tryOut } from "./consequences";
import { confirmOnPart, CUP, idOf, readSlots } from "./ctrl";

const { minute, hour, day } = UNITS;
const TIMES = [10 * minute, hour, 6 * hour, day, 2 * day, 7 * day];
const WHOEVER = "whoever";

const named = (ids: (string | null)[], names: Names) =>
  ids.flatMap((id): [string, string][] => (id ? [[id, nameOf(id, names)]] : []));

/** `players` are those of the match who are offered. */
export function extend(
  cup: Tournament,
  slot: number,
  players: (string | null)[],
  names: Names,
): void {
  const question: Question = {
    action: t("mend.extend"),
    consequence: t("mend.extend.means", { n: slot }),
    text: t("cup.give_reason"),
    choices: [
      {
        label: t("mend.for"),
        options: [...named(players, names), [WHOEVER, t("mend.for_the_turn")]],
      },
      { label: t("mend.time"), options: TIMES.map((seconds) => [`${seconds}`, duration(seconds)]) },
    ],
  };
  ask(question, async ({ chosen: [whom, seconds], text }) => {
    const body = {
      player_id: whom === WHOEVER ? undefined : whom,
      seconds: Number(seconds),
      reason: text,
    };
    await send("post", `${CUP}/slots/{slot}/extend`, { ...idOf(cup), slot }, body);
    flash(t("mend.extended"));
  });
}

/** Deciding a match and overturning it are one command, which the slot's state tells apart. */
export async function award(cup: Tournament, seen: Slot, names: Names): Promise<void> {
  const player_id = seen.players.find(Boolean) ?? undefined;
  const read = async () => {
    const { items } = await readSlots(cup, { stage: seen.stage, player_id });
    const slot = items.find((each) => each.slot === seen.slot);
    const trials = slot?.can_win?.map((winner_id) =>
      tryOut(cup, { award: { slot: seen.slot, winner_id } }),
    );
    return slot && { ...slot, outcomes: await Promise.all(trials ?? []) };
  };
  await confirmOnPart(
    cup,
    read,
    ({ slot, actions, can_win = [], winner_id, outcomes }, now) => {
      const kind = actions?.find((action) => action !== "extend");
      const options = can_win.map((id, at): Option => [
        id,
        nameOf(id, names),
        inWords(now, outcomes[at]!),
      ]);
      return (
        kind !== undefined && {
          action: t(`mend.${kind}`),
          consequence: t(`mend.${kind}.means`, { n: slot, name: nameOf(winner_id, names) }),
          text: t("cup.give_reason"),
          choices: [{ label: t("slot.winner"), options }],
        }
      );
    },
    (version, { chosen, text }) => {
      const [params, body] = [
        { ...idOf(cup), slot: seen.slot },
        { winner_id: chosen[0]!, reason: text },
      ];
      return send("post", `${CUP}/slots/{slot}/award`, params, body, version);
    },
  );
}
