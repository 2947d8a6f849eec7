/** A series: its next date, and a tab for each thing that its editions share. */
import { lasting } from "../../state/lasting";
import { Act } from "../../ui/Act";
import { Chips } from "../../ui/Chips";
import { lazy } from "../../ui/lazy";
import { Outdated } from "../../ui/Loaded";
import { Part } from "../../ui/Part";
import { Screen } from "../../ui/Screen";
import { list, t } from "../../words/t";
import { dateAndTime, day } from "../../words/time";
import { AddToCalendar } from "../tournament/AddToCalendar";
import { Chat } from "../tournament/Chat";
import { ShowIt } from "../tournament/ShowIt";
import { NotYet } from "../welcome/Welcome";
import { Changes } from "./Changes";
import { end, leave, switchNames, useSeries } from "./ctrl";
import { Dates } from "./Dates";
import { Editions, League } from "./League";

const Members = lazy(() => import("./Members").then((part) => part.Members));

const TABS = {
  league: League,
  editions: Editions,
  dates: Dates,
  changes: Changes,
  members: Members,
};
type Tab = keyof typeof TABS;

export function SeriesScreen({ id }: { id: string }) {
  const read = useSeries(id);
  const series = read.data;
  const chosen = lasting<Tab>(`tab ${id}`, () => "league");
  if (!series) return <NotYet read={read} />;

  const { actions, end_reason, next_starts_at, repeat_days, skipped_dates } = series;
  const tabs = (Object.keys(TABS) as Tab[]).filter(
    (each) => each !== "members" || series.is_organiser,
  );
  const moved = series.dates.find((each) => each.is_moved && each.starts_at === next_starts_at);
  const tab = tabs.includes(chosen.value) ? chosen.value : "league";
  const Shown = TABS[tab];
  const edition = end_reason
    ? series.editions.find(({ status }) => status !== "cancelled")
    : { id: series.present_id, number: series.present_number };
  return (
    <Screen
      title={series.name}
      subtitle={repeat_days && !end_reason && t("series.every", { n: repeat_days })}
      back="tournaments"
    >
      <Outdated read={read} />
      <section class="prompt">
        <h2>{t(end_reason ? "series.ended" : next_starts_at ? "series.next" : "series.league")}</h2>
        {end_reason && <p>{t(`series.ended.${end_reason}`)}</p>}
        {next_starts_at && <p>{t("cup.starts", { time: dateAndTime(next_starts_at) })}</p>}
        {moved && <p>{t("series.moved", { date: day(moved.date) })}</p>}
        {next_starts_at && skipped_dates.length > 0 && (
          <p>{t("series.skipped", { dates: list(skipped_dates.map(day)) })}</p>
        )}
        <div class="buttons">
          {edition && (
            <a class={end_reason ? "button" : "button primary"} href={`#/t/${edition.id}`}>
              {t("series.open", { n: edition.number })}
            </a>
          )}
        </div>
      </section>
      <Chips
        label={t("show")}
        value={tab}
        set={(to) => (chosen.value = to)}
        options={tabs}
        name={(each) => t(`series.${each}`)}
      />
      <Shown series={series} />
      {series.next_starts_at && <AddToCalendar of="series" id={series.id} />}
      <ShowIt cup={series} />
      {series.is_organiser && (
        <Part title={t("chat.title")}>
          <Chat id={series.present_id} />
        </Part>
      )}
      {series.is_organiser && (
        <Act does={() => switchNames(series)}>
          {t(series.show_roster_names ? "series.names.hide" : "series.names.show")}
        </Act>
      )}
      {actions.includes("leave") && (
        <Act class="danger" does={() => leave(series)}>
          {t("series.leave")}
        </Act>
      )}
      {actions.includes("end") && (
        <Act class="danger" does={() => end(series)}>
          {t("series.end")}
        </Act>
      )}
    </Screen>
  );
}
