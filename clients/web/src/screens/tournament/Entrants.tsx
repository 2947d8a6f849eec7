import { client, me } from "../../state/service";
import { Paged } from "../../ui/Paged";
import { ask } from "../../ui/Question";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { useCupPages, type Cup } from "./ctrl";

export function Entrants({ cup, params, act }: Cup) {
  const pages = useCupPages(cup, "entrants", (page) =>
    client.get("/v1/tournaments/{tournament_id}/entrants", page),
  );
  const remove = async (player_id: string, name: string) => {
    const consequence = t(cup.status === "playing" ? "cup.remove.playing" : "cup.remove.means", {
      name,
    });
    const reason = await ask({ action: t("cup.remove"), consequence, text: t("cup.give_reason") });
    if (reason)
      await act(() =>
        client.send("post", "/v1/tournaments/{tournament_id}/disqualify", params, {
          player_id,
          reason,
        }),
      );
  };
  return (
    <Paged pages={pages} empty={t("cup.no_entrants")}>
      {({ items, names }) => (
        <ul class="rows">
          {items.map(({ player_id, seed, status }) => {
            const name = nameOf(player_id, names);
            return (
              <li key={player_id} class={player_id === me.value ? "mine" : undefined}>
                <div>
                  <span class="grow">
                    <strong>
                      {seed && `${seed}. `}
                      {name}
                    </strong>
                    {status !== "active" && <small>{t(`entrant.${status}`)}</small>}
                  </span>
                  {cup.actions.includes("disqualify") && status !== "disqualified" && (
                    <button
                      class="danger"
                      aria-label={`${t("cup.remove")}: ${name}`}
                      onClick={() => remove(player_id, name)}
                    >
                      {t("cup.remove")}
                    </button>
                  )}
                </div>
              </li>
            );
          })}
        </ul>
      )}
    </Paged>
  );
}
