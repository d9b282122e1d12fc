// What the browser keeps for the reader. Where a viewer forbids that, the page works on and forgets when it closes.
import { report } from "./data.js";

/** Tells this page from the one that a later run writes to the same place. */
export const pageKey = JSON.stringify([
  location.pathname,
  report.suites.map(({ columns }) => columns.map(({ started }) => started)),
]);

/** @param {string} name */
export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`rehearsal ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null removes it.
 */
export function store(name, value) {
  try {
    if (value === null) localStorage.removeItem(`rehearsal ${name}`);
    else localStorage.setItem(`rehearsal ${name}`, JSON.stringify(value));
  } catch {
    // Forbidden or full.
  }
}
