/** Seeding by hand, by tapping the entrants in order, and the draw that it gives. */
import { useSignal } from "@preact/signals";
import { client } from "../../state/service";
import { Paged } from "../../ui/Paged";
import { t } from "../../words/t";
import { Slots } from "../tournament/Bracket";
import { useCupPages, type Cup } from "../tournament/ctrl";
import { Entrants } from "../tournament/Entrants";

export function Seeds(state: Cup) {
  const { cup, params, act } = state;
  const order = useSignal(cup.seeded_ids);
  const preview = useCupPages(cup, "preview", (page) =>
    client.get("/v1/tournaments/{tournament_id}/preview", page),
  );
  const button = ({ player_id }: { player_id: string }, name: string) => {
    const seed = order.value.indexOf(player_id) + 1;
    const toggle = () =>
      (order.value = seed
        ? order.value.filter((id) => id !== player_id)
        : [...order.value, player_id]);
    const label = seed ? t("slot.seed", { n: seed }) : t("manage.seed_next");
    return (
      <button
        class={seed ? "primary" : undefined}
        aria-label={`${label}: ${name}`}
        onClick={toggle}
      >
        {label}
      </button>
    );
  };
  const save = () =>
    act(() =>
      client.send("put", "/v1/tournaments/{tournament_id}/seeds", params, {
        player_ids: order.value,
      }),
    );
  return (
    <>
      <p class="note">{t("manage.seeds.means")}</p>
      <Entrants {...state} buttons={button} />
      <button onClick={save}>{t("manage.seeds.save")}</button>
      <Paged pages={preview} empty={t("nothing_yet")}>
        {(page) => <Slots {...page} />}
      </Paged>
    </>
  );
}
