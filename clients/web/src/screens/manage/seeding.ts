/** Seeds by hand, between being tapped and being saved. */
import type { Tournament } from "pokerdice-sdk";
import { useEffect } from "preact/hooks";
import { flash } from "../../state/flash";
import { onCurrent } from "../../state/question";
import { useRead } from "../../state/read";
import { send } from "../../state/send";
import { client } from "../../state/service";
import { changed } from "../../state/stale";
import { Objection } from "../../words/errors";
import { t } from "../../words/t";
import { CUP, idOf, readAgain, useCupPages } from "../tournament/ctrl";
import { unsavedSeeds } from "../tournament/start";
import { readEntrants } from "./places";

export const useDraw = (cup: Tournament) =>
  useCupPages(cup, "preview", (page) => client.get(`${CUP}/preview`, page));

async function readEntered(cup: Tournament): Promise<string[]> {
  const { items } = await readEntrants(cup);
  return items.filter(({ status }) => status === "active").map(({ player_id }) => player_id);
}

/** Only the seeds by hand are saved. With the roster's among them, a late member would lose theirs. */
export function useSeeds(cup: Tournament) {
  const [saved, unsaved] = [cup.hand_seeded_ids, unsavedSeeds(cup)];
  const entered = useRead(`${cup.id} entered`, () => readEntered(cup), { topic: cup.id });
  // Whoever withdraws meanwhile drops out of the order.
  const isEntered = (id: string) => !entered.isCurrent || entered.data?.includes(id);
  const order = unsaved.value?.order.filter(isEntered) ?? saved;
  // A read may be behind, and so may an effect's render. Neither must undo a tap.
  const tapped = () => unsaved.value?.order ?? saved;
  const undo = () => void (unsaved.value = null);
  useEffect(() => void (tapped().join() === saved.join() && undo()));
  const toggle = (id: string) => {
    const others = tapped().filter((each) => each !== id);
    const from = unsaved.value?.from ?? saved.join();
    unsaved.value = { from, order: tapped().includes(id) ? others : [...others, id] };
  };
  const saveOver = async (now: Tournament, wanted: string[]) => {
    if (![saved.join(), order.join()].includes(now.hand_seeded_ids.join())) {
      void changed();
      throw new Objection("error.stale_version");
    }
    const still = await readEntered(cup);
    const stays = (id: string) => still.includes(id);
    unsaved.value &&= { ...unsaved.value, order: tapped().filter(stays) };
    await send("put", `${CUP}/seeds`, idOf(cup), { player_ids: wanted.filter(stays) }, now.version);
  };
  const save = async () => {
    const wanted = tapped();
    await onCurrent(
      () => readAgain(cup),
      (now) => saveOver(now, wanted),
    );
    flash(t("manage.seeds.saved"));
  };
  const byRoster = cup.seeded_ids.filter((id) => !saved.includes(id) && !order.includes(id));
  const draft =
    unsaved.value &&
    (unsaved.value.from === saved.join() ? ("unsaved" as const) : ("overtaken" as const));
  return { order, byRoster, draft, toggle, undo, save };
}
