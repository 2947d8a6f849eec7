/** All that an organiser chooses. */
import type { Schemas } from "pokerdice-sdk";
import type { ComponentChildren } from "preact";
import { Choice, Count, fieldsOf, Moment, range, Text, Toggle, type Field } from "../../ui/fields";
import { t } from "../../words/t";
import { OptionsFields, optionsRequest, USUAL_OPTIONS } from "../new-match/OptionsFields";

type Request = Schemas["SettingsRequest"];

export const MOST_ENTRANTS: Record<Request["format"], number> = {
  single_elimination: 4096,
  double_elimination: 1024,
  round_robin: 20,
  swiss: 1024,
};

export const USUAL_SETTINGS = {
  name: "",
  format: "single_elimination" as Request["format"],
  capacity: null as number | null,
  starts_at: null as string | null,
  start_when_full: false,
  table_size: 2,
  rounds: null as number | null,
  seeding: "random" as NonNullable<Request["seeding"]>,
  isPublic: false,
  match: USUAL_OPTIONS,
};

type SettingsDraft = typeof USUAL_SETTINGS;

/** The service refuses the options of another format. */
export function settingsRequest({ isPublic, ...draft }: SettingsDraft): Request {
  return {
    ...draft,
    table_size: draft.format === "single_elimination" ? draft.table_size : 2,
    rounds: draft.format === "swiss" ? draft.rounds : null,
    visibility: isPublic ? "public" : "unlisted",
    match: optionsRequest(draft.match),
  };
}

export function SettingsFields(props: Field<SettingsDraft> & { children?: ComponentChildren }) {
  const field = fieldsOf(props);
  const { format, capacity } = props.value;
  const formats = Object.keys(MOST_ENTRANTS) as Request["format"][];
  return (
    <>
      <Text label={t("cup.name")} most={100} {...field("name")} />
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
      {format === "single_elimination" && (
        <Choice label={t("cup.table_size")} options={range(2, 6)} {...field("table_size")} />
      )}
      <Count label={t("cup.capacity")} min={2} max={MOST_ENTRANTS[format]} {...field("capacity")} />
      {capacity !== null && (
        <Toggle label={t("cup.start_when_full")} {...field("start_when_full")} />
      )}
      <Moment label={t("cup.starts_at")} {...field("starts_at")} />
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
    </>
  );
}
