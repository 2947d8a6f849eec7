/** One frame of a match, for a table and for a replay. Each part keeps its place in every state. */
import type { Schemas } from "pokerdice-sdk";
import type { ComponentChildren } from "preact";
import { me } from "../../state/service";
import { SmallDice } from "../../ui/Dice";
import { IconButton } from "../../ui/Icon";
import { Trophy } from "../../ui/Trophy";
import { roundName } from "../../words/rules";
import { t } from "../../words/t";
import type { Call } from "./call";
import { Roll, type RollProps } from "./Roll";
import { Seats, type SeatsProps } from "./Seats";
import { handsShown, Showdown } from "./Showdown";

interface Props extends SeatsProps, RollProps {
  call: Call;
  /** Those whose ends the service has described. */
  rounds: Schemas["RoundView"][];
  tieBreaks: number[];
  /** `wasPlayedOut` if the last round's hands are what decided the match. */
  victory?: { winner: string; wasPlayedOut: boolean };
  isCancelled?: boolean;
  isQuiet?: boolean;
  onSkip?: () => void;
  /** What takes the place of the dice. */
  children?: ComponentChildren;
}

const LONGEST_LARGE_TITLE = 26;

export function Felt(props: Props) {
  const { frame, rules, call, rounds, victory, onSkip, children } = props;
  const isOffTheFelt = props.isCancelled || victory?.wasPlayedOut === false;
  const shown = isOffTheFelt ? [] : handsShown(frame).map(({ seat }) => seat);
  const isShowdown = shown.length > 0;
  const ids = frame.seats.map((seat) => seat.player_id);
  const trophy = victory && (
    <Trophy winner={victory.winner} isOwn={victory.winner === me.value} among={ids} />
  );
  const result = rounds.find(({ round }) => round === frame.round);
  const inTheMiddle = isShowdown ? shown : frame.dice ? [frame.roller] : [];
  const hasHand = (seat: number) => !isOffTheFelt && !inTheMiddle.includes(seat);
  const roll = !isOffTheFelt && !frame.winners && <Roll {...props} />;
  return (
    <section class={`felt seats-${rules.seats}`} aria-label={t("table.felt")} onClick={onSkip}>
      <Seats {...props} hasHand={hasHand} />
      <div class="middle">{(isShowdown && trophy) || (!victory && <Round {...props} />)}</div>
      <div
        class={call.title.length > LONGEST_LARGE_TITLE ? "call long" : "call"}
        aria-live={props.isQuiet ? "off" : "polite"}
      >
        {call.title && <h2>{call.title}</h2>}
        <p class={call.isWarning ? "warning" : undefined}>{call.detail}</p>
      </div>
      {onSkip && <IconButton icon="last" label={t("table.skip")} onClick={onSkip} />}
      <div class="centre">
        {children || (isShowdown ? <Showdown {...props} result={result} /> : trophy || roll)}
      </div>
    </section>
  );
}

function Round({ frame: { round, playoff, pot, bankDice }, rules, tieBreaks }: Props) {
  return (
    <>
      <small>{t(`length.${rules.format}`, { n: rules.length })}</small>
      {round > 0 && <b>{playoff ? t("table.playoff") : roundName(round, tieBreaks)}</b>}
      {bankDice ? (
        <span>
          {t("table.bank")} <SmallDice dice={bankDice} game={rules.game} />
        </span>
      ) : (
        pot > 0 && <span class="chip">{t("table.pot", { n: pot })}</span>
      )}
    </>
  );
}
