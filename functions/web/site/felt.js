// Draws a match as it stands: the seats, the pot and the dice. The table and the replay share it.

import { me } from "./api.js";
import { diceRow, die, faces } from "./dice.js";
import { h } from "./dom.js";
import { avatar } from "./parts.js";
import { handName, nameOf, signed, timeLeft, title } from "./words.js";

/** `held` overrides the turn's own. With `onHold`, the dice are buttons. */
export function felt(match, { held = match.turn?.held, onHold, clock = true } = {}) {
  const free = Array.from({ length: match.rules.seats - match.seats.length }, () =>
    h("li.seat.free", "Free seat"),
  );
  const seats = match.seats.map((seat) => seatCard(seat, match));
  return h(
    "div.felt",
    h("ul.seats", { "aria-label": "Seats" }, seats, free),
    match.round > 0 && match.status === "playing" && stakes(match, clock),
    h("div.tray", h("p.prompt", prompt(match)), tray(match, held, onHold)),
  );
}

function seatCard(seat, match) {
  const isUp = match.turn?.seat === seat.seat || match.winner_id === seat.player_id;
  const name = [nameOf(seat.player_id), seat.player_id === me() && h("small", " (you)")];
  const note = seat.hand ? handName(seat.hand) : seat.active ? "\u00a0" : "Out";
  return h(
    "li.seat",
    { class: isUp ? "up" : !seat.active && "out" },
    avatar(seat.player_id),
    h("span.who", h("b", name), h("small", `Chips ${signed(seat.chips)}`)),
    h("span.shown", seat.hand && diceRow(grouped(seat.hand.dice), match), h("small", note)),
    h("b.wins", `${seat.wins}`, h("span.unseen", " rounds won")),
  );
}

/** Like faces together, which makes a hand easier to read. */
function grouped(dice) {
  const count = (face) => dice.filter((each) => each === face).length;
  return [...dice].sort((a, b) => count(b) - count(a) || b - a);
}

function stakes(match, clock) {
  const bank = match.bank_dice ? diceRow(match.bank_dice, match) : signed(match.bank);
  return h(
    "p.stakes",
    h("span", match.playoff ? `Round ${match.round} play-off` : `Round ${match.round}`),
    "bank" in match ? h("span.pot", "Bank ", bank) : h("span.pot", h("i.chip"), `Pot ${match.pot}`),
    clock &&
      h("span", { role: "timer" }, match.turn ? `${timeLeft(match.turn.deadline)} left` : ""),
  );
}

export function prompt({ status, turn, winner_id }) {
  if (winner_id) return winner_id === me() ? "You win!" : `${nameOf(winner_id)} wins`;
  if (status === "waiting") return "Waiting for players";
  if (status !== "playing") return title(status);
  if (!turn) return "The next round is coming";
  return turn.player_id === me() ? "Your turn" : `${nameOf(turn.player_id)} to play`;
}

function tray(match, held, onHold) {
  const { turn } = match;
  if (!turn?.dice) return [match.winner_id ? trophy() : cup(), h("p.hint", "\u00a0")];
  const dice = turn.dice.map((face, at) => {
    const isHeld = held.includes(at);
    const isLocked = turn.locked?.includes(at);
    // A die that was just rolled is a new element, and so it tumbles in.
    const drawn = h(
      "span.tumble",
      { "data-key": turn.held.includes(at) ? "" : turn.rolls_left },
      die(face, match),
    );
    const look = {
      class: isHeld && "held",
      "aria-label": `Die ${at + 1}: ${faces([face], match)}${isHeld && !onHold ? ", held" : ""}`,
    };
    const tag = h("small", isLocked ? "Locked" : isHeld ? "Held" : "\u00a0");
    if (!onHold) return h("span.place", { role: "img", ...look }, drawn, tag);
    const press = { "aria-pressed": isHeld, disabled: isLocked, onclick: () => onHold(at) };
    return h("button.place", { ...look, ...press }, drawn, tag);
  });
  const left = `${turn.rolls_left} ${turn.rolls_left === 1 ? "roll" : "rolls"} left`;
  return [h("div.throw", dice), h("p.hint", onHold ? `Tap dice to hold them · ${left}` : left)];
}

const picture = (...paths) =>
  h(
    "svg.picture",
    { viewBox: "0 0 60 60", "aria-hidden": true },
    paths.map(([d, fill]) => h("path", { d, fill })),
  );

const cup = () =>
  picture(
    ["M12 10h36l-5 43q-13 6-26 0z", "#8a4b2a"],
    ["M13 19q17 6 34 0l-.5 4q-16.5 6-33 0z", "#f2c14e"],
    ["M11 10a19 6 0 1 0 38 0a19 6 0 1 0-38 0", "#b36a3e"],
    ["M15 10a15 3.5 0 1 0 30 0a15 3.5 0 1 0-30 0", "#3a1d0e"],
  );

const trophy = () =>
  picture(
    ["M5 10h50v6q0 14-15 16v-4q11-2 11-14H9q0 12 11 14v4Q5 30 5 16z", "#d9a32c"],
    ["M16 5h28v16q0 14-11 17v8h8v5H19v-5h8v-8q-11-3-11-17z", "#f2c14e"],
    ["M15 51h30v6H15z", "#8a4b2a"],
  );

export function lastRound(match) {
  const { round, winners, hands, bank_dice } = match.last_round;
  const line = (name, dice, note, won) =>
    h(
      "li",
      { class: won && "won" },
      h("span.grow", h("b", name), h("small", note)),
      diceRow(grouped(dice), match),
    );
  return h(
    "section",
    h("h2", `Round ${round}`),
    h(
      "ul.showdown",
      hands.map(({ seat, ...hand }) => {
        const won = winners.includes(seat);
        const note = `${handName(hand)}${won ? " · wins" : ""}`;
        return line(nameOf(match.seats[seat].player_id), hand.dice, note, won);
      }),
      bank_dice && line("The bank", bank_dice, "", !winners.length),
    ),
  );
}
