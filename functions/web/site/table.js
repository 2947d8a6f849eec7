// The screen where a match is played. What can be done comes from the match's `actions`.

import { all, command, get, me } from "./api.js";
import { hasCards, prefersCards } from "./dice.js";
import { announce, h } from "./dom.js";
import { noteCommitment } from "./fairness.js";
import { felt, lastRound, prompt } from "./felt.js";
import { follow, watch } from "./live.js";
import { button, header, invitation } from "./parts.js";
import { remember } from "./saved.js";
import { learnNames, sentence, title } from "./words.js";

const LINES_SHOWN = 6;

export async function table({ show, signal }, id) {
  const path = `v1/matches/${id}`;
  const log = [];
  let match, held, sending;

  // Answers and messages come late, twice and out of order. The highest version wins.
  async function accept({ match: offered, events }) {
    await learnNames([...offered.seats, ...events].map((each) => each.player_id));
    const known = log.length;
    for (const event of events) if (event.seq === log.length + 1) log.push(event);
    if (!match || offered.version > match.version) {
      if (diceOf(offered) !== diceOf(match)) held = offered.turn?.held;
      match = offered;
      noteCommitment(match);
    }
    draw();
    if (known && log.length > known && !signal.aborted) {
      announce([...lines(log.slice(known)), prompt(match)].join(". "));
    }
    if (log.length !== match.version) await catchUp();
  }

  async function catchUp() {
    const events = await all(`${path}/events`, { after: log.length });
    await accept({ events, match: await get(path) });
  }

  async function move(action, body) {
    if (sending) return;
    sending = true;
    draw();
    try {
      // Joining and resigning mean the same whatever has happened meanwhile.
      const version = ["join", "resign"].includes(action) ? null : match.version;
      await accept(await command(`${path}/${action}`, body, version));
    } catch (problem) {
      await catchUp();
      if (problem.code !== "stale_version") throw problem;
    } finally {
      sending = false;
      draw();
    }
  }

  const can = (action) => match.actions.includes(action);
  const lines = (events) =>
    events
      .filter(({ seq }) => seq <= match.version)
      .map((event) => sentence(event, match))
      .filter(Boolean);

  function toggle(at) {
    held = held.includes(at) ? held.filter((each) => each !== at) : [...held, at].sort();
    draw();
  }

  function controls() {
    const press = (kind, label, allowed, action) =>
      button(kind, label, action, { "aria-disabled": sending || !allowed });
    // A nonce chosen now, after the commitment, is this player's share in the dice.
    const roll = (fields) => () => move("roll", { nonce: crypto.randomUUID(), ...fields });
    if (can("join")) return press(".primary", "Take a seat", true, () => move("join"));
    if (match.secret)
      return h("a.button.primary", { href: `#/m/${id}/replay` }, "Replay and check the dice");
    if (match.status !== "playing" || !can("resign")) return null;
    if (match.turn?.bets) {
      return match.turn.bets.map((bet) =>
        press(".primary", title(bet), can("roll"), roll({ bet })),
      );
    }
    const holdsAnew = can("hold") && `${held}` !== `${match.turn.held}`;
    const canRoll = (can("roll") || holdsAnew) && held.length !== match.turn.dice?.length;
    return [
      press(".primary", "Roll", canRoll, roll({ hold: held })),
      press("", "Settle", can("settle"), () => move("settle")),
    ];
  }

  function draw() {
    const { rules, tournament_id } = match;
    const back = tournament_id ? `#/t/${tournament_id}` : "#/";
    const flip = () => (remember("faces", prefersCards() ? "pips" : "cards"), draw());
    const resign = () => confirm("Give up your seat in this match?") && move("resign");
    show(
      header(title(rules.game), { back, note: `${title(rules.format)} ${rules.length}` }),
      felt(match, { held, onHold: can("hold") && toggle }),
      h("div.buttons", controls()),
      h(
        "div",
        match.status === "waiting" && invitation(`#/m/${id}`),
        match.last_round?.hands.length > 0 && lastRound(match),
        h(
          "section",
          h("h2", "Latest"),
          h(
            "ul.story",
            lines(log)
              .slice(-LINES_SHOWN)
              .reverse()
              .map((line) => h("li", line)),
          ),
        ),
      ),
      h(
        "div.buttons",
        hasCards(match) && button(".quiet", prefersCards() ? "Show pips" : "Show cards", flip),
        can("resign") &&
          button(".quiet.danger", match.status === "waiting" ? "Leave" : "Resign", resign),
      ),
    );
  }

  await follow(signal, catchUp, (message) => message.id === id && accept(message));
  if (signal.aborted) return;
  if (!match.seats.some((seat) => seat.player_id === me())) watch(id);
  const clock = setInterval(() => match.turn && draw(), 1000);
  signal.addEventListener("abort", () => clearInterval(clock));
}

/** Differs whenever the dice on the table do, and the player's choice among them is void. */
function diceOf(match) {
  return JSON.stringify([match?.round, match?.playoff, match?.turn]);
}
