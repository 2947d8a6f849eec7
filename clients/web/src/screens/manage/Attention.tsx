import { Paged } from "../../ui/Paged";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { timeLeft } from "../../words/time";
import type { Cup } from "../tournament/ctrl";
import { extend } from "../tournament/mend";
import { useAttention } from "./ctrl";

export function Attention({ cup }: Cup) {
  const all = useAttention(cup);
  // Before the start, Roster says who has not come.
  const pages =
    cup.status === "playing" || !all.data
      ? all
      : { ...all, data: { ...all.data, items: all.data.items.filter((x) => x.player_id) } };
  if (cup.status !== "playing" && !pages.data?.items.length && !pages.next && !pages.previous)
    return null;
  return (
    <>
      <h2>{t("manage.attention")}</h2>
      <Paged pages={pages} empty={t("manage.all_well")}>
        {({ items, names }) => (
          <ul class="rows">
            {items.map(({ type, name, player_id, slot, match_id, deadline }, index) => (
              <li key={index}>
                <div>
                  <span class="grow">
                    <strong>
                      {t(`attention.${type}`, { name: name ?? nameOf(player_id, names) })}
                    </strong>
                    {slot && deadline && (
                      <small>
                        {t("slot.number", { n: slot })} · {timeLeft(deadline)}
                      </small>
                    )}
                  </span>
                  {slot && !cup.me?.open_match_ids.includes(match_id!) && (
                    <button onClick={() => extend(cup, slot, [player_id], names)}>
                      {t("mend.extend")}
                    </button>
                  )}
                </div>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}
