/** The dice in the middle of the felt. They are buttons for the player who may hold them. */
import { RULEBOOK } from "pokerdice-sdk";
import { Die } from "../../ui/Dice";
import { faceName } from "../../words/faces";
import { t } from "../../words/t";
import type { FrameProps } from "./Seats";

export interface RollProps extends FrameProps {
  locked?: number[] | null;
  /** The dice that are not held have been thrown. They lie still if the answer is slow. */
  thrown?: "tumbling" | "blank";
  onToggle?: (position: number) => void;
}

export function Roll({ frame, rules, locked, thrown, onToggle }: RollProps) {
  const { dice, held } = frame;
  return (
    <div class="dice">
      {Array.from({ length: RULEBOOK[rules.game].dice }, (_, at) => {
        const state = locked?.includes(at) ? "locked" : held.includes(at) ? "held" : undefined;
        const motion = state ? undefined : thrown;
        const face = motion ? 0 : (dice?.[at] ?? 0);
        const name = face ? faceName(face, rules.game) : t("table.not_rolled");
        const label = t("table.die", { n: at + 1, face: name });
        const drawn = (
          <span class={motion} data-state={state && t(`table.${state}`)}>
            {/* A die that is drawn anew lands. */}
            <Die key={face && (frame.thrown?.[at] ?? face)} face={face} game={rules.game} />
          </span>
        );
        return onToggle && dice ? (
          <button
            key={at}
            class={state}
            aria-label={label}
            aria-pressed={Boolean(state)}
            aria-disabled={state === "locked" || Boolean(thrown)}
            onClick={() => onToggle(at)}
          >
            {drawn}
          </button>
        ) : (
          <span
            key={at}
            class={state}
            role="img"
            aria-label={state ? `${label}, ${t(`table.${state}`)}` : label}
          >
            {drawn}
          </span>
        );
      })}
    </div>
  );
}
