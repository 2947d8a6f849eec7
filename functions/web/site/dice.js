// Draws dice, as cards or as pips.

import { h } from "./dom.js";
import { recall } from "./saved.js";

const CARDS = ["9", "10", "J", "Q", "K", "A"];
// Places on a grid of three by three.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const prefersCards = () => recall("faces") !== "pips";
export const hasCards = (match) => match.rules.game === "poker_dice";

const showsCards = (match) => hasCards(match) && prefersCards();

export function faces(dice, match) {
  return dice.map((face) => (showsCards(match) ? CARDS[face - 1] : face)).join(" ");
}

export function die(face, match) {
  const mark = showsCards(match)
    ? h("text", { x: 20, y: 27.5, class: `card-${face}` }, CARDS[face - 1])
    : PIPS[face - 1].map((at) =>
        h("circle", { cx: 10.5 + (at % 3) * 9.5, cy: 10.5 + Math.floor(at / 3) * 9.5, r: 3.6 }),
      );
  return h("svg.die", { viewBox: "0 0 40 40", "aria-hidden": true }, mark);
}

export function diceRow(dice, match) {
  const label = { role: "img", "aria-label": faces(dice, match) };
  return h(
    "span.dice",
    label,
    dice.map((face) => die(face, match)),
  );
}
