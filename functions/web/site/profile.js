// The screens about the player: choosing a name, and their own page.

import { get, me, send, signIn, signOut } from "./api.js";
import { diceRow } from "./dice.js";
import { h, toast } from "./dom.js";
import { avatar, button, field, form, header, row, section } from "./parts.js";
import { forgetName } from "./words.js";

const nameField = (value) =>
  field("Your name", h("input", { name: "name", value, required: true, autocomplete: "nickname" }));

export async function welcome({ show }, signedIn) {
  const { guests } = await get("v1/config");
  const play = ({ name }) => signIn(name).then(signedIn);
  show(
    h(
      "div.felt.hero",
      diceRow([6, 6, 6, 5, 5], { rules: { game: "poker_dice" } }),
      h("h1", "Poker Dice"),
      h("p", "Five dice, three rolls, best hand wins. Take your turn when it suits you."),
    ),
    guests
      ? form(play, nameField(), h("button.primary", "Play"))
      : h("p", "This service takes no guests. Sign in through its own app."),
    guests && h("p.note", "There is no password. This browser remembers you."),
  );
}

export async function profile({ show }) {
  const [player, leaders] = await Promise.all([get("v1/me"), get("v1/leaderboard?limit=20")]);
  const rename = async ({ name }) => {
    await send("PATCH", "v1/me", { name });
    forgetName(me());
    toast("Your name is saved.");
  };
  const leave = async () => {
    if (!confirm("Delete your account, and resign your open matches? This cannot be undone."))
      return;
    await send("DELETE", "v1/me");
    signOut();
  };
  const note = player.rated_matches ? `Rating ${player.rating.toFixed(1)}` : "No rated match yet";
  show(
    header("You", { note }),
    form(rename, h("div.inline", nameField(player.name), h("button", "Save"))),
    section("Leaderboard", leaders.items.map(leaderRow), "Nobody has a rating yet."),
    button(".quiet.danger", "Delete my account", leave),
  );
}

function leaderRow({ player_id, rank, name, rating, rated_matches }) {
  return row({
    icon: avatar(player_id, name ?? "?"),
    heading: `${rank}. ${name ?? "A player"}`,
    note: `${rated_matches} rated`,
    aside: h("b", rating.toFixed(1)),
  });
}
