// The keys that the footer lists. Each works in every view.

/** @param {string} selector */
function press(selector) {
  const link = document.querySelector(selector);
  if (link instanceof HTMLElement) link.click();
}

/** @param {1 | -1} direction */
function stepThroughCases(direction) {
  const names = [...document.querySelectorAll("tr[data-case]")].flatMap((row) => row.querySelector("a") ?? []);
  if (names.length === 0) return press(direction > 0 ? "[rel=next]" : "[rel=prev]");
  const current = names.findIndex((name) => name.closest("tr")?.contains(document.activeElement));
  names[current < 0 ? 0 : current + direction]?.focus();
}

function focusSearch() {
  const focus = () => document.getElementById("search")?.focus();
  if (!document.querySelector("[rel=up]")) return focus();
  addEventListener("hashchange", focus, { once: true });
  press("[rel=up]");
}

/** @type {Record<string, (() => void) | undefined>} */
const ACTIONS = {
  j: () => stepThroughCases(1),
  k: () => stepThroughCases(-1),
  "/": focusSearch,
  escape: () => press("[rel=up]"),
};

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const { target, key } = event;
  const leave = target instanceof HTMLInputElement && key === "Escape" && (() => target.blur());
  const action = target instanceof HTMLInputElement ? leave : ACTIONS[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}
