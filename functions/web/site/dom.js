// Builds and updates the page. Text only ever becomes text nodes, so no name can be markup.

const SVG_TAGS = new Set(["svg", "path", "circle", "line", "polyline", "text"]);

/** An element: h("a.button.wide", {href}, "Text"). Children that are null or false are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const { class: more, ...properties } =
    children[0]?.constructor === Object ? children.shift() : {};
  if (more) classes.push(more);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("aria-") && value != null) set(element, name, String(value));
    else if (value != null && value !== false) set(element, name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** Changes only what differs, so that focus, scrolling and a press in progress all survive. */
export function render(parent, ...children) {
  patchChildren(parent, h("div", children));
}

function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, index) => {
    const there = old.childNodes[index];
    if (!there) old.append(node);
    else if (identity(there) !== identity(node)) there.replaceWith(node);
    else if (node instanceof Element) patch(there, node);
    else if (there.data !== node.data) there.data = node.data;
  });
}

function patch(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) set(old, name, value);
  }
  for (const name of ["onclick", "oninput", "onchange", "onsubmit"]) old[name] = fresh[name];
  patchChildren(old, fresh);
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key}`;

function set(element, name, value) {
  // The content security policy allows styles through the object model only.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

let toastTimer;

export function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), 6000);
}

/** For screen readers alone. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
