/** All that an organiser chooses. */
import type { Schemas, Tournament } from "pokerdice-sdk";
import type { ComponentChildren } from "preact";
import {
  Choice,
  Count,
  Duration,
  fieldsOf,
  Lines,
  Moment,
  range,
  Text,
  Toggle,
  type Field,
} from "../../ui/fields";
import { t } from "../../words/t";
import { UNITS } from "../../words/time";
import { OptionsFields, optionsRequest, USUAL_OPTIONS } from "../new-match/OptionsFields";

type Request = Schemas["SettingsRequest"];
type Length = Pick<typeof USUAL_OPTIONS, "format" | "length">;

const MOST_ENTRANTS: Record<Request["format"], number> = {
  single_elimination: 4096,
  double_elimination: 1024,
  round_robin: 32,
  swiss: 1024,
  groups_then_knockout: 512,
};

const USUAL_ROOM = { ...MOST_ENTRANTS, round_robin: 20 };

export const USUAL_SETTINGS = {
  name: "",
  description: "",
  format: "single_elimination" as Request["format"],
  capacity: null as number | null,
  starts_at: null as string | null,
  start_when_full: false,
  stage_seconds: null as number | null,
  table_size: 2,
  rounds: null as number | null,
  group_size: 4,
  advance: 2,
  third_place: false,
  seeding: "random" as NonNullable<Request["seeding"]>,
  isPublic: false,
  match: USUAL_OPTIONS,
  final: null as Length | null,
};

type SettingsDraft = typeof USUAL_SETTINGS;

export function draftOf(cup: Tournament): SettingsDraft {
  const kept = Object.entries(cup).filter(
    ([key, value]) => key in USUAL_SETTINGS && value !== null,
  );
  return {
    ...USUAL_SETTINGS,
    ...Object.fromEntries(kept),
    capacity: cup.capacity === USUAL_ROOM[cup.format] ? null : cup.capacity,
    isPublic: cup.visibility === "public",
    match: { ...USUAL_OPTIONS, bank_seconds: null, ...cup.match },
    final: cup.final && { format: cup.final.format, length: cup.final.length },
  };
}

function optionsOf({ format, table_size }: Pick<SettingsDraft, "format" | "table_size">) {
  const hasGroups = format === "groups_then_knockout";
  const hasTables = format === "single_elimination";
  const hasFinal = hasGroups || format.endsWith("elimination");
  return { hasGroups, hasTables, hasFinal, hasThird: hasGroups || (hasTables && table_size === 2) };
}

/** The service refuses the options of another format. */
export function settingsRequest({ isPublic, ...draft }: SettingsDraft): Request {
  const { hasGroups, hasTables, hasFinal, hasThird } = optionsOf(draft);
  return {
    ...draft,
    table_size: hasTables ? draft.table_size : 2,
    rounds: draft.format === "swiss" ? draft.rounds : null,
    group_size: hasGroups ? draft.group_size : null,
    advance: hasGroups ? Math.min(draft.advance, draft.group_size - 1) : null,
    third_place: hasThird && draft.third_place,
    final: hasFinal ? draft.final : null,
    visibility: isPublic ? "public" : "unlisted",
    match: optionsRequest(draft.match),
  };
}

export function SettingsFields(props: Field<SettingsDraft> & { children?: ComponentChildren }) {
  const field = fieldsOf(props);
  const { format, capacity, group_size, final, stage_seconds } = props.value;
  const { hasGroups, hasTables, hasFinal, hasThird } = optionsOf(props.value);
  const formats = Object.keys(MOST_ENTRANTS) as Request["format"][];
  const setFinal = field("final").set;
  return (
    <>
      <NameFields {...props} />
      <Choice
        label={t("cup.format")}
        options={formats}
        name={(each) => t(`format.${each}`)}
        {...field("format")}
      />
      <p class="note">{t(`format.${format}.means`)}</p>
      {format === "swiss" && (
        <Count label={t("cup.rounds")} min={1} max={100} {...field("rounds")} />
      )}
      {hasTables && (
        <Choice label={t("cup.table_size")} options={range(2, 6)} {...field("table_size")} />
      )}
      {hasGroups && (
        <div class="pair">
          <Choice label={t("cup.group_size")} options={range(3, 16)} {...field("group_size")} />
          <Choice
            label={t("cup.advance")}
            options={range(1, group_size - 1)}
            {...field("advance")}
          />
        </div>
      )}
      {hasThird && <Toggle label={t("stage.third_place")} {...field("third_place")} />}
      <Count label={t("cup.capacity")} min={2} max={MOST_ENTRANTS[format]} {...field("capacity")} />
      {capacity !== null && (
        <Toggle label={t("cup.start_when_full")} {...field("start_when_full")} />
      )}
      <Moment label={t("cup.starts_at")} {...field("starts_at")} />
      <Duration label={t("cup.stage_seconds")} max={90 * UNITS.day} {...field("stage_seconds")} />
      {stage_seconds !== null && <p class="note">{t("cup.dated.means")}</p>}
      <Choice
        label={t("cup.seeding")}
        options={["random", "rating", "join_order"]}
        name={(each) => t(`seeding.${each}`)}
        {...field("seeding")}
      />
      <Toggle label={t("cup.public")} {...field("isPublic")} />
      {props.children}
      <h2>{t("cup.its_matches")}</h2>
      <OptionsFields {...field("match")} />
      {hasFinal && (
        <Toggle
          label={t("cup.own_final")}
          value={final !== null}
          set={(on) => setFinal(on ? { format: "first_to", length: 5 } : null)}
        />
      )}
      {hasFinal && final && (
        <div class="pair">
          <Choice
            label={t("stage.final")}
            options={["best_of", "first_to"]}
            name={(each) => t(`new.${each}`)}
            value={final.format}
            set={(to) => setFinal({ ...final, format: to })}
          />
          <Choice
            label={t(`new.${final.format}.count`)}
            options={range(1, 15)}
            value={final.length}
            set={(to) => setFinal({ ...final, length: to })}
          />
        </div>
      )}
    </>
  );
}

/** These two can change at any time. */
export function NameFields(props: Field<SettingsDraft>) {
  const field = fieldsOf(props);
  return (
    <>
      <Text label={t("cup.name")} most={100} {...field("name")} />
      <Lines label={t("cup.description")} most={2000} {...field("description")} />
    </>
  );
}
