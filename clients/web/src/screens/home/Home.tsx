/** The inbox, and the ways to a new match. */
import type { Rules } from "pokerdice-sdk";
import { place } from "../../device/router";
import { lasting } from "../../state/lasting";
import { Act } from "../../ui/Act";
import { Chips } from "../../ui/Chips";
import { Paged } from "../../ui/Paged";
import { Screen } from "../../ui/Screen";
import { t } from "../../words/t";
import { dateAndTime } from "../../words/time";
import { playTheBot, quickMatch } from "../new-match/ctrl";
import { GAMES } from "../new-match/OptionsFields";
import { Notifications } from "../you/Offers";
import { markSeen, useInvitations, useOpenTables, useOwnMatches, useRemovals } from "./ctrl";
import { InboxRows, LobbyRows } from "./rows";

export function Home() {
  const hasMatches = Boolean(useOwnMatches().data?.items.length);
  return (
    <Screen title={t("app")}>
      <div class="buttons">
        <a class="button primary" href="#/new">
          {t("home.new")}
        </a>
        <QuickMatch game="poker_dice" />
        <Act does={playTheBot}>{t("home.bot")}</Act>
      </div>
      <Invitations />
      <Inbox />
      {hasMatches && <Notifications isOffer />}
      <div class="buttons">
        <a class="button" href="#/open">
          {t("home.open")}
        </a>
        <a class="button" href="#/finished">
          {t("home.finished")}
        </a>
      </div>
    </Screen>
  );
}

function Invitations() {
  return (
    <ul class="rows">
      {useInvitations().map(({ id, name, starts_at }) => (
        <li key={id} class="mine">
          <a href={`#/t/${id}`}>
            <span class="grow">
              <strong>{name}</strong>
              <small>
                <b>{t("own.invited")}</b>
                {starts_at && ` · ${dateAndTime(starts_at)}`}
              </small>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}

export function Inbox() {
  return (
    <>
      <h2>{t("home.yours")}</h2>
      <Paged pages={useOwnMatches()} empty={t("home.empty")}>
        {(page) => <InboxRows page={page} />}
      </Paged>
      <Endings />
    </>
  );
}

/** What has ended stays here until it has been opened, or cleared. */
function Endings() {
  const [ended, removals] = [useOwnMatches("unseen"), useRemovals()];
  const items = ended.data?.items.filter((each) => place.value !== `m/${each.match_id}`) ?? [];
  if (!items.length && !removals.length) return null;
  return (
    <>
      <h2>{t("home.ended")}</h2>
      <ul class="rows">
        {removals.map(({ id, name }) => (
          <li key={id}>
            <a href={`#/t/${id}`}>
              <span class="grow">
                <strong>{name}</strong>
                <small>
                  <b>{t("own.removed")}</b>
                </small>
              </span>
            </a>
          </li>
        ))}
      </ul>
      {items.length > 0 && (
        <>
          <Paged pages={ended} empty="">
            {(page) => <InboxRows page={{ ...page, items }} />}
          </Paged>
          <Act does={() => markSeen(items)}>{t("home.seen")}</Act>
        </>
      )}
    </>
  );
}

export function MatchList({ kind }: { kind: "open" | "finished" }) {
  return (
    <Screen title={t(`home.${kind}`)} back="">
      {kind === "open" ? <OpenTables /> : <Finished />}
    </Screen>
  );
}

function OpenTables() {
  const chosen = lasting<Rules["game"] | "all">("lobby game", () => "all");
  const game = chosen.value === "all" ? undefined : chosen.value;
  const pages = useOpenTables(game);
  return (
    <>
      <Chips
        label={t("new.game")}
        value={chosen.value}
        set={(to) => (chosen.value = to)}
        options={["all", ...GAMES]}
        name={(each) => t(`game.${each}`)}
      />
      <QuickMatch game={game ?? "poker_dice"} />
      <Paged pages={pages} empty={t("home.no_open")}>
        {(page) => <LobbyRows page={page} />}
      </Paged>
    </>
  );
}

function Finished() {
  const chosen = lasting<"decided" | "cancelled">("finished kind", () => "decided");
  const status = chosen.value;
  const pages = useOwnMatches(status);
  return (
    <>
      <Chips
        label={t("show")}
        value={status}
        set={(to) => (chosen.value = to)}
        options={["decided", "cancelled"]}
        name={(each) => t(`home.${each}`)}
      />
      <Paged pages={pages} empty={t(`home.no_${status}`)}>
        {(page) => <InboxRows page={page} />}
      </Paged>
    </>
  );
}

function QuickMatch({ game }: { game: Rules["game"] }) {
  return <Act does={() => quickMatch(game)}>{t("home.quick")}</Act>;
}
