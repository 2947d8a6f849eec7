import { usePages } from "../../state/read";
import { client, me } from "../../state/service";
import { Paged } from "../../ui/Paged";
import { t } from "../../words/t";

export function Leaderboard() {
  const load = (cursor?: string) => client.get("/v1/leaderboard", { cursor, limit: 20 });
  const pages = usePages("leaderboard", load, { isFinal: () => true });
  return (
    <>
      <h2>{t("you.leaderboard")}</h2>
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
                  <th scope="row">{row.name ?? t("name.deleted")}</th>
                  <td>{row.rating?.toFixed(1)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Paged>
    </>
  );
}
