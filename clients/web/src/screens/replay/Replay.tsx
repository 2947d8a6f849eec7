import { frames } from "pokerdice-sdk";
import { useEffect, useMemo } from "preact/hooks";
import { download } from "../../device/download";
import { linkTo } from "../../device/router";
import type { Read } from "../../state/read";
import { share } from "../../state/share";
import { IconButton } from "../../ui/Icon";
import { Outdated } from "../../ui/Loaded";
import { Screen } from "../../ui/Screen";
import { ruled } from "../../words/story";
import { t } from "../../words/t";
import { Felt } from "../table/Felt";
import { leadersAt } from "../table/past";
import { NotYet } from "../welcome/Welcome";
import { moveOf, narration, ReplayCtrl, useLog, type Log } from "./ctrl";
import { Fairness } from "../table/Fairness";
import { Review } from "./Review";
import "./replay.css";

export function Replay({ id, start }: { id: string; start: number }) {
  const read = useLog(id);
  return read.data?.events.length ? (
    <Player {...read.data} read={read} start={start} />
  ) : (
    <NotYet read={read} />
  );
}

function Player({
  match,
  text,
  events,
  hands,
  read,
  start,
  ...past
}: Log & { read: Read<Log>; start: number }) {
  const player = useMemo(() => new ReplayCtrl(match.id, events, start), []);
  player.events = events;
  const all = useMemo(() => frames(events), [events]);
  useEffect(() => () => player.pause(), []);
  const { id, rules, names } = match;
  const seq = player.seq.value;
  const frame = all[seq - 1]!;
  const showMove = (choice: { seq: number }) => {
    player.seek(moveOf(choice, events));
    scrollTo(0, 0);
  };
  const controls = (
    <div class="controls">
      <input
        type="range"
        aria-label={t("replay.move")}
        min={1}
        max={events.length}
        value={seq}
        onInput={(e) => player.seek(e.currentTarget.valueAsNumber)}
      />
      <IconButton icon="first" label={t("replay.first")} onClick={() => player.seek(1)} />
      <IconButton icon="back" label={t("replay.previous")} onClick={() => player.seek(seq - 1)} />
      {player.isPlaying.value ? (
        <IconButton icon="pause" label={t("replay.pause")} onClick={() => player.pause()} />
      ) : (
        <IconButton icon="play" label={t("replay.play")} onClick={() => player.play()} />
      )}
      <IconButton icon="forward" label={t("replay.next")} onClick={() => player.seek(seq + 1)} />
      <IconButton icon="last" label={t("replay.last")} onClick={() => player.seek(events.length)} />
    </div>
  );
  const shareMove = (
    <IconButton
      icon="share"
      label={t("replay.share")}
      onClick={() => share(linkTo(`m/${id}/replay/${seq}`))}
    />
  );
  return (
    <Screen
      title={t("table.replay")}
      subtitle={`${t(`game.${rules.game}`)} · ${seq}/${events.length}`}
      back={`m/${id}`}
      tools={shareMove}
      bar={controls}
    >
      <Outdated read={read} />
      {match.ruling && <p class="warning">{ruled(match.ruling, names)}</p>}
      <Felt
        frame={frame}
        rules={rules}
        names={names}
        call={narration(events[seq - 1]!, frame, match, hands)}
        isQuiet={player.isPlaying.value}
        rounds={past.rounds}
        tieBreaks={match.tie_break_rounds}
        leaders={leadersAt(past, seq)}
      />
      <Fairness id={id} events={events} />
      {match.status === "finished" && rules.game === "poker_dice" && (
        <Review match={match} seq={seq} showMove={showMove} />
      )}
      <button onClick={() => download(id, "jsonl", text)}>{t("replay.download")}</button>
    </Screen>
  );
}
