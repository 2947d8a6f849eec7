/** One stage at a time, or the viewer's own matches, so that any size of field fits a phone. */
import type { Names, Schemas, Slot } from "pokerdice-sdk";
import { lasting } from "../../state/read";
import { client, me } from "../../state/service";
import { Choice } from "../../ui/fields";
import { Paged } from "../../ui/Paged";
import { nameOf } from "../../words/names";
import { stageName } from "../../words/rules";
import { t } from "../../words/t";
import { useCupPages, type Cup } from "./ctrl";

const keyOf = (stage: Schemas["StageView"]) => `${stage.stage} ${stage.bracket}`;
// A field of this many has a bracket that fits on one page.
const SMALL_FIELD = 8;

export function Bracket({ cup }: Cup) {
  const stages = new Map(cup.schedule.map((stage) => [keyOf(stage), stage]));
  const current = cup.schedule.find((stage) => stage.open) ?? cup.schedule.at(-1)!;
  const usual = cup.entrant_count <= SMALL_FIELD ? "all" : cup.me?.rank ? "mine" : keyOf(current);
  const chosen = lasting(`stage ${cup.id}`, () => usual);
  const stage = stages.get(chosen.value);
  const player_id = chosen.value === "mine" ? me.value! : undefined;
  const pages = useCupPages(cup, `matches ${chosen.value}`, (page) =>
    client.get("/v1/tournaments/{tournament_id}/matches", {
      ...page,
      stage: stage?.stage,
      bracket: stage?.bracket,
      player_id,
    }),
  );
  const name = (key: string) => {
    const each = stages.get(key);
    if (!each) return t(key === "mine" ? "cup.my_matches" : "cup.all_stages");
    return stageName(each) + (each.open ? ` · ${t("cup.in_play", { n: each.open })}` : "");
  };
  const options = ["all", ...(cup.me?.rank ? ["mine"] : []), ...stages.keys()];
  return (
    <>
      <Choice
        label={t("cup.stage")}
        value={chosen.value}
        set={(to) => (chosen.value = to)}
        options={options}
        name={name}
      />
      <Paged pages={pages} empty={t("nothing_yet")}>
        {(page) => <Slots {...page} />}
      </Paged>
    </>
  );
}

export function Slots({ items, names }: { items: Slot[]; names: Names }) {
  // Nobody will ever sit in a slot that has no player and waits for none.
  const slots = items.filter((slot) => slot.players.some(Boolean) || slot.feeders.some(Boolean));
  return slots.map((slot, index) => (
    <>
      {(!index || stageName(slot) !== stageName(slots[index - 1]!)) && <h2>{stageName(slot)}</h2>}
      <SlotCard key={slot.slot} slot={slot} names={names} />
    </>
  ));
}

export function placeName(slot: Slot, seat: number, names: Names): string {
  const [player, feeder] = [slot.players[seat], slot.feeders[seat]];
  if (player) return nameOf(player, names);
  return feeder ? t(`slot.${feeder.takes}_of`, { n: feeder.slot }) : t("slot.bye");
}

function SlotCard({ slot, names }: { slot: Slot; names: Names }) {
  const Tag = slot.match_id ? "a" : "div";
  const isMine = me.value !== null && slot.players.includes(me.value);
  const seated = slot.players.filter(Boolean);
  const isReady = slot.status === "pending" && seated.length > 1 && !slot.feeders.some(Boolean);
  return (
    <Tag
      class={isMine ? "slot mine" : "slot"}
      href={slot.match_id ? `#/m/${slot.match_id}` : undefined}
    >
      <small>
        <span>{t("slot.number", { n: slot.slot })}</span>
        <span>
          {t(slot.by_forfeit ? "slot.by_forfeit" : isReady ? "slot.ready" : `slot.${slot.status}`)}
        </span>
      </small>
      {slot.players.map((player, seat) => (
        <span
          key={seat}
          class={!player ? "note" : player === slot.winner_id ? "winner" : undefined}
        >
          <span class="grow">
            {placeName(slot, seat, names)}
            {player && player === me.value && <small> {t("you")}</small>}
          </span>
          {player && player === slot.winner_id && (
            <span role="img" aria-label={t("slot.winner")}>
              ✓
            </span>
          )}
          {player && slot.rounds_won?.[seated.indexOf(player)]}
        </span>
      ))}
    </Tag>
  );
}
