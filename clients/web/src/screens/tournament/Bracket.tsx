/** One stage at a time, or the viewer's own matches, so that any size of field fits a phone. */
import type { Names, Schemas, Slot } from "pokerdice-sdk";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { lasting } from "../../state/lasting";
import { me } from "../../state/service";
import { Act } from "../../ui/Act";
import { Choice } from "../../ui/fields";
import { Paged } from "../../ui/Paged";
import { stageName } from "../../words/rules";
import { t } from "../../words/t";
import { downloadList, readSlots, useSlots, type Cup } from "./ctrl";
import { award, extend } from "./mend";
import { Slots } from "./Slots";

const keyOf = (stage: Schemas["StageView"]) => `${stage.stage} ${stage.bracket}`;
// A field of this many has a bracket that fits on one page.
const SMALL_FIELD = 8;

export function Bracket({ cup }: Cup) {
  const printed = useSignal<Schemas["SlotViewPage"] | null>(null);
  const stages = new Map(cup.schedule.map((stage) => [keyOf(stage), stage]));
  const current = cup.schedule.find((stage) => stage.open) ?? cup.schedule.at(-1)!;
  const usual = cup.entrant_count <= SMALL_FIELD ? "all" : cup.me?.rank ? "mine" : keyOf(current);
  const chosen = lasting(`stage ${cup.id}`, () => usual);
  const stage = stages.get(chosen.value);
  const player_id = chosen.value === "mine" ? me.value! : undefined;
  const pages = useSlots(cup, chosen.value, {
    stage: stage?.stage,
    bracket: stage?.bracket,
    player_id,
  });
  const name = (key: string) => {
    const each = stages.get(key);
    if (!each) return t(key === "mine" ? "cup.my_matches" : "cup.all_stages");
    return stageName(each) + (each.open ? ` · ${t("cup.in_play", { n: each.open })}` : "");
  };
  // Paper has room for every stage, so the whole bracket is drawn for as long as printing takes.
  useEffect(() => {
    if (!printed.value) return;
    addEventListener("afterprint", () => (printed.value = null), { once: true });
    print();
  }, [printed.value]);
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
        {(page) => (
          <Slots
            {...(printed.value ?? page)}
            isPaused={cup.paused}
            extra={(slot) => <Mending cup={cup} slot={slot} names={page.names} />}
          />
        )}
      </Paged>
      <div class="buttons">
        <Act does={() => downloadList(cup, "matches")}>{t("cup.results")}</Act>
        <Act does={async () => (printed.value = await readSlots(cup))}>{t("cup.print")}</Act>
      </div>
    </>
  );
}

export function Mending({ cup, slot, names }: Cup & { slot: Slot; names: Names }) {
  const isOwnInPlay = slot.status === "playing" && slot.players.includes(me.value);
  if (cup.is_organiser && isOwnInPlay) return <p class="note mending">{t("manage.own_match")}</p>;
  if (!slot.actions?.length) return null;
  const about = t("slot.number", { n: slot.slot });
  return (
    <div class="buttons mending">
      {slot.actions.map((action) => (
        <Act
          key={action}
          about={about}
          does={() =>
            action === "extend"
              ? extend(cup, slot.slot, slot.players, names)
              : award(cup, slot, names)
          }
        >
          {t(`mend.${action}`)}
        </Act>
      ))}
    </div>
  );
}
