// What this browser remembers. Several local stacks can share an origin, so the path is in each key.

const keyOf = (name) => `pokerdice ${location.pathname} ${name}`;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

/** Null forgets. */
export function remember(name, value) {
  if (value === null) localStorage.removeItem(keyOf(name));
  else localStorage.setItem(keyOf(name), JSON.stringify(value));
}
