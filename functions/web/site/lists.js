// The two screens of lists: the inbox with the lobby, and the tournaments.

import { all, command, get, me } from "./api.js";
import { diceRow } from "./dice.js";
import { h } from "./dom.js";
import { follow } from "./live.js";
import { avatar, button, header, row, section } from "./parts.js";
import { learnNames, nameOf, terms, timeLeft, title } from "./words.js";

export function home({ show, signal }) {
  const start = (options) => async () => {
    location.hash = `#/m/${(await command("v1/matches", options)).match.id}`;
  };
  return follow(signal, async () => {
    const [open, { items: ended }, { items: lobby }] = await Promise.all([
      all("v1/me/matches"),
      get("v1/me/matches?status=finished&limit=10"),
      get("v1/matches?limit=20"),
    ]);
    await learnNames([...open, ...ended, ...lobby].flatMap((item) => item.players));
    const tables = lobby.filter((item) => !item.players.includes(me()));
    show(
      h(
        "div.felt.hero",
        diceRow([2, 3, 4, 5, 6], { rules: { game: "poker_dice" } }),
        h("h1", "Poker Dice"),
        h(
          "div.buttons",
          button(".primary", "Play the bot", start({ bots: 1 })),
          button("", "Invite a friend", start({})),
        ),
        h("a", { href: "#/new" }, "More games and options"),
      ),
      section("Your turn", open.filter((item) => item.your_turn).map(matchRow)),
      section("Waiting for others", open.filter((item) => !item.your_turn).map(matchRow)),
      section("Open tables", tables.map(matchRow), "No public table has a free seat."),
      section("Finished", ended.map(matchRow)),
    );
  });
}

function matchRow(item) {
  const others = item.players.filter((id) => id !== me());
  return row({
    href: `#/m/${item.match_id}`,
    icon: avatar(others[0] ?? me()),
    heading: others.map(nameOf).join(", ") || "Your table",
    note: terms(item.rules),
    aside: h("span.badge", { class: item.your_turn && "urgent" }, matchState(item)),
  });
}

function matchState(item) {
  if (item.status === "waiting") return `${item.players.length} of ${item.rules.seats}`;
  if (item.status === "finished") return item.winner_id === me() ? "Won" : "Lost";
  return item.deadline ? timeLeft(item.deadline) : title(item.status);
}

export function tournaments({ show, signal }) {
  return follow(signal, async () => {
    const [{ items: mine }, { items: open }] = await Promise.all([
      get("v1/me/tournaments"),
      get("v1/tournaments"),
    ]);
    const others = open.filter((each) => !mine.some(({ id }) => id === each.id));
    show(
      header("Tournaments"),
      h("a.button.primary", { href: "#/tournaments/new" }, "New tournament"),
      section("Yours", mine.map(tournamentRow), "You have not entered or organised one yet."),
      section("Public", others.map(tournamentRow), "There are no others."),
    );
  });
}

function tournamentRow({ id, name, format, entrant_count, status }) {
  return row({
    href: `#/t/${id}`,
    icon: avatar(id, name),
    heading: name,
    note: `${title(format)} · ${entrant_count} entered`,
    aside: h("span.badge", title(status)),
  });
}
