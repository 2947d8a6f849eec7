/** A player's page. */
import type { Names } from "pokerdice-sdk";
import { me } from "../../state/service";
import { Outdated } from "../../ui/Loaded";
import { Marks } from "../../ui/Mark";
import { Loading, Lost, Screen } from "../../ui/Screen";
import { nameOf, ownNameOf } from "../../words/names";
import { t } from "../../words/t";
import { Block, Report } from "./conduct";
import { useIsBlocked, usePlayer } from "./ctrl";
import { DiceRecord } from "./DiceRecord";
import { ratingOf } from "./Leaderboard";

export function Player({ id }: { id: string }) {
  const read = usePlayer(id);
  const player = read.data;
  const isBlocked = useIsBlocked(id);
  if (!player)
    return player === null ? <Lost reason={t("player.unknown")} /> : <Loading read={read} />;
  return (
    <Screen title={ownNameOf(player)} subtitle={ratingOf(player)} back="">
      <Outdated read={read} />
      <Marks ids={[id]} />
      {isBlocked && <p class="plain">{t("block.is_blocked")}</p>}
      {id !== me.value && !isBlocked && (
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
    <span class="name">{name}</span>
  );
}
