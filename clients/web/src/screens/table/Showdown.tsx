/** The end of a round, or a tie: the hands under each other, and where the chips go. */
import type { Frame, Schemas } from "pokerdice-sdk";
import { me } from "../../state/service";
import { SmallDice } from "../../ui/Dice";
import { Icon } from "../../ui/Icon";
import { nameOf } from "../../words/names";
import { signed } from "../../words/numbers";
import { shortHandName } from "../../words/rules";
import { t } from "../../words/t";
import type { FrameProps } from "./Seats";

interface Props extends FrameProps {
  result: Schemas["RoundView"] | undefined;
}

const MOST_HANDS = 3;

/** Two hands are compared. Of more, those that matter come to the middle, and the rest stay put. */
export function handsShown({ seats, winners, tied }: Frame) {
  const hands = seats.flatMap(({ player_id, hand: settled }, seat) => {
    const hand = tied ? tied[seat] : winners && settled;
    return hand ? { seat, player_id, hand } : [];
  });
  if (hands.length <= 2) return hands;
  const best = hands.filter(({ seat }) => !winners || winners.includes(seat));
  const own = hands.find(({ player_id }) => player_id === me.value) ?? hands[0]!;
  return best.length ? best.slice(0, MOST_HANDS) : [own];
}

export function Showdown({ frame, rules, names, result }: Props) {
  const hands = handsShown(frame);
  return (
    <ul class="showdown" style={{ "--rows": hands.length }}>
      {hands.map(({ seat, player_id, hand }) => {
        const [hasWon, chips] = [frame.winners?.includes(seat), frame.paid?.[seat]];
        const deciding = frame.winners && result?.hands.find((x) => x.seat === seat)?.deciding;
        return (
          <li key={seat} class={hasWon || frame.tied ? "won" : undefined}>
            <span class="player">
              {hasWon && (
                <span role="img" aria-label={t("slot.winner")}>
                  <Icon name="cup" />
                </span>
              )}
              {nameOf(player_id, names)}
            </span>
            <SmallDice dice={hand.dice} game={rules.game} marked={deciding} />
            <strong>{shortHandName(hand)}</strong>
            {Boolean(chips) && <b class="chip">{signed(chips!, 0)}</b>}
          </li>
        );
      })}
    </ul>
  );
}
