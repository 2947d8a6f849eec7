// The screen that steps through a match. The service gives each state, so no rule is needed here.

import { get, send } from "./api.js";
import { h } from "./dom.js";
import { checkDice } from "./fairness.js";
import { felt } from "./felt.js";
import { button, download, header } from "./parts.js";
import { reviewOf } from "./review.js";
import { learnNames, sentence, terms, title } from "./words.js";

// Dragging the slider asks for the state where it rests, not for each that it passes.
const REST_MS = 60;

export async function replay({ show }, id) {
  const path = `v1/matches/${id}`;
  const file = await (await send("GET", `${path}/replay`)).blob();
  const events = (await file.text())
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const last = await get(`${path}?at=${events.length}`);
  const [verdict, review] = await Promise.all([
    verdictOn(events),
    get(`${path}/review`).catch(() => null),
    learnNames(events.map((event) => event.player_id)),
  ]);
  const states = new Map([[last.version, last]]);
  let match = last;
  let wanted = last.version;

  async function go(seq) {
    wanted = seq = Math.min(Math.max(seq, 1), events.length);
    document.querySelector("[type=range]").value = seq;
    if (!states.has(seq)) await new Promise((resolve) => setTimeout(resolve, REST_MS));
    if (wanted === seq && !states.has(seq)) states.set(seq, await get(`${path}?at=${seq}`));
    if (wanted !== seq) return;
    match = states.get(seq);
    draw();
  }

  function draw() {
    const event = events[match.version - 1];
    const slider = { type: "range", min: 1, max: events.length, value: events.length };
    show(
      header("Replay", { back: `#/m/${id}`, note: terms(match.rules) }),
      felt(match, { clock: false }),
      h(
        "div.scrubber",
        h("button", { "aria-label": "Earlier", onclick: () => go(wanted - 1) }, "‹"),
        h("input", {
          ...slider,
          "aria-label": "Event",
          oninput: ({ target }) => go(Number(target.value)),
        }),
        h("button", { "aria-label": "Later", onclick: () => go(wanted + 1) }, "›"),
      ),
      h(
        "p.caption",
        { role: "status" },
        `${event.seq}. ${sentence(event, match) ?? title(event.type)}`,
      ),
      h("p.verdict", { class: verdict.kind }, verdict.text),
      review && reviewOf(review, last, match.version, go),
      button("", "Download the log", () => download(`${id}.jsonl`, file)),
    );
  }

  draw();
}

async function verdictOn(events) {
  if (!events.at(-1).secret) return { text: "The dice can be checked when the match is over." };
  try {
    const draws = await checkDice(events);
    return {
      kind: "true",
      text: `Fair dice: this browser checked all ${draws} draws against the commitment.`,
    };
  } catch (fault) {
    return { kind: "false", text: `The dice do not check out. ${fault.message}` };
  }
}
