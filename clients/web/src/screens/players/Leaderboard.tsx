import type { Schemas } from "pokerdice-sdk";
import { me } from "../../state/service";
import { Mark } from "../../ui/Mark";
import { Paged } from "../../ui/Paged";
import { Screen } from "../../ui/Screen";
import { decimal } from "../../words/numbers";
import { t } from "../../words/t";
import { useLeaderboard, useOwnRank } from "./ctrl";

// Ratings share a rank only if they agree this far.
const RANKED_DECIMALS = 3;

export function ratingOf({ rating, rated_matches: n }: Schemas["PlayerView"]): string {
  return rating === null
    ? t("player.unrated")
    : t("player.rating", { rating: decimal(rating, RANKED_DECIMALS), n });
}

export function Leaderboard() {
  const pages = useLeaderboard();
  const own = useOwnRank().data;
  return (
    <Screen title={t("you.leaderboard")} back="me">
      {own && (
        <section class="prompt">
          <h2>
            {own.rank
              ? t("you.rank", { rank: own.rank })
              : t(own.rating === null ? "you.unrated" : "you.unranked")}
          </h2>
          <p>{ratingOf(own)}</p>
        </section>
      )}
      <Paged pages={pages} empty={t("you.no_ratings")}>
        {({ items }) => (
          <table class="standings">
            <thead>
              <tr>
                <th>{t("standings.rank")}</th>
                <th>{t("player")}</th>
                <th>{t("you.rating_column")}</th>
              </tr>
            </thead>
            <tbody>
              {items.map((row) => (
                <tr key={row.player_id} class={row.player_id === me.value ? "mine" : undefined}>
                  <td>{row.rank}</td>
                  <th scope="row">
                    <Mark id={row.player_id} />
                    <a href={`#/p/${row.player_id}`}>{row.name ?? t("name.deleted")}</a>
                  </th>
                  <td>{decimal(row.rating ?? 0, RANKED_DECIMALS)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Paged>
    </Screen>
  );
}
