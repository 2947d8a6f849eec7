import { lasting, usePages } from "../../state/read";
import { client } from "../../state/service";
import { Chips } from "../../ui/Chips";
import { Paged } from "../../ui/Paged";
import { Screen } from "../../ui/Screen";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { dateAndTime } from "../../words/time";

const LISTS = {
  mine: ["/v1/me/tournaments", "unfinished"],
  open: ["/v1/tournaments", "registering"],
  live: ["/v1/tournaments", "playing"],
  finished: ["/v1/me/tournaments", "finished"],
  cancelled: ["/v1/me/tournaments", "cancelled"],
} as const;

type ListName = keyof typeof LISTS;

export function Tournaments() {
  const chosen = lasting<ListName>("tournaments", () => "mine");
  const [route, status] = LISTS[chosen.value];
  const load = (cursor?: string) => client.get(route, { status, cursor, limit: 25 });
  const pages = usePages(`tournaments ${chosen.value}`, load, { keep: true });
  return (
    <Screen title={t("tab.tournaments")}>
      <a class="button primary" href="#/tournaments/new">
        {t("cup.new")}
      </a>
      <Chips
        label={t("show")}
        value={chosen.value}
        set={(to) => (chosen.value = to)}
        options={Object.keys(LISTS) as ListName[]}
        name={(each) => t(`cups.${each}`)}
      />
      <Paged pages={pages} empty={t("nothing_yet")}>
        {({ items, names }) => (
          <ul class="rows">
            {items.map((cup) => (
              <li key={cup.id}>
                <a href={`#/t/${cup.id}`}>
                  <span class="grow">
                    <strong>{cup.name}</strong>
                    <small>
                      {t(`format.${cup.format}`)} ·{" "}
                      {t("cup.entrant_count", { n: cup.entrant_count })}
                    </small>
                    <small>
                      <b>
                        {cup.winner_id
                          ? t("cup.champion", { name: nameOf(cup.winner_id, names) })
                          : t(`cup.${cup.status}`)}
                      </b>
                      {cup.status === "registering" &&
                        cup.starts_at &&
                        ` · ${dateAndTime(cup.starts_at)}`}
                    </small>
                  </span>
                </a>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Screen>
  );
}
