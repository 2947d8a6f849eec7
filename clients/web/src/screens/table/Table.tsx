/** A match on one screen. Only a lobby, which has forms, may be longer than that. */
import { useSignal } from "@preact/signals";
import { Refused, type Schemas } from "pokerdice-sdk";
import type { ComponentChildren } from "preact";
import { linkTo } from "../../device/router";
import { isWide } from "../../device/screen";
import { isSlowGame } from "../../state/push";
import { me } from "../../state/service";
import { IconButton } from "../../ui/Icon";
import { Outdated } from "../../ui/Loaded";
import { Screen } from "../../ui/Screen";
import { ShareLink } from "../../ui/ShareLink";
import { explain } from "../../words/errors";
import { clock, specialRules, stageName } from "../../words/rules";
import { isUpset } from "../../words/story";
import { t } from "../../words/t";
import { now, roughly, timeLeft } from "../../words/time";
import { Inbox } from "../home/Home";
import { NotYet, SignIn } from "../welcome/Welcome";
import { isPushOffered, Notifications } from "../you/Offers";
import { useOwnEntry } from "./aftermath";
import { Buttons } from "./Buttons";
import { callOf, wasPlayedOut } from "./call";
import { useTable, type TableCtrl } from "./ctrl";
import { Fairness } from "./Fairness";
import { Felt } from "./Felt";
import { reserveOf } from "./hint";
import { RulesSheet } from "./Rules";
import { Lines, Story } from "./Story";

export interface TableProps {
  table: TableCtrl;
  match: Schemas["NamedMatch"];
}

export function Table({ id }: { id: string }) {
  const table = useTable(id);
  const read = table.reading.read.value;
  const sheet = useSignal<"rules" | "story" | null>(null);
  const match = table.match.value;
  const entry = useOwnEntry(match?.secret && table.ownSeat.value ? match.tournament_id : null);
  if (!match) return <NotYet read={read} />;

  const { rules, turn } = match;
  const [isWaiting, isMyTurn] = [match.status === "waiting", table.isMyTurn.value];
  const isBehind = Boolean(table.lingering.value);
  const winner = !isBehind && (match.ruling ?? match).winner_id;
  const isIdle = turn && !turn.dice && turn.player_id !== me.value && !isBehind;
  const offer = table.ownSeat.value?.active && isSlowGame(rules) && isPushOffered() && (
    <Notifications isOffer />
  );
  const close = () => (sheet.value = null);
  const openStory = () => {
    sheet.value = "story";
    table.markAsRead();
  };
  const hasNews = table.unread.value.some((event) => isUpset(event, match));
  const tools = (
    <>
      <IconButton icon="story" label={t("table.story")} onClick={openStory} hasNews={hasNews} />
      <IconButton icon="help" label={t("rules")} onClick={() => (sheet.value = "rules")} />
      {!isWaiting && match.actions.includes("resign") && (
        <IconButton icon="flag" label={t("table.resign")} onClick={() => table.leave(match)} />
      )}
    </>
  );
  return (
    <Screen
      title={match.tournament_id ? stageName(match) : t(`game.${rules.game}`)}
      subtitle={
        match.tournament_id && <a href={`#/t/${match.tournament_id}`}>{match.tournament_name}</a>
      }
      back={match.tournament_id ? `t/${match.tournament_id}` : ""}
      look={isWaiting ? "table lobby" : "table"}
      tools={tools}
      bar={<Buttons table={table} match={match} entry={entry} />}
      beside={isWide.value && me.value && <Inbox />}
    >
      <div class="alerts">
        {match.secret && <Fairness id={id} events={table.events.value} onlyIfWrong />}
        <Outdated read={read} />
        <Refusal error={table.refusal.value} onClose={() => table.dismissRefusal()} />
      </div>
      <Felt
        frame={table.frame.value}
        rules={rules}
        names={match.names}
        invited={isWaiting ? match.invited : []}
        call={callOf(table, match, entry?.state === "champion")}
        clock={clockOf(match, isBehind)}
        rounds={table.rounds.value}
        tieBreaks={match.tie_break_rounds}
        leaders={table.leaders.value}
        victory={winner ? { winner, wasPlayedOut: wasPlayedOut(match) } : undefined}
        isCancelled={match.status === "cancelled" && !isBehind}
        thrown={!table.isRolling.value ? undefined : table.isSlow.value ? "blank" : "tumbling"}
        onSkip={isBehind ? () => table.playback.skip() : undefined}
        locked={isMyTurn ? turn?.locked : undefined}
        onToggle={isMyTurn ? (position) => table.toggle(position) : undefined}
      >
        {isWaiting ? <Lobby table={table} match={match} offer={offer} /> : isIdle && offer}
      </Felt>
      {sheet.value === "rules" && <RulesSheet rules={rules} onClose={close} />}
      {sheet.value === "story" && <Story table={table} match={match} onClose={close} />}
    </Screen>
  );
}

/** The player's own turn shows at once, however far behind the felt is. */
function clockOf(match: Schemas["NamedMatch"], isBehind: boolean) {
  const { turn } = match;
  const isMine = turn?.player_id === me.value;
  if (!turn || (isBehind && !isMine)) return undefined;
  return {
    seat: turn.seat,
    label: <Clock match={match} deadline={turn.deadline} isMine={isMine} />,
  };
}

function Clock(props: { match: Schemas["NamedMatch"]; deadline: string; isMine: boolean }) {
  const { match, deadline, isMine } = props;
  const reserve = isMine ? reserveOf(match) : 0;
  const own = (Date.parse(deadline) - now.value) / 1000 - reserve;
  const left =
    reserve && own >= 1 ? t("time.before_reserve", { time: roughly(own) }) : timeLeft(deadline);
  return (
    <>
      {isMine && <h2 aria-live="polite">{t("status.your_turn")}</h2>}
      <time>{match.paused ? t("time.paused") : left}</time>
    </>
  );
}

function Refusal({ error, onClose }: { error: unknown; onClose: () => void }) {
  if (!error) return null;
  const wasOvertaken = error instanceof Refused && error.code === "stale_version";
  return (
    <div class="failed">
      <p class="grow warning" role="alert">
        {wasOvertaken ? t("table.overtaken") : explain(error)}
      </p>
      <button onClick={onClose}>{t("close")}</button>
    </div>
  );
}

function Lobby({ table, match, offer }: TableProps & { offer: ComponentChildren }) {
  const { id, rules, seats, invited, join_refusal } = match;
  const declines = table.events.value.filter((event) => event.type === "challenge_declined");
  return (
    <>
      {!me.value && (
        <SignIn
          why={t(join_refusal ? "table.sign_in.reserved" : "table.sign_in")}
          joins={t("table.join")}
          onlyReturning={Boolean(join_refusal)}
        />
      )}
      {table.ownSeat.value && seats.length + invited.length < rules.seats && (
        <ShareLink label={t("invitation")} url={linkTo(`m/${id}`)} />
      )}
      {declines.length > 0 && <Lines table={table} match={match} events={declines} />}
      <p>
        {[t(`about.${rules.game}`), [clock(rules), ...specialRules(rules)].join(". ")].join(" ")}.
      </p>
      {offer}
    </>
  );
}
