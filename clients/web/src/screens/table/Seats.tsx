/** The players around the felt, clockwise from the viewer, who sits at the bottom. */
import type { Frame, Names, Rules } from "pokerdice-sdk";
import type { ComponentChildren } from "preact";
import { me } from "../../state/service";
import { SmallDice } from "../../ui/Dice";
import { Mark } from "../../ui/Mark";
import { nameOf } from "../../words/names";
import { signed } from "../../words/numbers";
import { shortHandName } from "../../words/rules";
import { t } from "../../words/t";
import { PlayerLink } from "../players/Player";

export interface FrameProps {
  frame: Frame;
  rules: Rules;
  names: Names;
}

export interface SeatsProps extends FrameProps {
  /** The seat whose turn it is, with what it shows of its time. */
  clock?: { seat: number; label: ComponentChildren };
  /** The seats that the service says have the best hand so far. */
  leaders?: number[];
  invited?: string[];
}

// The places of the others, by how many they are.
const PLACES = [
  ["across"],
  ["across-left", "across-right"],
  ["left", "top", "right"],
  ["left", "near-left", "near-right", "right"],
  ["left", "top-left", "top", "top-right", "right"],
];

/** `hasHand` is false for a seat whose hand lies in the middle. */
export function Seats(props: SeatsProps & { hasHand: (seat: number) => boolean }) {
  const { frame, rules, names, clock, leaders, invited = [], hasHand } = props;
  const ids = frame.seats.map((seat) => seat.player_id);
  const bottom = Math.max(ids.indexOf(me.value ?? ""), 0);
  const placeOf = (number: number) =>
    PLACES[rules.seats - 2]?.[((number - bottom + rules.seats) % rules.seats) - 1] ?? "own";
  return (
    <ul class="seats" aria-label={t("new.seats")}>
      {Array.from({ length: rules.seats }, (_, number) => {
        const seat = frame.seats[number];
        const guest = invited[number - ids.length];
        if (!seat)
          return (
            <li key={number} class={`free ${placeOf(number)}`}>
              {guest ? t("table.reserved", { name: nameOf(guest, names) }) : t("table.free_seat")}
            </li>
          );
        const hand = hasHand(number) && (seat.hand ?? frame.tied?.[number]);
        const isBest = hand && (frame.winners ?? leaders)?.includes(number);
        const tag =
          number === clock?.seat ? (
            <div class="tag clock">{clock.label}</div>
          ) : (
            isBest && <div class="tag">{t(frame.winners ? "slot.winner" : "table.to_beat")}</div>
          );
        return (
          <li
            key={number}
            class={`${placeOf(number)}${seat.forfeit ? " gone" : ""}`}
            aria-current={number === frame.roller && !hasEnded(frame)}
          >
            <strong class="who">
              <Mark id={seat.player_id} among={ids} />
              <PlayerLink id={seat.player_id} names={names} />
            </strong>
            <span class="hand">
              {seat.forfeit && t(`seat.${seat.forfeit}`)}
              {hand && <SmallDice dice={hand.dice} game={rules.game} />}
              {hand && shortHandName(hand)}
            </span>
            {frame.round > 0 && (
              <span class="tally">
                <b key={seat.wins} class="wins" role="img" aria-label={winsOf(seat)}>
                  {seat.wins}
                </b>
                {rules.ante > 0 && (
                  <span class="chip" role="img" aria-label={t("table.chips", { n: seat.chips })}>
                    {signed(seat.chips, 0)}
                  </span>
                )}
              </span>
            )}
            {tag}
          </li>
        );
      })}
    </ul>
  );
}

const winsOf = ({ wins }: { wins: number }) => t("table.round_wins", { n: wins });

/** Whether a round, or a part of it that was tied, has just been played to its end. */
const hasEnded = ({ winners, tied }: Frame) => Boolean(winners ?? tied);
