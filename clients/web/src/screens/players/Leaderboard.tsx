import type { Schemas } from "pokerdice-sdk";
import { usePages, useRead } from "../../state/read";
import { client, me } from "../../state/service";
import { Paged } from "../../ui/Paged";
import { Screen } from "../../ui/Screen";
import { t } from "../../words/t";

export function ratingOf({ rating, rated_matches: n }: Schemas["PlayerView"]): string {
  return rating === null
    ? t("player.unrated")
    : t("player.rating", { rating: Math.round(rating * 10) / 10, n });
}

export function Leaderboard() {
  const load = (cursor?: string) => client.get("/v1/leaderboard", { cursor, limit: 25 });
  const pages = usePages("leaderboard", load, { isFinal: () => true });
  const own = useRead("rank", () => client.get("/v1/leaderboard/me", {}), {
    isFinal: () => true,
  }).data;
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
      <Paged pages={pages} empty={t("nothing_yet")}>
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
                    <a href={`#/p/${row.player_id}`}>{row.name ?? t("name.deleted")}</a>
                  </th>
                  <td>{row.rating?.toFixed(1)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Paged>
    </Screen>
  );
}
