// Draws a review: the winning chance roll by roll, luck against play, and each choice.

import { faces } from "./dice.js";
import { h } from "./dom.js";
import { nameOf, percent, signed } from "./words.js";

const [WIDTH, HEIGHT, MARGIN, AXIS] = [340, 130, 10, 34];

/** `go` moves the replay to an event, and `seq` is where it is now. */
export function reviewOf(review, match, seq, go) {
  const name = (seat) => nameOf(match.seats[seat].player_id);
  const seats = review.seats.map(({ seat, luck, chance_lost }) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("i.key", { class: `seat-${seat}` }), name(seat)),
      h("td", signed(Number(luck.toFixed(2)))),
      h("td", chance_lost.toFixed(2)),
    ),
  );
  const choices = review.items.map((item) => {
    const said = ({ action, hold }) => {
      const kept = faces(
        hold.map((at) => item.dice[at]),
        match,
      );
      return action === "settle" ? "settle" : kept ? `hold ${kept}` : "roll them all";
    };
    const note = item.chance_lost ? `Best was to ${said(item.best)}` : "The best choice";
    const cost = item.chance_lost ? `−${percent(item.chance_lost)}` : "✓";
    const text = `${name(item.seat)} on ${faces(item.dice, match)}: ${said(item.chosen)}`;
    const onclick = () => go(item.seq - 1).then(() => scrollTo(0, 0));
    const badge = h("span.badge", { class: item.chance_lost > 0 && "urgent" }, cost);
    return h(
      "li",
      h("button.row", { onclick }, h("span.grow", h("b", text), h("small", note)), badge),
    );
  });
  const heads = ["In rounds", "Luck", "Lost by choices"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return [
    h(
      "section",
      h("h2", "Chance of winning the round"),
      h("div.card", chart(review.chart, match.version, seq), h("table", h("tr", heads), seats)),
    ),
    choices.length > 0 && h("section", h("h2", "Choices"), h("ul.rows", choices)),
  ];
}

function chart(points, lastSeq, seq) {
  const x = (at) => AXIS + ((WIDTH - AXIS - MARGIN) * at) / lastSeq;
  const y = (chance) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - chance);
  const turns = [];
  for (const point of points) {
    const previous = turns.at(-1)?.[0];
    if (previous?.seat === point.seat && previous.round === point.round) turns.at(-1).push(point);
    else turns.push([point]);
  }
  const label = "Each player's chance of winning the round, after each of their rolls";
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [0, 0.5, 1].map((chance) => [
      h("line", { x1: AXIS, x2: WIDTH - MARGIN, y1: y(chance), y2: y(chance) }),
      h("text", { x: AXIS - 5, y: y(chance) + 3 }, `${chance * 100}%`),
    ]),
    h("line.now", { x1: x(seq), x2: x(seq), y1: 0, y2: HEIGHT }),
    turns.map((turn) => {
      const colour = { class: `seat-${turn[0].seat}` };
      return [
        h("polyline", {
          ...colour,
          points: turn.map((p) => `${x(p.seq)},${y(p.chance)}`).join(" "),
        }),
        turn.map((p) => h("circle", { ...colour, cx: x(p.seq), cy: y(p.chance), r: 3 })),
      ];
    }),
  );
}
