// What does not fit on the screen in view, in words. A test passes this file to the page.
() => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const label = (each) => (each.innerText || each.ariaLabel || each.className).trim().slice(0, 40);
  const box = (each) => each.getBoundingClientRect();
  const { scrollWidth, scrollHeight } = document.documentElement;
  const found = [];

  if (scrollWidth > innerWidth) found.push("it scrolls sideways");
  if (all(".table:not(.lobby)").length && scrollHeight > innerHeight) found.push("it scrolls");

  const parts = all(
    ".felt :is(.seats > li, .middle > *, .call > :not(:empty), .dice > *, .showdown > li)," +
      ".table:not(.lobby) + footer",
  );
  for (const [at, one] of parts.entries()) {
    for (const other of parts.slice(at + 1)) {
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) found.push(`"${label(one)}" lies on "${label(other)}"`);
    }
  }
  for (const each of all(".seats .hand, .showdown > li, footer > button, footer > .button")) {
    if (each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 2)
      found.push(`"${label(each)}" spills out`);
  }
  const room = (each) => innerWidth - box(each.closest(".tree, .tables")).width;
  for (const each of all(".seat > span, .cross th > span > span, .stand .standings tbody th")) {
    if (each.scrollWidth > each.clientWidth && innerWidth > 900 && room(each) > innerWidth / 2)
      found.push(`"${label(each)}" is cut, though there is room`);
  }
  for (const each of all("button:not(td *, th *)")) {
    if (box(each).height < 36) found.push(`"${label(each)}" is too low to tap`);
  }
  for (const each of all("body *")) {
    const hasText = [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (hasText && !each.closest("svg") && parseFloat(getComputedStyle(each).fontSize) < 10.5)
      found.push(`"${label(each)}" is too small to read`);
  }
  return found;
};
