import type { FunctionComponent } from "preact";
import { lasting } from "../../state/lasting";
import { isSlowGame } from "../../state/push";
import { Chips } from "../../ui/Chips";
import { IconButton } from "../../ui/Icon";
import { Outdated } from "../../ui/Loaded";
import { Screen } from "../../ui/Screen";
import { ShareLink } from "../../ui/ShareLink";
import { t } from "../../words/t";
import { dateAndTime } from "../../words/time";
import { NotYet } from "../welcome/Welcome";
import { Untold } from "../you/Email";
import { RecoveryCode } from "../you/Offers";
import { About } from "./About";
import { Bracket } from "./Bracket";
import { isOver, useTournament, type Cup } from "./ctrl";
import { Entrants } from "./Entrants";
import { linkOf, shareTournament, useOnward } from "./entry";
import { NextStep } from "./NextStep";
import { Overview } from "./Overview";
import { Standings } from "./Standings";

const TABS = {
  picture: Overview,
  matches: Bracket,
  standings: Standings,
  about: About,
  entrants: Entrants,
};
type Tab = keyof typeof TABS | "manage";

interface Props {
  id: string;
  code: string | undefined;
  /** The organiser's tab, which is built on the parts of this folder. */
  Manage: FunctionComponent<Cup>;
}

export function TournamentScreen({ id, code, Manage }: Props) {
  const read = useTournament(id);
  const cup = read.data;
  const chosen = lasting<Tab | null>(`tab ${id}`, () => null);
  useOnward(cup, code);
  if (!cup) return <NotYet read={read} />;

  const isOpen = cup.status === "registering";
  const tabs: Tab[] = cup.schedule.length
    ? ["picture", "matches", "standings", "about"]
    : ["about", "entrants"];
  if (cup.is_organiser) tabs.push("manage");
  const tab = tabs.find((each) => each === chosen.value) ?? tabs[0]!;
  const Shown = { ...TABS, manage: Manage }[tab];
  return (
    <Screen
      title={cup.name}
      subtitle={[
        cup.number && t("series.edition", { n: cup.number }),
        cup.repeat_days && t("series.every", { n: cup.repeat_days }),
        t(`format.${cup.format}`),
        t("cup.entrant_count", { n: cup.entrant_count }),
      ]
        .filter(Boolean)
        .join(" · ")}
      back="tournaments"
      tools={<IconButton icon="share" label={t("share")} onClick={() => shareTournament(cup)} />}
    >
      <Outdated read={read} />
      <NextStep cup={cup} code={code} />
      {cup.me?.status === "active" && !isOver(cup) && <Untold isSlow={isSlowGame(cup.match)} />}
      {cup.series_id && (
        <div class="buttons">
          <a class="button" href={`#/s/${cup.series_id}`}>
            {t("series.league")}
          </a>
          {cup.next_id && (
            <a class="button" href={`#/t/${cup.next_id}`}>
              {t("series.next")}
            </a>
          )}
        </div>
      )}
      {cup.announcements.slice(0, 1).map(({ at, text }) => (
        <p key={at} class="card written">
          <small>
            {t("manage.announce")} · {dateAndTime(at)}
          </small>
          {text}
        </p>
      ))}
      {isOpen && cup.is_organiser && <ShareLink label={t("invitation")} url={linkOf(cup)} />}
      {(cup.me?.status === "active" || cup.is_organiser) && !isOver(cup) && (
        <RecoveryCode isOffer />
      )}
      <Chips
        label={t("show")}
        value={tab}
        set={(to) => (chosen.value = to)}
        options={tabs}
        name={(each) => t(`cup.tab.${each}`)}
      />
      <Shown cup={cup} />
    </Screen>
  );
}
