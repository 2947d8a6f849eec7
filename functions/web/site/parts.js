// The pieces that several screens are made of.

import { h, toast } from "./dom.js";
import { nameOf } from "./words.js";

export function header(heading, { back, note } = {}) {
  return h(
    "header",
    back && h("a.back", { href: back, "aria-label": "Back" }, "‹"),
    h("div", h("h1", heading), note && h("p.note", note)),
  );
}

/** A heading and a list. Nothing at all if there are no rows, and nothing to say of that. */
export function section(heading, rows, ifEmpty) {
  if (!rows.length && !ifEmpty) return null;
  const list = rows.length
    ? h(
        "ul.rows",
        rows.map((each) => h("li", each)),
      )
    : h("p.note", ifEmpty);
  return h("section", h("h2", heading), list);
}

export function row({ href, icon, heading, note, aside }) {
  const text = h("span.grow", h("b", heading), note && h("small", note));
  return h(href ? "a.row" : "div.row", { href }, icon, text, aside);
}

export function avatar(id, name = nameOf(id)) {
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 0);
  const initial = [...name][0].toUpperCase();
  return h("span.avatar", { style: `--hue: ${hue}`, "aria-hidden": true }, initial);
}

/** While its action runs, another press does nothing. It keeps the focus, unlike a disabled one. */
export function button(kind, label, action, properties = {}) {
  return h(`button${kind}`, { type: "button", onclick: oneAtATime(action), ...properties }, label);
}

/** `submit` gets the fields by name. */
export function form(submit, ...children) {
  const action = (event) => submit(Object.fromEntries(new FormData(event.target)));
  return h("form", { onsubmit: oneAtATime(action) }, children);
}

const busy = new WeakSet();

function oneAtATime(action) {
  return async (event) => {
    event.preventDefault();
    const element = event.currentTarget;
    if (busy.has(element) || element.ariaDisabled === "true") return;
    busy.add(element);
    await Promise.resolve(action(event)).finally(() => busy.delete(element));
  };
}

export const field = (label, control) => h("label.field", h("span", label), control);

/** `options` are pairs of a value and its label. */
export function choice(label, name, options, chosen, properties = {}) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return field(label, h("select", { name, ...properties }, items));
}

export function tick(label, name, checked = false) {
  return h("label.tick", h("input", { type: "checkbox", name, checked }), label);
}

export function invitation(hash) {
  const url = new URL(hash, location.href).href;
  const share = async () => {
    if (navigator.share) return navigator.share({ url }).catch(() => {});
    await navigator.clipboard.writeText(url);
    toast("The link is copied.");
  };
  const link = h("input", {
    value: url,
    readonly: true,
    onclick: (event) => event.target.select(),
  });
  return h("div.inline", field("Invitation link", link), button("", "Share", share));
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
