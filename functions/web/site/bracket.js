// Draws a tournament's slots: as trees where winners move on, and else stage by stage.

import { h } from "./dom.js";
import { nameOf } from "./words.js";

const TITLES = { main: "Bracket", losers: "Losers' bracket", final: "Final" };
// In pixels, so that three stages fit a phone. LINE is one player's height in a slot.
const [WIDTH, GUTTER, LINE, GAP] = [innerWidth < 520 ? 108 : 150, 18, 30, 14];

export function brackets(slots) {
  return Object.entries(TITLES).map(([bracket, heading]) => {
    const own = slots.filter((slot) => slot.bracket === bracket);
    const region = { role: "region", "aria-label": heading, tabindex: 0 };
    return own.length > 0 && h("section", h("h2", heading), h("div.scroller", region, tree(own)));
  });
}

export function stages(slots) {
  const numbers = [...new Set(slots.map((slot) => slot.stage))];
  return numbers.map((stage) => {
    const cards = slots.filter((slot) => slot.stage === stage).map((slot) => card(slot));
    return h("section", h("h2", `Stage ${stage}`), h("div.pair", cards));
  });
}

function tree(slots) {
  const feeders = new Map(slots.map((slot) => [slot.slot, []]));
  const roots = [];
  for (const slot of slots) (feeders.get(slot.winner_to) ?? roots).push(slot);
  const pitch = Math.max(...slots.map((slot) => slot.players.length)) * LINE + GAP;
  const [cards, joints] = [[], []];
  let rows = 0;

  // A slot sits midway between those that feed it.
  function place(slot) {
    const fed = feeders.get(slot.slot).map(place);
    const x = (slot.stage - slots[0].stage) * (WIDTH + GUTTER);
    const y = fed.length ? (fed[0].y + fed.at(-1).y) / 2 : (rows++ + 0.5) * pitch;
    joints.push(...fed.map((from) => `M${from.x + WIDTH} ${from.y}H${x - GUTTER / 2}V${y}H${x}`));
    cards.push(card(slot, `left: ${x}px; top: ${y}px; width: ${WIDTH}px`));
    return { x, y };
  }

  const width = Math.max(...roots.map((root) => place(root).x)) + WIDTH;
  const height = rows * pitch;
  const lines = h("svg", { width, height, "aria-hidden": true }, h("path", { d: joints.join("") }));
  return h("div.tree", { style: `width: ${width}px; height: ${height}px` }, lines, cards);
}

function card({ players, status, match_id, winner_id, rounds_won, by_forfeit }, style) {
  const seated = players.filter(Boolean);
  const lines = (players.length > 1 ? players : [...players, null]).map((id) => {
    if (!id) return h("span.note", status === "bye" ? "Bye" : "To come");
    const won = id === winner_id;
    const score = by_forfeit ? won && "✓" : rounds_won && `${rounds_won[seated.indexOf(id)]}`;
    return h("span", { class: won && "won" }, h("span.grow", nameOf(id)), score);
  });
  const href = match_id && `#/m/${match_id}`;
  return h(href ? "a.slot" : "div.slot", { href, style, class: status }, lines);
}
