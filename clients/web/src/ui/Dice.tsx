import type { Rules } from "pokerdice-sdk";
import { preference } from "../state/storage";

type Game = Rules["game"];

export const faces = preference<"cards" | "pips">("faces", "cards");

const CARDS = ["9", "10", "J", "Q", "K", "A"];
// For each face, its pips' cells in a grid of three by three.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const showsCards = (game: Game) => game === "poker_dice" && faces.value === "cards";

export function faceName(face: number, game: Game): string {
  return (showsCards(game) && CARDS[face - 1]) || String(face);
}

/** Face 0 is a die that has not been rolled. */
export function Die({ face, game }: { face: number; game: Game }) {
  return (
    <svg class={`die face-${face}`} viewBox="0 0 60 60" aria-hidden="true">
      <rect x="1" y="1" width="58" height="58" rx="12" />
      {face > 0 && showsCards(game) ? (
        <text x="30" y="42">
          {faceName(face, game)}
        </text>
      ) : (
        PIPS[face - 1]?.map((cell) => (
          <circle
            key={cell}
            cx={16 + 14 * (cell % 3)}
            cy={16 + 14 * Math.floor(cell / 3)}
            r="5.5"
          />
        ))
      )}
    </svg>
  );
}

export function SmallDice({ dice, game }: { dice: number[]; game: Game }) {
  return (
    <span class="small-dice" role="img" aria-label={dice.map((f) => faceName(f, game)).join(" ")}>
      {dice.map((face, at) => (
        <Die key={at} face={face} game={game} />
      ))}
    </span>
  );
}
