/** A player's page. */
import type { Names } from "pokerdice-sdk";
import { useRead } from "../../state/read";
import { client, me } from "../../state/service";
import { Loading, Lost, Screen } from "../../ui/Screen";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { Block, Report } from "./conduct";
import { DiceRecord } from "./DiceRecord";
import { ratingOf } from "./Leaderboard";

export function usePlayer(id: string) {
  return useRead(`player ${id}`, () => client.get("/v1/players", { ids: [id] }), {
    isFinal: () => true,
  });
}

export function Player({ id }: { id: string }) {
  const { data, error } = usePlayer(id);
  const player = data?.items[0];
  if (!player) return data ? <Lost /> : <Loading error={error} />;
  return (
    <Screen title={player.name ?? t("name.deleted")} subtitle={ratingOf(player)} back="">
      {id !== me.value && (
        <a class="button primary" href={`#/new/${id}`}>
          {t("player.challenge")}
        </a>
      )}
      {id !== me.value && (
        <div class="buttons">
          <Block player_id={id} />
          <Report player_id={id} />
        </div>
      )}
      <DiceRecord player_id={id} />
    </Screen>
  );
}

/** A name that leads to its player's page, where there is one. */
export function PlayerLink({ id, names }: { id: string; names: Names }) {
  const name = nameOf(id, names);
  return me.value && id in names ? (
    <a class="name" href={`#/p/${id}`}>
      {name}
    </a>
  ) : (
    <>{name}</>
  );
}
