/** What an organiser can do to one match. */
import type { Names, Slot } from "pokerdice-sdk";
import { client } from "../../state/service";
import { askWithChoice } from "../../ui/Question";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { duration, UNITS } from "../../words/time";
import type { Cup } from "../tournament/ctrl";

const TIMES = [
  UNITS.day,
  2 * UNITS.day,
  7 * UNITS.day,
  10 * UNITS.minute,
  UNITS.hour,
  6 * UNITS.hour,
];

export async function extend({ params, act }: Cup, slot: number): Promise<void> {
  const asked = {
    action: t("mend.extend"),
    consequence: t("mend.extend.means", { n: slot }),
    text: t("cup.give_reason"),
  };
  const answer = await askWithChoice(
    asked,
    t("mend.time"),
    TIMES.map((seconds) => [seconds, duration(seconds)]),
  );
  if (!answer) return;
  const body = { seconds: answer.choice, reason: answer.text };
  await act(() =>
    client.send(
      "post",
      "/v1/tournaments/{tournament_id}/slots/{slot}/extend",
      { ...params, slot },
      body,
    ),
  );
}

export async function award({ params, act }: Cup, slot: Slot, names: Names): Promise<void> {
  const kind = slot.winner_id ? "overturn" : "award";
  const asked = {
    action: t(`mend.${kind}`),
    consequence: t(`mend.${kind}.means`, { n: slot.slot }),
    text: t("cup.give_reason"),
  };
  const players = slot.players.flatMap((id) => (id && id !== slot.winner_id ? [id] : []));
  const answer = await askWithChoice(
    asked,
    t("slot.winner"),
    players.map((id) => [id, nameOf(id, names)]),
  );
  if (!answer) return;
  const body = { winner_id: answer.choice, reason: answer.text };
  await act(() =>
    client.send(
      "post",
      "/v1/tournaments/{tournament_id}/slots/{slot}/award",
      { ...params, slot: slot.slot },
      body,
    ),
  );
}
